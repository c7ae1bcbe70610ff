from chilefire.evaluate.briefing import Briefing
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.forecast import HEIGHT, fan_chart


@drawing.register
def _(briefing: Briefing, canvas: Canvas) -> None:
    for ax, brief in zip(canvas.panels(len(briefing.briefs), height=HEIGHT), briefing.briefs, strict=True):
        fan_chart(ax, brief.forecast)
