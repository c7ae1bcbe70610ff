import numpy as np

from chilefire.core.words import Message
from chilefire.forecasts.risk import NORMAL_SEASONS, RegionalRisk, Risk, exceed_column
from chilefire.present.document import Column, Document, Paragraph, Table
from chilefire.present.views import describe, view
from chilefire.present.views.forecast import provisional_line, step_column
from chilefire.present.views.regions import region_name
from chilefire.series.history import measure_title


@view.register
def _(risk: Risk) -> Document:
    return [*describe(risk.forecast), *chances(risk)]


@view.register
def _(regional: RegionalRisk) -> Document:
    """The first step's odds, and those of the whole horizon."""
    total, *regions = regional.risks.values()
    history, steps = total.forecast.history, total.table.index
    last = history.label(steps[-1])
    columns = _columns(total, Message("risk.by_last", step=last))
    rows = [
        [
            region_name(one.forecast.history),
            *(one.table[name].iloc[-1 if name.endswith("_by") else 0] for name in columns),
        ]
        for one in (*regions, total)
    ]
    title = Message("risk.by_region", measure=measure_title(history.measure), step=history.label(steps[0]))
    return [
        Table(title, [Column(Message("terms.region")), *columns.values()], rows),
        Paragraph(Message("risk.own_limits", step=last)),
        *provisional_line(history),
    ]


def _columns(risk: Risk, by_then: Message) -> dict[str, Column]:
    normal, bad = Message("risk.normal"), Message("risk.bad")
    columns = {
        "p_below": Column(Message("risk.below"), "chance", normal),
        "p_near": Column(Message("risk.near"), "chance", normal),
        "p_above": Column(Message("risk.above"), "chance", normal),
        "one_in_10": Column(Message("risk.one_in_10"), "amount", bad),
        "one_in_20": Column(Message("risk.one_in_20"), "amount", bad),
    }
    events = {"p_record": Message("risk.record")}
    events |= {exceed_column(limit): Message("risk.passing", threshold=limit) for limit in risk.thresholds}
    for name, group in events.items():
        columns[name] = Column(Message("risk.that_step"), "chance", group)
        columns[f"{name}_by"] = Column(by_then, "chance", group)
    return columns


def chances(risk: Risk) -> Document:
    forecast, history, table = risk.forecast, risk.forecast.history, risk.table
    columns = _columns(risk, Message("risk.by_then"))
    labels = [history.label(step) for step in table.index]
    rows = [[label, *row] for label, row in zip(labels, table[list(columns)].to_numpy().tolist(), strict=True)]

    last = table.iloc[-1]
    limits = Message("risk.limits_by_month")
    if history.steps_a_year == 1:
        limits = Message(
            "risk.limits",
            low=last.normal_from,
            high=last.normal_to,
            count=min(NORMAL_SEASONS, len(history.known)),
            record=last.record,
            season=history.label(history.index[np.nanargmax(history.values)]),
        )
    figures = {name: last[f"total_{name}"] for name in ("median", "mean", "lower", "upper")}
    total = Message("risk.total", first=labels[0], last=labels[-1], level=forecast.level, **figures)
    return [
        Table(Message("risk.title", title=history.title), [step_column(history), *columns.values()], rows),
        Paragraph(limits),
        *([Paragraph(total)] if len(table) > 1 else []),
    ]
