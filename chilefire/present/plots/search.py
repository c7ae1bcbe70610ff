import numpy as np
from matplotlib.axes import Axes

from chilefire.core.words import Message, Text
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.search import Ranking
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import legend_above, observed, positions, time_axis
from chilefire.present.plots.style import ACCENT, MUTED, RULE, SECOND, dress
from chilefire.series.history import measure_title

_MONTHS_SHOWN = 120


@drawing.register
def _(ranking: Ranking, canvas: Canvas) -> None:
    best = ranking.grid.best
    if best and canvas.brief:
        unit_circle(canvas.panels(height=1.9)[0], best, Message("search.all_roots", model=best.name))
        return
    fitted, *circles = canvas.panels(3 if best and any(best.order.lags) else 1, columns=2, height=2.5, first_spans=True)
    history = ranking.series.history
    recent = slice(-_MONTHS_SHOWN if history.steps_a_year > 1 else None, None)
    x, top = positions(history.index)[recent], 0.0
    for fit, colour, dashes in ((best, ACCENT, "--"), (ranking.best_smoother, SECOND, ":")):
        if fit:
            values = fit.transform.inverse(fit.fitted)[recent]
            fitted.plot(x, values, color=colour, linestyle=dashes, linewidth=1.3, label=fit.name)
            top = max(top, np.nanmax(values))
    observed(fitted, x, history.values[recent], top)
    title = Message("search.fitted", title=history.title)
    dress(fitted, title, time_axis(fitted, history), measure_title(history.measure), legend=False)
    legend_above(fitted)
    if best and circles:
        for ax, part in zip(circles, ("AR", "MA"), strict=True):
            unit_circle(ax, best, Message("search.roots", part=part), (part,))


def unit_circle(ax: Axes, fit: ArimaFit, title: Text, parts: tuple[str, ...] = ("AR", "MA")) -> None:
    angles = np.linspace(0, 2 * np.pi, 200)
    ax.plot(np.cos(angles), np.sin(angles), color=MUTED, linewidth=0.9)
    ax.axvline(0, color=RULE, linewidth=0.6)
    for part, roots, colour, marker in zip(("AR", "MA"), fit.inverse_roots(), (ACCENT, SECOND), "ox", strict=True):
        if part in parts:
            ax.plot(roots.real, roots.imag, marker, color=colour, markersize=5, label=part)
    ax.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xticks=[-1, 0, 1], yticks=[-1, 0, 1], aspect="equal")
    dress(ax, title, Message("search.real"), Message("search.imaginary"), legend=False)
    if len(parts) > 1:
        ax.legend(frameon=False, fontsize=7, loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0)
