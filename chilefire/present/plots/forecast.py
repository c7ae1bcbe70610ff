from matplotlib.axes import Axes

from chilefire.forecasts.forecast import Forecast
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import fan, legend_above, time_axis
from chilefire.present.plots.style import dress
from chilefire.series.history import measure_title

_PAST_STEPS = {1: 40, 4: 32, 12: 60}
HEIGHT = 2.6


@drawing.register
def _(forecast: Forecast, canvas: Canvas) -> None:
    fan_chart(canvas.panels(height=HEIGHT)[0], forecast)


def fan_chart(ax: Axes, forecast: Forecast) -> None:
    history = forecast.history
    fan(ax, forecast, _PAST_STEPS[history.steps_a_year])
    dress(ax, history.title, y=measure_title(history.measure), legend=False)
    ax.xaxis.label.set_text(str(time_axis(ax, history)))
    legend_above(ax)
