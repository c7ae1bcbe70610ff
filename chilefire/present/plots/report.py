from chilefire.evaluate.report import Report
from chilefire.present.plots import draw, drawing
from chilefire.present.plots.canvas import Canvas


@drawing.register
def _(report: Report, canvas: Canvas) -> None:
    draw(report.briefing, canvas)
