"""Pieces of the fan chart, which several plots share."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from chilefire.core.arrays import Floats
from chilefire.core.words import Message, show
from chilefire.forecasts.forecast import Forecast, range_probabilities
from chilefire.present.plots.style import ACCENT, FONT_SIZE, INK, season_axis
from chilefire.series.history import History

_INNER_LEVEL = 50


def positions(index: pd.Index) -> Floats:
    """Where steps stand on the x axis: at a season's ending year, or a month's place in the calendar."""
    if isinstance(index, pd.PeriodIndex):
        return np.asarray(index.year + (index.month - 1) / 12, dtype=float)
    return np.asarray(index, dtype=float)


def time_axis(ax: Axes, history: History, most: int = 7) -> Message:
    """Set the ticks, and give the axis's label."""
    annual = history.steps_a_year == 1
    season_axis(ax, history.season_start if annual else 1, most)
    return Message("terms.season" if annual else "forecast.year")


def fan(ax: Axes, forecast: Forecast, past_steps: int, *, small: bool = False) -> None:
    """The recent past, then the median inside its ranges."""
    ahead = positions(forecast.index)
    edges = ahead if len(ahead) > 1 else ahead + np.array([-0.3, 0.3]) / forecast.history.steps_a_year
    top = 0.0
    for level, shade in ((forecast.level, 0.18), *([(_INNER_LEVEL, 0.3)] if forecast.level > _INNER_LEVEL else [])):
        lower, upper = forecast.quantile_array(range_probabilities(level)).T * np.ones(len(edges))
        label = str(Message("terms.range", level=level))
        ax.fill_between(edges, lower, upper, color=ACCENT, alpha=shade, linewidth=0, label=label)
        top = max(top, upper.max())
    line = {"color": ACCENT, "linestyle": "--", "linewidth": 1.4, "marker": "" if small and len(ahead) > 1 else "s"}
    ax.plot(ahead, forecast.median, markersize=3, label=str(Message("forecast.median_of")), **line)  # type: ignore[arg-type]
    history = forecast.history
    observed(ax, positions(history.index)[-past_steps:], history.values[-past_steps:], top, small=small)


def observed(ax: Axes, x: Floats, values: Floats, at_least: float, *, small: bool = False) -> None:
    """Draw values on an axis that shows `at_least`. The few far above the rest are marked at its top, with their
    figures, so that they do not flatten it."""
    known = values[~np.isnan(values)]
    usual = max(1.05 * at_least, 1.6 * np.sort(known)[-min(4, 1 + len(known) // 8)])
    extreme = values > (usual or np.inf)
    top = 1.12 * max(at_least, np.nanmax(values[~extreme])) or 1.0
    label = str(Message("terms.observed"))
    dots = "o" if len(x) <= 70 else ""
    ax.plot(
        x, np.minimum(values, top), color=INK, linewidth=0.9, marker=dots, markersize=1.5 if small else 2.5, label=label
    )
    for number, (at, value) in enumerate(zip(x[extreme], values[extreme], strict=True)):
        ax.plot(at, top, "^", color=INK, markersize=4 if small else 6, clip_on=False)
        if not small or value == known.max():
            left = number == 0 and at > x[len(x) // (2 if small else 5)]
            ax.annotate(
                show(value, "amount"),
                (at, top),
                xytext=(-5 if left else 5, -2 - (9 if number == 2 else 0)),
                textcoords="offset points",
                ha="right" if left else "left",
                va="center",
                fontsize=FONT_SIZE - (2 if small else 1),
                color=INK,
            )
    ax.set_ylim(0, top * (1.04 if extreme.any() else 1))


def legend_above(ax: Axes) -> None:
    """In the title's line, where it can cover no data."""
    handles = ax.get_legend_handles_labels()[0]
    options = {
        "frameon": False,
        "fontsize": FONT_SIZE - 1,
        "columnspacing": 1.0,
        "handlelength": 1.6,
        "borderaxespad": 0.2,
    }
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1.01), ncols=len(handles), **options)
    ax.set_title(ax.get_title("left"), loc="left", pad=19, fontsize=FONT_SIZE + 1, fontweight="bold", color=INK, y=1)
