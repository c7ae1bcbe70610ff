from chilefire.area.reproduce import Reproduction
from chilefire.present.plots import draw, drawing
from chilefire.present.plots.canvas import Canvas


@drawing.register
def _(paper: Reproduction, canvas: Canvas) -> None:
    draw(paper.comparison, canvas)
