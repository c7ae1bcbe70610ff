from typing import Any

from chilefire.core.words import Message
from chilefire.evaluate.briefing import Brief, Briefing, Findings
from chilefire.evaluate.record import Record
from chilefire.models.base import Fit
from chilefire.present.document import Column, Document, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.diagnosis import p_text
from chilefire.present.views.forecast import forecast_columns, provisional_seasons, step_column

_RECENT = 6


@view.register
def _(briefing: Briefing) -> Document:
    document: Document = []
    for brief in briefing.briefs:
        document.append(_table(brief))
        if brief.findings:
            document += [Paragraph(line) for line in findings_lines(brief.findings)]
        elif brief.forecast.fit and brief.forecast.model != "auto":
            document.append(Paragraph(Message("briefing.fitted", fit=_with_errors(brief.forecast.fit))))
        if brief.record:
            document.append(Paragraph(_record_line(brief.record, brief.forecast.model)))
    if any(brief.findings and brief.forecast.model == "auto" for brief in briefing.briefs):
        document.append(Paragraph(Message("briefing.plan_on"), strong=True))
    seasons = provisional_seasons(briefing.briefs[0].forecast.history)
    key = "briefing.source_provisional" if seasons else "briefing.source"
    return [*document, Paragraph(Message(key, source=briefing.source, seasons=seasons))]


def _table(brief: Brief) -> Table:
    """The last seasons stand on the left, for scale, so that each measure takes no more lines than its horizon."""
    made, history = brief.forecast, brief.forecast.history
    frame = made.to_frame()
    group: Any = Message("briefing.default") if made.model == "auto" else made.fit.name if made.fit else made.model
    columns = [step_column(history), *forecast_columns(made.level, group)]
    cells = [
        [history.label(step) for step in made.index],
        *(frame[name] for name in ("median", "mean", "lower", "upper")),
    ]
    if brief.findings and made.model == "auto":
        beside = brief.findings.forecast.to_frame().tail(len(frame))
        columns += forecast_columns(made.level, Message("briefing.pipeline"), mean=False)
        cells += [beside[name] for name in ("median", "lower", "upper")]
    recent = slice(-min(_RECENT, max(len(frame), 3)), None)
    past = Message("terms.observed")
    columns = [Column(Message("terms.season"), group=past), Column("", "amount", past), *columns]
    cells = [[history.label(step) for step in history.index[recent]], history.values[recent], *cells]
    height = max(map(len, cells))
    padded = [[*column, *[""] * (height - len(column))] for column in cells]
    return Table(history.title, columns, list(zip(*padded, strict=True)))


def findings_lines(findings: Findings) -> list[Message]:
    fit: Any = findings.forecast.fit
    if not hasattr(fit, "best_arima"):  # the series never varies
        return []
    flagged = findings.outliers.labels
    key = "briefing.no_outliers" if not flagged else "briefing.replaced" if fit.series.notes else "briefing.kept"
    test = findings.level_test
    steps = Message(
        "briefing.steps",
        outliers=Message(key, seasons=flagged),
        transform=fit.series.transform.name,
        verdict=Message("briefing.level" if test.passes else "briefing.no_level"),
        p=p_text(test),
        d=fit.d,
    )
    best = [
        Message(key, fit=_with_errors(rival), chosen=Message("briefing.chosen") if rival.name == fit.name else "")
        for key, rival in (("briefing.best_arima", fit.best_arima), ("briefing.best_smoother", fit.best_smoother))
        if rival
    ]
    return [steps, *best]


def _with_errors(fit: Fit) -> Message:
    errors = fit.errors
    key = "briefing.errors" if errors.mape == errors.mape else "briefing.errors_no_mape"
    return Message(key, name=fit.name, mape=errors.mape / 100, rmse=errors.rmse)


def _record_line(record: Record, model: str) -> Message:
    keys = {
        "untested": ("briefing.untested", "drivers.untested"),
        "no_better": ("briefing.no_better", "drivers.no_help"),
        "unclear": ("briefing.unclear", "drivers.unclear"),
        "better": ("briefing.better", "drivers.helped"),
    }[record.verdict]
    figures = {"count": record.count, "skill": record.skill, "low": record.low, "high": record.high}
    return Message(keys[model != "auto"], loss=abs(record.skill), coverage=record.coverage, **figures)
