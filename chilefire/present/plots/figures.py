"""The totals of each season, a panel for each measure."""

from chilefire.core.words import Message
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.style import ACCENT, SECOND, dress, season_axis
from chilefire.present.views.figures import season_totals
from chilefire.read.figures import Figures


@drawing.register
def _(figures: Figures, canvas: Canvas) -> None:
    totals = season_totals(figures)
    for ax, measure in zip(canvas.panels(len(figures.measures), height=2.4), figures.measures, strict=True):
        rows = totals[totals.measure == measure]
        colour = SECOND if measure == "fires" else ACCENT
        is_open = rows.season.isin([*figures.provisional, figures.unfinished or 0])
        ax.bar(rows.season[~is_open], rows.value[~is_open], color=colour)
        if is_open.any():
            label = str(Message("figures.not_final"))
            ax.bar(
                rows.season[is_open], rows.value[is_open], color="white", edgecolor=colour, hatch="/////", label=label
            )
        dress(ax, Message(f"terms.{measure}"), x=Message("terms.season"))
        season_axis(ax, figures.season_start)
