"""Page one, for a reader who is no statistician."""

import numpy as np

from chilefire.core.words import Message, show
from chilefire.evaluate.report import Chapter, Report
from chilefire.forecasts.risk import exceed_column
from chilefire.present.document import Card, Cards, Chart, Document, Heading, Paragraph, Title
from chilefire.present.views.forecast import provisional_seasons
from chilefire.read.figures import TOTAL
from chilefire.series.history import measure_title

_TOO_OFTEN = 0.15  # for what should happen one time in ten


def front_page(report: Report) -> Document:
    first = report.chapters[0].brief.forecast
    history, season = first.history, first.history.label(report.chapters[0].season)
    title = Message(
        "report.title" if history.region == TOTAL else "report.title_region", season=season, region=history.region_name
    )
    subtitle = [Message("report.subtitle", source=report.source, last=history.label(history.index[-1]))]
    if provisional := provisional_seasons(history):
        subtitle.append(Message("forecast.provisional", count=len(provisional), seasons=provisional))
    subtitle += [note for note in first.notes if note.key == "regions.split"]
    if begun := next((chapter.begun for chapter in report.chapters if chapter.begun), None):
        subtitle.append(Message("report.subtitle_begun", season=history.label(begun.season), through=begun.through))
    return [
        Title(title, " ".join(map(str, subtitle))),
        Cards([_card(chapter, others_begun=bool(begun)) for chapter in report.chapters]),
        Heading(Message("report.extremes")),
        *(Paragraph(_extremes(chapter, report)) for chapter in report.chapters),
        Chart(report.briefing, elastic=len(report.chapters) > 1),
        Heading(Message("report.trust")),
        *([Paragraph(Message("report.trust_begun"))] if begun else []),
        *(Paragraph(_trust(chapter)) for chapter in report.chapters),
    ]


def _card(chapter: Chapter, *, others_begun: bool) -> Card:
    made, begun = chapter.brief.forecast, chapter.begun
    row, recent = made.to_frame().set_index("season").loc[chapter.season], made.history.recent
    key = (
        "report.range"
        if row.lower < row["median"]
        else "report.range_floor"
        if row.lower < row.upper
        else "report.flat"
    )
    return Card(
        Message("report.card", measure=measure_title(made.history.measure), season=made.history.label(chapter.season)),
        show(row["median"], "amount"),
        [
            Message(key, level=made.level, lower=row.lower, upper=row.upper),
            *([Message("report.so_far", value=begun.so_far, through=begun.through)] if begun else []),
            *([Message("report.not_so_far")] if others_begun and not begun else []),
            Message("report.recent", count=len(recent), mean=recent.mean(), median=np.median(recent)),
        ],
    )


def _extremes(chapter: Chapter, report: Report) -> str:
    made, table = chapter.risk.forecast, chapter.risk.table
    history, measure = made.history, measure_title(made.history.measure)
    now, last = table.loc[chapter.season], table.iloc[-1]
    season, end = history.label(chapter.season), history.label(table.index[-1])
    if np.ptp(made.paths) == 0:
        return str(Message("report.no_odds", measure=measure))

    def passing(limit: float, column: str, *, ahead: str, passed: str) -> Message:
        if chapter.begun and chapter.begun.so_far > limit:
            return Message(passed, limit=limit)
        key = "report.chance_by" if season != end else "report.chance"
        chance = Message(key, now=now[column], season=season, by=last[f"{column}_by"], end=end)
        return Message(ahead, limit=limit, chance=chance)

    def in_doubt(one: Chapter, limit: float) -> bool:
        return bool(0 < one.risk.table[exceed_column(limit)].mean() < 1)

    # A threshold meant for hectares would only puzzle in a sentence on fires.
    thresholds = [
        limit
        for limit in chapter.risk.thresholds
        if in_doubt(chapter, limit) or not any(in_doubt(other, limit) for other in report.chapters)
    ]
    is_tied = np.mean(made.paths[:, made.index == chapter.season] > now.one_in_10) < 0.095
    key = "report.under_one_in_ten" if is_tied else "report.one_in_ten"
    sentences = [
        Message(key, measure=measure, season=season, value=now.one_in_10),
        passing(now.record, "p_record", ahead="report.new_record", passed="report.record_passed"),
        *(passing(limit, exceed_column(limit), ahead="report.passing", passed="report.passed") for limit in thresholds),
    ]
    return " ".join(map(str, sentences))


def _trust(chapter: Chapter) -> str:
    record, made = chapter.brief.record, chapter.brief.forecast
    measure = measure_title(made.history.measure)
    if record is None or record.verdict == "untested":
        return str(Message("report.trust_untested", measure=measure))
    verdict = Message(f"report.trust_{record.verdict}", skill=record.skill)
    narrow = record.coverage < made.level / 100 - 0.05
    key = "report.trust_narrow" if narrow else "report.trust_held"
    tested = {"count": record.count, "verdict": verdict, "coverage": record.coverage, "level": made.level}
    sentences = [Message(key, measure=measure, **tested)]
    if record.over_one_in_ten > _TOO_OFTEN:
        sentences.append(Message("report.odds_too_low", share=record.over_one_in_ten))
    return " ".join(map(str, sentences))
