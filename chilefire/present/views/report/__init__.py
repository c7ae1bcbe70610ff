"""The outlook report. Page one stands alone; the rest is there for those who ask why."""

from chilefire import __version__
from chilefire.core.words import Message
from chilefire.evaluate.report import Chapter, Report
from chilefire.present.document import Chart, Column, Document, Heading, PageBreak, Paragraph, Table
from chilefire.present.views import describe, view
from chilefire.present.views.backtest import scores_table
from chilefire.present.views.forecast import forecast_columns, provisional_seasons, step_column
from chilefire.present.views.regions import regions_table
from chilefire.present.views.report.front import front_page
from chilefire.present.views.report.method import method
from chilefire.present.views.risk import chances
from chilefire.series.history import RECENT_SEASONS


@view.register
def _(report: Report) -> Document:
    sections = [
        _under_way(report),
        _seasons(report),
        _regions(report),
        _record(report),
        method(report) + _about(report),
    ]
    return [*front_page(report), *(block for section in sections if section for block in (PageBreak(), *section))]


def _under_way(report: Report) -> Document:
    if not report.under_way:
        return []
    fits_one_page = len(report.chapters) > 1 and not any(report.under_way.regions.values())
    chart = Chart(report.under_way, elastic=fits_one_page)
    return [Heading(Message("report.under_way")), *describe(report.under_way), chart]


def _seasons(report: Report) -> Document:
    count = len(report.chapters[0].brief.forecast.index)
    document: Document = [Heading(Message("report.seasons", count=count)), Paragraph(Message("report.median_and_mean"))]
    if any(chapter.begun for chapter in report.chapters):
        document.append(Paragraph(Message("report.updated")))
    for chapter in report.chapters:
        document += [*_with_changes(chapter), *chances(chapter.risk)]
    return document


def _with_changes(chapter: Chapter) -> Document:
    made, previous = chapter.brief.forecast, chapter.previous
    history = made.history
    frame = made.to_frame().set_index("season")[["median", "mean", "lower", "upper"]]
    columns = [step_column(history), *forecast_columns(made.level, Message("report.this_forecast"))]
    remark: Document = []
    if previous is not None:
        group = Message("report.last_forecast")
        frame["earlier"] = previous.median
        frame["change"] = frame["median"] / frame.earlier.where(frame.earlier > 0) - 1
        columns += [Column(Message("terms.median"), "amount", group), Column(Message("report.change"), "+.0%", group)]
        for row in previous.to_frame().query("season == @history.index[-1]").itertuples():
            actual = history.values[-1]
            key = (
                "report.came_above"
                if actual > row.upper
                else "report.came_below"
                if actual < row.lower
                else "report.came_inside"
            )
            figures = {"actual": actual, "median": row.median, "lower": row.lower, "upper": row.upper}
            remark = [Paragraph(Message(key, season=history.label(row.season), **figures))]
    rows = [
        [history.label(season), *cells] for season, cells in zip(made.index, frame.to_numpy().tolist(), strict=True)
    ]
    return [Table(history.title, columns, rows), *remark]


def _regions(report: Report) -> Document:
    document: Document = []
    for chapter in report.chapters:
        if chapter.regions:
            if chapter.begun and not chapter.regions_begun:
                document.append(Paragraph(Message("report.regions_before", title=chapter.begun.history.title), True))
            document += [regions_table(chapter.regions, later=0), Chart(chapter.regions)]
    opening: Document = [Heading(Message("report.regions")), Paragraph(Message("regions.adding", count=RECENT_SEASONS))]
    return [*opening, *document] if document else []


def _record(report: Report) -> Document:
    records = [chapter.brief.record for chapter in report.chapters]
    tested = [record.backtest for record in records if record and record.backtest]
    if not tested:
        return []
    return [
        Heading(Message("report.record")),
        Paragraph(Message("report.record_explained")),
        Paragraph(Message("backtest.explained", level=tested[0].level)),
        *(Paragraph(note) for note in tested[0].notes if note.key == "backtest.old_borders"),
        *(block for one in tested for block in (scores_table(one), Chart(one, brief=True))),
    ]


def _about(report: Report) -> Document:
    made = report.chapters[0].brief.forecast
    history = made.history
    lines = [Message("report.about", source=report.source, last=history.label(history.index[-1]))]
    if seasons := provisional_seasons(history):
        lines.append(Message("forecast.provisional", count=len(seasons), seasons=seasons))
    lines.append(Message("report.made_with", version=__version__, model=made.model, seed=made.seed))
    return [Heading(Message("report.data")), Paragraph(" ".join(map(str, lines)))]
