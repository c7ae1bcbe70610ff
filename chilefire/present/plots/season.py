from datetime import date

import numpy as np
from matplotlib.axes import Axes

from chilefire.core.arrays import Floats
from chilefire.core.words import Message, show
from chilefire.forecasts.forecast import range_probabilities
from chilefire.forecasts.season import Outlook, SeasonStatus
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import legend_above
from chilefire.present.plots.style import ACCENT, FONT_SIZE, INK, MUTED, SECOND, dress
from chilefire.present.views.season import heading
from chilefire.series.history import measure_title

HEIGHT = 2.6
_PAST_SEASONS = 20
_INNER_LEVEL = 50


@drawing.register
def _(outlook: Outlook, canvas: Canvas) -> None:
    season_chart(canvas.panels(height=HEIGHT)[0], outlook)


@drawing.register
def _(status: SeasonStatus, canvas: Canvas) -> None:
    for ax, outlook in zip(canvas.panels(len(status.outlooks), height=HEIGHT), status.outlooks.values(), strict=True):
        season_chart(ax, outlook)


def season_chart(ax: Axes, outlook: Outlook) -> None:
    """The running total so far and its fan, over those of earlier seasons."""
    now = outlook.ledger.elapsed
    top = _fan(ax, outlook, now)
    _this_season(ax, outlook, now)
    _earlier_seasons(ax, outlook, top)
    start = outlook.history.season_start
    ax.set_xlim(0, 12.15)
    ax.set_xticks(range(1, 13), [show(date(2000, (start - 1 + at) % 12 + 1, 1), "LLL") for at in range(12)])
    dress(ax, heading(outlook), Message("season.running_total"), measure_title(outlook.history.measure), legend=False)
    legend_above(ax)


def _fan(ax: Axes, outlook: Outlook, now: float) -> float:
    levels = {outlook.level: 0.18} | ({_INNER_LEVEL: 0.3} if outlook.level > _INNER_LEVEL else {})
    course = outlook.course(np.concatenate([[0.5], *map(range_probabilities, levels)]))
    x = np.append(now, course.index)
    median, *bounds = np.vstack([np.full(course.shape[1], outlook.so_far), course]).T
    if x[1] - now > 1:  # no season has months, so there is only the end to draw
        x, median, bounds = np.array([11.6, 12]), median[[1, 1]], [bound[[1, 1]] for bound in bounds]
    for (level, shade), lower, upper in zip(levels.items(), bounds[::2], bounds[1::2], strict=True):
        label = str(Message("terms.range", level=level))
        ax.fill_between(x, lower, upper, color=ACCENT, alpha=shade, linewidth=0, label=label, zorder=2)
    ax.plot(x, median, color=ACCENT, linestyle="--", linewidth=1.6, label=str(Message("terms.median")), zorder=4)
    return float(bounds[1][-1])


def _this_season(ax: Axes, outlook: Outlook, now: float) -> None:
    if not outlook.through:
        return
    x, running = np.array([now]), np.array([outlook.so_far])
    if outlook.ledger.months is not None:
        x, running = np.minimum(np.arange(13), now), _running(outlook.ledger.months)
    label = outlook.history.label(outlook.season)
    ax.plot(x, running, color=INK, linewidth=2, marker="o", markersize=5, markevery=[-1], label=label, zorder=5)


def _earlier_seasons(ax: Axes, outlook: Outlook, at_least: float) -> None:
    """A season that lacks its months is a cross at its total. The few far above the rest run off the top, named."""
    ledger, label = outlook.ledger, outlook.history.label
    seasons, months = ledger.seasons[-_PAST_SEASONS:], ledger.past[-_PAST_SEASONS:]
    totals = outlook.history.on(seasons)
    usual = max(at_least, np.nanquantile(totals, 0.8))
    top = 1.1 * max(at_least, np.nanmax(totals[totals <= 1.6 * usual])) or 1.0
    lacking = np.isnan(months).any(axis=1)
    legend = str(Message("season.earlier_seasons"))
    for season, figures in zip(seasons[~lacking], months[~lacking], strict=True):
        if season == outlook.season - 1:
            ax.plot(_running(figures), color=SECOND, linewidth=1.2, label=label(season), zorder=3)
        else:
            ax.plot(_running(figures), color=MUTED, linewidth=0.6, alpha=0.55, label=legend, zorder=1)
            legend = "_"
    if len(ends := totals[lacking & ~np.isnan(totals)]):
        ax.plot(np.full(len(ends), 12), ends, "x", color=MUTED, markersize=4, label=str(Message("season.total_only")))
    if above := [
        f"{label(season)}: {show(total, 'amount')}"
        for season, total in zip(seasons, totals, strict=True)
        if total > top
    ]:
        note = "\n".join([str(Message("season.off_scale")), *above])
        ax.text(0.01, 0.98, note, transform=ax.transAxes, va="top", fontsize=FONT_SIZE - 1, color=MUTED)
    ax.set_ylim(0, top)


def _running(months: Floats) -> Floats:
    return np.append(0, months.cumsum())
