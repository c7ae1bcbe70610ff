import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from chilefire.core.words import Message
from chilefire.evaluate.backtest import Backtest
from chilefire.evaluate.rolling import REFERENCE
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import legend_above, observed, time_axis
from chilefire.present.plots.style import ACCENT, MUTED, dress, line_style, number_ticks
from chilefire.series.history import measure_title


@drawing.register
def _(tested: Backtest, canvas: Canvas) -> None:
    if canvas.brief:
        past_forecasts(canvas.panels(height=2.6)[0], tested)
        return
    past, skill, calibration = canvas.panels(3, columns=2, height=2.3, first_spans=True)
    past_forecasts(past, tested)
    _skill(skill, tested)
    _calibration(calibration, tested)


def past_forecasts(ax: Axes, tested: Backtest) -> None:
    """For seasons, each one's forecast from the season before; for months, the year ahead of each origin."""
    history, model = tested.history, tested.models[0]
    rows = _of_the_series(tested, tested.table)
    rows = rows[(rows.model == model) & (rows.horizon <= history.steps_a_year)]
    x = rows.season.to_numpy(dtype=float)
    if history.steps_a_year > 1:
        x = x - ((rows.month >= history.season_start) & (history.season_start > 1)) + (rows.month - 1) / 12
    width = 0.7 / history.steps_a_year
    label = str(Message("terms.range", level=tested.level))
    ax.bar(x, rows.upper - rows.lower, width, rows.lower, color=ACCENT, alpha=0.22, linewidth=0, label=label)
    ax.hlines(rows["median"], x - width / 2, x + width / 2, color=ACCENT, label=str(Message("forecast.median_of")))
    observed(ax, np.asarray(x), rows.actual.to_numpy(), rows.upper.max())
    title = Message("backtest.past_forecasts", title=history.title, model=model)
    dress(ax, title, time_axis(ax, history), measure_title(history.measure), legend=False)
    legend_above(ax)


def _skill(ax: Axes, tested: Backtest) -> None:
    summary = _of_the_series(tested, tested.summary())
    ax.axhline(0, color=MUTED, linewidth=0.8)
    for number, model in enumerate(tested.models):
        rows = summary[summary.model == model].sort_values("horizon")
        if model != REFERENCE:
            style = line_style(number)
            ax.plot(rows.horizon, rows.skill, label=model, **style)
            if number == 0:
                ax.fill_between(
                    rows.horizon, rows.skill_low, rows.skill_high, color=style["color"], alpha=0.15, linewidth=0
                )
    ax.set_ylim(bottom=max(ax.get_ylim()[0], -1))  # twice the error is failure enough, and more would flatten the rest
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(number_ticks(".0%"))
    dress(ax, Message("backtest.skill"), Message("backtest.steps_ahead"), Message("backtest.skill_axis"), legend=False)


def _calibration(ax: Axes, tested: Backtest) -> None:
    ax.plot([0, 1], [0, 1], color=MUTED, linewidth=0.8)
    for number, (model, shares) in enumerate(tested.calibration().items()):
        ax.plot(shares.index, shares, label=str(model), **line_style(number, markersize=2.5))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(number_ticks(".0%"))
    dress(ax, Message("backtest.calibration"), Message("backtest.quantile_axis"), Message("backtest.below_axis"))


def _of_the_series(tested: Backtest, table: pd.DataFrame) -> pd.DataFrame:
    return table[table.region == tested.history.region]
