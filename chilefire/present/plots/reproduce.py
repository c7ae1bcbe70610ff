from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from chilefire.core.words import Message
from chilefire.forecasts.forecast import Forecast
from chilefire.papers.chile import Reproduction
from chilefire.prepare.diagnosis import Diagnosis
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.diagnosis import correlation_panel, series_panel
from chilefire.present.plots.fan import legend_above, positions, time_axis
from chilefire.present.plots.search import unit_circle
from chilefire.present.plots.style import ACCENT, INK, SECOND, dress

# The paper's numbers for each measure's figures: the series, their correlations, the roots and the forecast.
_FIGURES = {"fires": (2, 4, 5, 8), "hectares": (3, 6, 7, 9)}


@drawing.register
def _(reproduction: Reproduction, canvas: Canvas) -> None:
    """Fires in the left column, and burned area in the right."""
    axes = canvas.panels(14, columns=2, height=1.6)
    for side, (measure, (series, correlations, roots, ahead)) in enumerate(_FIGURES.items()):
        column, diagnosis, made = axes[side::2], reproduction.diagnoses[measure], reproduction.forecasts[measure]
        fit: Any = made.fit
        _series(column[:3], diagnosis, series)
        _correlations(column[3:5], diagnosis, correlations)
        unit_circle(column[5], fit, Message("reproduce.figure_roots", number=roots))
        _forecast(column[6], made, reproduction.since[measure], ahead)


def _series(axes: list[Axes], diagnosis: Diagnosis, number: int) -> None:
    history = diagnosis.series.history
    panels = (
        (history.values, Message("reproduce.figure_raw", number=number, title=history.title), history.title),
        (diagnosis.series.z, Message("reproduce.figure_log", number=number), Message("reproduce.log")),
        (diagnosis.differenced(1), Message("reproduce.figure_change", number=number), Message("reproduce.change")),
    )
    for ax, (values, title, unit) in zip(axes, panels, strict=True):
        series_panel(ax, history, values, title, unit)


def _correlations(axes: list[Axes], diagnosis: Diagnosis, number: int) -> None:
    for ax, name, letter in zip(axes, ("acf", "pacf"), "ab", strict=True):
        title = Message("reproduce.figure_correlation", number=f"{number}{letter}", name=name.upper())
        correlation_panel(ax, diagnosis, name, title)


def _forecast(ax: Axes, made: Forecast, since: pd.Series, number: int) -> None:
    fit: Any = made.fit
    past, ahead, bounds = positions(made.history.index), positions(made.index), made.interval()
    ax.fill_between(ahead, bounds.lower, bounds.upper, color=ACCENT, alpha=0.18, linewidth=0)
    ax.plot(past, fit.series.values, color=INK, linewidth=0.9, label=str(Message("reproduce.cleaned")))
    modelled = np.concatenate([fit.transform.inverse(fit.fitted), made.median])
    label = str(Message("terms.model"))
    ax.plot(np.concatenate([past, ahead]), modelled, color=ACCENT, linestyle="--", linewidth=1, label=label)
    ax.plot(since.index, since, "D", color=SECOND, markersize=2.5, label=str(Message("reproduce.since")))
    ax.set_ylim(0)
    title = Message("reproduce.figure_forecast", number=number)
    dress(ax, title, time_axis(ax, made.history, most=4), made.history.title, legend=False)
    legend_above(ax)
