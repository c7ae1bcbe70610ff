import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats

from chilefire.area.comparison import Comparison
from chilefire.area.models import CONSTANT
from chilefire.core.words import Message
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.style import ACCENT, COLOURS, INK, MUTED, RULE, dress, number_ticks

_WIDEST = 5  # an axis stops at this many times the constant's largest error, or one model's failure would hide the rest


@drawing.register
def _(comparison: Comparison, canvas: Canvas) -> None:
    evolved = not comparison.curves.empty
    height = max(2.4, 0.9 + 0.19 * len(comparison.models))
    axes = canvas.panels(3 + evolved, columns=2 if evolved else 3, height=height)
    names = list(comparison.summary.sort_values("test_mae", ascending=False, kind="stable").index)
    train, test = ({name: comparison.errors(name, part) for name in names} for part in ("train_mae", "test_mae"))
    reach, unit = _WIDEST * test[CONSTANT].max(), Message("area.mae_of", target=comparison.target)
    _boxes(axes[0], train, reach, Message("area.train"), unit)
    _boxes(axes[1], test, reach, Message("area.test"), unit)
    differences = {name: errors - test[CONSTANT] for name, errors in test.items()}
    _boxes(axes[2], differences, reach, Message("area.minus_constant"), Message("area.difference_axis"))
    for ax in axes[1 : 2 if evolved else 3]:
        ax.tick_params(labelleft=False)
    if evolved:
        _curves(axes[3], comparison, unit)


def _boxes(ax: Axes, errors: dict[str, np.ndarray], reach: float, title: Message, unit: Message) -> None:
    """As in the paper: the median, the quartiles, and whiskers to the last run within 1.5 times their distance."""
    for at, box in enumerate(boxplot_stats([np.minimum(own, reach or 1) for own in errors.values()])):
        ax.plot([box["whislo"], box["whishi"]], [at, at], color=MUTED, linewidth=0.8, zorder=2)
        ax.barh(at, box["q3"] - box["q1"], 0.6, box["q1"], color=RULE, edgecolor=MUTED, linewidth=0.8, zorder=3)
        ax.plot([box["med"]] * 2, [at - 0.3, at + 0.3], color=ACCENT, linewidth=1.5, zorder=4)
        ax.plot(box["fliers"], [at] * len(box["fliers"]), ".", color=MUTED, markersize=2.5)
    beyond = [at for at, own in enumerate(errors.values()) if own.max() > reach > 0]
    ax.plot([reach] * len(beyond), beyond, ">", color=INK, markersize=4, zorder=5)
    ax.axvline(np.median(errors[CONSTANT]), color=INK, linewidth=0.7, linestyle=":", zorder=1)
    ax.use_sticky_edges = False
    ax.set_yticks(range(len(errors)), list(errors))
    ax.locator_params(axis="x", nbins=5)
    dress(ax, title, unit)
    ax.xaxis.set_major_formatter(number_ticks(",.6g"))
    ax.grid(visible=False, axis="y")


def _curves(ax: Axes, comparison: Comparison, unit: Message) -> None:
    parts = {"train": ("--", Message("area.train_short")), "test": ("-", Message("area.test_short"))}
    colours = dict(zip(comparison.curves.columns.unique(0), COLOURS, strict=False))
    for (name, part), curve in comparison.curves.items():
        dashes, label = parts[part]
        ax.plot(curve, dashes, color=colours[name], linewidth=1.2, label=f"{name}, {label}")
    constant = comparison.summary.loc[CONSTANT, "test_mae"]
    ax.axhline(constant, color=INK, linewidth=0.7, linestyle=":", label=f"{CONSTANT}, {parts['test'][1]}")
    dress(ax, Message("area.by_generation"), Message("area.generation"), unit)
    ax.yaxis.set_major_formatter(number_ticks(",.6g"))
