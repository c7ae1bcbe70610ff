from typing import Any

from chilefire.core.words import Message
from chilefire.evaluate.briefing import Brief, Briefing, Findings
from chilefire.evaluate.record import Record
from chilefire.models.base import Fit
from chilefire.present.document import Document, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.forecast import forecast_columns, provisional_seasons, step_column
from chilefire.read.figures import TOTAL
from chilefire.series.history import History

_RECENT = 4


@view.register
def _(briefing: Briefing) -> Document:
    document: Document = []
    for brief in briefing.briefs:
        document += [_table(brief), Paragraph(_recent_line(brief.forecast.history))]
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
        # With `--model pipeline` a region is a share of the total's forecast, which is another figure.
        name = Message("briefing.pipeline" if history.region == TOTAL else "briefing.pipeline_alone")
        columns += forecast_columns(made.level, name, mean=False)
        cells += [beside[name] for name in ("median", "lower", "upper")]
    return Table(history.title, columns, list(zip(*cells, strict=True)))


def _recent_line(history: History) -> Message:
    recent = zip(history.index[-_RECENT:], history.values[-_RECENT:], strict=True)
    values = [str(Message("briefing.one_season", season=history.label(step), value=value)) for step, value in recent]
    return Message("briefing.recent", values="; ".join(values))


def findings_lines(findings: Findings) -> list[Message]:
    fit: Any = findings.forecast.fit
    if not findings.ranking:
        return []
    flagged = findings.outliers.labels
    key = "briefing.no_outliers" if not flagged else "briefing.replaced" if fit.series.notes else "briefing.kept"
    test = findings.level_test
    steps = Message(
        "briefing.steps",
        outliers=Message(key, seasons=flagged),
        transform=fit.series.transform.name,
        verdict=Message("briefing.level" if test.passes else "briefing.no_level"),
        d=fit.d,
    )
    best = [
        Message(
            key,
            fit=_with_errors(rival, findings.ranking.error),
            chosen=Message("briefing.chosen") if rival.name == fit.name else "",
        )
        for key, rival in (("briefing.best_arima", fit.best_arima), ("briefing.best_smoother", fit.best_smoother))
        if rival
    ]
    return [steps, *best]


def _with_errors(fit: Fit, deciding: str = "mae") -> Message:
    errors = fit.errors
    key = "briefing.errors" if errors.mape == errors.mape else "briefing.errors_no_mape"
    kind = "rmse" if deciding == "rmse" else "mae"
    return Message(key, name=fit.name, mape=errors.mape / 100, kind=kind.upper(), error=getattr(errors, kind))


def _record_line(record: Record, model: str) -> Message:
    keys = {
        "untested": ("briefing.untested", "drivers.untested"),
        "no_better": ("briefing.no_better", "drivers.no_help"),
        "unclear": ("briefing.unclear", "drivers.unclear"),
        "better": ("briefing.better", "drivers.helped"),
    }[record.verdict]
    figures = {"count": record.count, "skill": record.skill, "low": record.low, "high": record.high}
    return Message(keys[model.endswith("+drivers")], loss=abs(record.skill), coverage=record.coverage, **figures)
