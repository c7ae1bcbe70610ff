from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from chilefire.area.fitted import AreaModel
from chilefire.area.prediction import Prediction
from chilefire.core.words import Message
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.style import ACCENT, INK, dress, number_ticks

_MOST_BARS, _MOST_POINTS = 60, 400


@drawing.register
def _(model: AreaModel, canvas: Canvas) -> None:
    """How skewed the training fires are."""
    (ax,) = canvas.panels()
    sizes = model.usual.sizes
    shares = model.usual.describe(np.empty((1, 0)), [], list(sizes))[1][0]
    ax.step(sizes, shares, where="post", color=ACCENT)
    _size_scale(ax, "x", model)
    dress(ax, Message("area.training_sizes"), model.target, Message("area.share_larger"))
    ax.yaxis.set_major_formatter(number_ticks(".0%"))


@drawing.register
def _(prediction: Prediction, canvas: Canvas) -> None:
    """Each fire in its row's order or, if there are many, evenly chosen from the smallest prediction to the largest."""
    (ax,) = canvas.panels()
    count = len(prediction.sizes)
    many = count > _MOST_BARS
    drawn = np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(int)
    order, places = np.argsort(prediction.sizes, kind="stable")[drawn] if many else drawn, drawn + 1
    if prediction.ranges is not None:
        lower, upper = prediction.ranges[order].T
        label = str(Message("terms.range", level=prediction.level))
        band: dict[str, Any] = {"color": ACCENT, "alpha": 0.3, "label": label}
        if many:
            ax.fill_between(places, lower, upper, linewidth=0, **band)
        else:
            ax.vlines(places, lower, upper, linewidth=5, **band)
    point = str(Message("area.predicted" if prediction.ranges is None else "terms.median"))
    ax.plot(places, prediction.sizes[order], "-" if many else "o", color=ACCENT, markersize=4, label=point)
    usual = str(Message("area.past_median"))
    ax.axhline(prediction.model.usual.median, color=INK, linewidth=0.7, linestyle=":", label=usual)
    ax.set_xlim(0, count + 1)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, prune="both"))
    _size_scale(ax, "y", prediction.model)
    title = Message("area.prediction_title", model=prediction.model.name, target=prediction.model.target)
    dress(ax, title, Message("area.fires_in_order" if many else "area.fire"), prediction.model.target)


def _size_scale(ax: Axes, side: str, model: AreaModel) -> None:
    """Logarithmic, but linear near 0, which many fires are."""
    linear = float(10 ** np.round(np.log10(max(model.usual.median, model.ceiling / 1e4) or 1)))
    getattr(ax, f"set_{side}scale")("symlog", linthresh=linear, linscale=0.5)
    getattr(ax, f"{side}axis").set_major_formatter(number_ticks())
    getattr(ax, f"set_{side}lim")(-0.05 * linear, max(model.ceiling, linear) * 1.2)
