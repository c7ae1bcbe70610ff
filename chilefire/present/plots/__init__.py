"""For each kind of result, its plot. A module here is named by its results' `topic`."""

import io
import warnings
from functools import singledispatch
from importlib import import_module
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text

from chilefire.core.result import Result
from chilefire.core.words import printable
from chilefire.present.plots.canvas import WIDTH, Canvas

IMAGE_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@singledispatch
def drawing(result: Result, canvas: Canvas) -> None:
    raise TypeError(f"no plot is registered for {type(result).__name__}")


def draw(result: Result, canvas: Canvas) -> None:
    import_module(f"{__name__}.{result.topic}")
    drawing(result, canvas)
    for ax in canvas.used:
        for text in ax.findobj(Text):
            text.set_parse_math(False)  # a user's `$x^$` is not a formula
            text.set_text(printable(text.get_text()))


def plot(result: Result, ax: Any = None) -> Any:
    def new_figure(height: float) -> Figure:
        from matplotlib import pyplot

        return pyplot.figure(figsize=(WIDTH, height), layout="constrained")

    canvas = Canvas(new_figure, None if ax is None else list(np.ravel(ax)))
    draw(result, canvas)
    return canvas.drawn()


def image(result: Result, kind: str, *, brief: bool = False) -> bytes:
    """The plot as a file's content. It opens no window, and the same result gives the same bytes."""
    figure = Figure(layout="constrained", dpi=150)

    def sized(height: float) -> Figure:
        figure.set_size_inches(WIDTH, height)
        return figure

    draw(result, Canvas(sized, brief=brief))
    buffer = io.BytesIO()
    with rc_context({"svg.hashsalt": "chilefire"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        if engine := figure.get_layout_engine():  # left to `savefig`, laying out costs a whole extra drawing
            engine.execute(figure)
        figure.set_layout_engine(None)
        figure.savefig(buffer, format=kind, dpi=figure.dpi, metadata=_UNDATED.get(kind))
    return buffer.getvalue()
