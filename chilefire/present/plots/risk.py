import numpy as np

from chilefire.core.words import Message
from chilefire.forecasts.risk import RegionalRisk, Risk
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import legend_above
from chilefire.present.plots.regions import largest, short_name, what_is_left_out
from chilefire.present.plots.style import ACCENT, FONT_SIZE, MUTED, RULE, SECOND, dress, line_style, number_ticks
from chilefire.series.history import measure_title

_CHANCES = np.linspace(0.995, 0.005, 199)


@drawing.register
def _(risk: Risk, canvas: Canvas) -> None:
    """The chance of passing each value, in the first step and at least once in the horizon."""
    (ax,) = canvas.panels()
    forecast, history = risk.forecast, risk.forecast.history
    curves: dict[object, np.ndarray] = {history.label(forecast.index[0]): forecast.paths[:, 0]}
    if len(forecast.index) > 1:
        curves[Message("risk.at_least_once", last=history.label(forecast.index[-1]))] = forecast.paths.max(axis=1)
    for number, (label, values) in enumerate(curves.items()):
        ax.plot(np.quantile(values, 1 - _CHANCES), _CHANCES, label=str(label), **line_style(number, marker=""))
    for threshold in risk.thresholds:
        ax.axvline(threshold, color=MUTED, linewidth=0.8)
    if history.steps_a_year == 1:
        record = risk.table.record.iloc[0]
        ax.axvline(record, color=MUTED, linewidth=0.8, linestyle=":")
        ax.annotate(f" {Message('risk.record_line')}", (record, 0.55), fontsize=FONT_SIZE - 1, color=MUTED)
    ax.set_ylim(0, 1)
    ax.yaxis.set_major_formatter(number_ticks(".0%"))
    dress(ax, Message("risk.title", title=history.title), measure_title(history.measure), Message("risk.chance_axis"))


@drawing.register
def _(regional: RegionalRisk, canvas: Canvas) -> None:
    """Each region's chances of a first step below, near and above its normal."""
    total, *regions = (one.forecast for one in regional.risks.values())
    shown = largest(regions or [total])
    (ax,) = canvas.panels(height=1.2 + 0.2 * len(shown))
    reached = np.zeros(len(shown))
    for kind, colour, hatch in (("below", SECOND, ""), ("near", RULE, ""), ("above", ACCENT, "///")):
        chances = np.array([regional[made.history.region].table[f"p_{kind}"].iloc[0] for made in shown])
        label = str(Message(f"risk.{kind}"))
        ax.barh(range(len(shown)), chances, left=reached, color=colour, hatch=hatch, edgecolor="white", label=label)
        reached += chances
    ax.set_yticks(range(len(shown)), [short_name(made) for made in shown])
    ax.set(xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(number_ticks(".0%"))
    history = total.history
    title = Message("risk.by_region", measure=measure_title(history.measure), step=history.label(total.index[0]))
    dress(ax, title, what_is_left_out(regions) or Message("risk.normal"), legend=False)
    ax.grid(False)
    legend_above(ax)
