"""Page one, for a reader who is no statistician."""

import numpy as np

from chilefire.core.words import Message, show
from chilefire.evaluate.report import Chapter, Report
from chilefire.forecasts.risk import exceed_column
from chilefire.forecasts.season import Outlook
from chilefire.present.document import Card, Cards, Chart, Document, Heading, Paragraph, Title
from chilefire.present.views.forecast import provisional_seasons
from chilefire.read.figures import TOTAL
from chilefire.series.history import measure_title


def front_page(report: Report) -> Document:
    first = report.chapters[0].brief.forecast
    history, season = first.history, first.history.label(first.index[0])
    title = Message(
        "report.title" if history.region == TOTAL else "report.title_region", season=season, region=history.region_name
    )
    subtitle = [Message("report.subtitle", source=report.briefing.source, last=history.label(history.index[-1]))]
    if provisional := provisional_seasons(history):
        subtitle.append(Message("forecast.provisional", count=len(provisional), seasons=provisional))
    begun = any(chapter.headline is not chapter.risk for chapter in report.chapters)
    return [
        Title(title, " ".join(map(str, subtitle))),
        Cards([_card(chapter) for chapter in report.chapters]),
        *([Paragraph(Message("report.updated"))] if begun else []),
        Heading(Message("report.extremes")),
        *(Paragraph(_extremes(chapter, report)) for chapter in report.chapters),
        Chart(report.briefing, elastic=True),
        Heading(Message("report.trust")),
        *(Paragraph(_trust(chapter)) for chapter in report.chapters),
    ]


def _card(chapter: Chapter) -> Card:
    made = chapter.headline.forecast
    row, recent = made.to_frame().iloc[0], made.history.recent
    return Card(
        Message("report.card", measure=measure_title(made.history.measure), season=made.history.label(made.index[0])),
        show(row["median"], "amount"),
        [
            Message("report.range", level=made.level, lower=row.lower, upper=row.upper),
            *([Message("report.so_far", value=made.so_far, through=made.through)] if isinstance(made, Outlook) else []),
            Message("report.recent", count=len(recent), mean=recent.mean(), median=np.median(recent)),
        ],
    )


def _extremes(chapter: Chapter, report: Report) -> str:
    history, table = chapter.headline.forecast.history, chapter.headline.table
    first, last = table.iloc[0], table.iloc[-1]
    season, end = history.label(table.index[0]), history.label(table.index[-1])

    def chance(column: str) -> Message:
        key = "report.chance_by" if len(table) > 1 else "report.chance"
        return Message(key, now=first[column], season=season, by=last[f"{column}_by"], end=end)

    def in_doubt(one: Chapter, limit: float) -> bool:
        return bool(0 < one.risk.table[exceed_column(limit)].mean() < 1)

    # A threshold meant for hectares would only puzzle in a sentence on fires.
    thresholds = [
        limit
        for limit in chapter.risk.thresholds
        if in_doubt(chapter, limit) or not any(in_doubt(other, limit) for other in report.chapters)
    ]
    sentences = [
        Message("report.one_in_ten", measure=measure_title(history.measure), season=season, value=first.one_in_10),
        Message("report.new_record", record=first.record, chance=chance("p_record")),
        *(Message("report.passing", threshold=limit, chance=chance(exceed_column(limit))) for limit in thresholds),
    ]
    return " ".join(map(str, sentences))


def _trust(chapter: Chapter) -> str:
    record, made = chapter.brief.record, chapter.brief.forecast
    measure = measure_title(made.history.measure)
    if record is None or record.verdict == "untested":
        return str(Message("report.trust_untested", measure=measure))
    verdict = Message(f"report.trust_{record.verdict}", skill=record.skill)
    narrow = record.coverage < made.level / 100 - 0.05
    return str(
        Message(
            "report.trust_narrow" if narrow else "report.trust_held",
            measure=measure,
            count=record.count,
            verdict=verdict,
            coverage=record.coverage,
            level=made.level,
        )
    )
