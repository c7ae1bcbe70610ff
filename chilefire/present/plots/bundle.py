from matplotlib.figure import Figure

from chilefire.core.result import Bundle
from chilefire.present.plots import draw, drawing
from chilefire.present.plots.canvas import WIDTH, Canvas


@drawing.register
def _(bundle: Bundle, canvas: Canvas) -> None:
    """Each result's plot under the one before."""
    if canvas.given is not None:
        for result in bundle.results:
            draw(result, canvas)
        return
    figure = canvas.new_figure(1.0)
    rows = figure.add_gridspec(len(bundle.results))
    heights = []
    for at, result in enumerate(bundle.results):
        part = Canvas(lambda _, row=rows[at]: figure.add_subfigure(row))  # type: ignore[misc]
        draw(result, part)
        canvas.used += part.used
        heights.append(part.height)
    rows.set_height_ratios(heights)
    canvas.height = sum(heights)
    if isinstance(figure, Figure):
        figure.set_size_inches(WIDTH, canvas.height)
