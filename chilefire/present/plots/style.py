"""The one look of every plot. It is set on the axes, never on matplotlib's global style."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from chilefire.core.words import Text, current_language, language, show
from chilefire.read.figures import season_label

# Okabe and Ito's palette, safe for colour-blind readers. Line styles and markers tell series apart in grey.
INK, MUTED, RULE = "#222222", "#777777", "#e3e3e3"
ACCENT, SECOND = "#D55E00", "#0072B2"
COLOURS = (ACCENT, SECOND, INK, "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
DASHES = ("-", "--", ":", "-.")
MARKERS = "osD^vPX"
FONT_SIZE = 8


def line_style(number: int, **changes: Any) -> dict[str, Any]:
    """Colour, dashes and marker for the `number`th series of a panel."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "linestyle": DASHES[number % len(DASHES)],
        "marker": MARKERS[number % len(MARKERS)],
        "markersize": 3.5,
        "linewidth": 1.3,
    } | changes


def dress(ax: Axes, title: Text = "", x: Text = "", y: Text = "", *, legend: bool = True) -> None:
    """Finish a panel. Call it last: it also sets numbers on numeric axes in the reader's language."""
    ax.set_title(str(title), loc="left", fontsize=FONT_SIZE + 1, fontweight="bold", color=INK, y=1)
    ax.set_xlabel(str(x), fontsize=FONT_SIZE, color=INK)
    ax.set_ylabel(str(y), fontsize=FONT_SIZE, color=INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(which="both", labelsize=FONT_SIZE - 0.5, color=MUTED, labelcolor=INK)
    ax.grid(axis="y", color=RULE, linewidth=0.6)
    ax.set_axisbelow(True)
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            low, high = axis.get_view_interval()
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
            axis.set_minor_formatter(NullFormatter())
        if type(axis.get_major_formatter()).__name__ in ("ScalarFormatter", "LogFormatterSciNotation"):
            axis.set_major_formatter(number_ticks())
    if legend and ax.get_legend_handles_labels()[0]:
        ax.legend(frameon=False, fontsize=FONT_SIZE - 0.5)


def number_ticks(spec: str = "amount") -> FuncFormatter:
    code = current_language()  # ticks are set when the figure is shown, perhaps outside a `language` block

    def tick(value: float, _: int) -> str:
        with language(code):
            return show(round(value, 12) + 0.0, spec)

    return FuncFormatter(tick)


def season_axis(ax: Axes, season_start: int, most: int = 7) -> None:
    """Label the x axis, which holds seasons' ending years, as the agency names them."""
    ax.xaxis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda year, _: season_label(round(year), season_start)))
