from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator

from chilefire.core.words import Message, Text
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.regions import RegionalForecast
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import fan, time_axis
from chilefire.present.plots.style import FONT_SIZE, dress
from chilefire.read.figures import TOTAL
from chilefire.series.history import measure_title

MOST_PANELS = 16
_COLUMNS = 4
_PAST_SEASONS, _PAST_MONTHS = 20, 36
_LONGEST_NAME = 19


@drawing.register
def _(regional: RegionalForecast, canvas: Canvas) -> None:
    """Small multiples, each on its own scale. With many regions, the largest."""
    regions = [made for code, made in regional.forecasts.items() if code != TOTAL] or [regional.total]
    shown = largest(regions)
    axes = canvas.panels(len(shown), columns=_COLUMNS, height=1.15 if len(shown) > _COLUMNS else 2)
    for ax, made in zip(axes, shown, strict=True):
        fan(ax, made, _PAST_SEASONS if made.history.steps_a_year == 1 else _PAST_MONTHS, small=True)
        ax.yaxis.set_major_locator(MaxNLocator(3))
        dress(ax, legend=False)
        ax.set_title(short_name(made), loc="left", y=1, fontsize=FONT_SIZE)
        ax.tick_params(labelsize=FONT_SIZE - 2)
        time_axis(ax, made.history, most=3)
    unit = measure_title(regional.total.history.measure)
    if canvas.given is None:
        _space_evenly(axes[0].figure, canvas.height)
        axes[0].figure.supylabel(str(unit), x=0.005, fontsize=FONT_SIZE, parse_math=False)
        axes[0].figure.supxlabel(
            f"{Message('regions.key', level=regional.total.level)} {what_is_left_out(regions)}", fontsize=FONT_SIZE - 1
        )
    else:
        axes[0].set_ylabel(str(unit), fontsize=FONT_SIZE)


def largest(regions: list[Forecast]) -> list[Forecast]:
    """As many as a plot can show, in their own order."""
    kept = sorted(regions, key=lambda made: -made.history.recent.mean())[:MOST_PANELS]
    return [made for made in regions if made in kept]


def what_is_left_out(regions: list[Forecast]) -> Text:
    return Message("regions.largest_shown", shown=MOST_PANELS, count=len(regions)) if regions[MOST_PANELS:] else ""


def short_name(made: Forecast) -> str:
    name = made.history.region_name
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _space_evenly(figure: Figure | SubFigure, height: float) -> None:
    """Fixed margins: measuring every label of so many panels would take most of a report's time."""
    if isinstance(figure, Figure):
        figure.set_layout_engine(None)
        figure.subplots_adjust(0.1, 0.5 / height, 0.98, 1 - 0.22 / height, wspace=0.42, hspace=0.62)
