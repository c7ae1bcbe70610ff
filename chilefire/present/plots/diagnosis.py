from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from chilefire.core.arrays import Floats
from chilefire.core.words import Message, Text
from chilefire.prepare.diagnosis import Diagnosis
from chilefire.prepare.outliers import Outliers
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.stationarity import SIGNIFICANCE, Verdict
from chilefire.present.plots import drawing
from chilefire.present.plots.canvas import Canvas
from chilefire.present.plots.fan import positions, time_axis
from chilefire.present.plots.style import ACCENT, INK, MUTED, SECOND, dress
from chilefire.series.history import History, measure_title


@drawing.register
def _(diagnosis: Diagnosis, canvas: Canvas) -> None:
    raw, transformed, differenced, acf, pacf = canvas.panels(5, columns=2, height=2.1, first_spans=True)
    _flagged(raw, diagnosis.outliers)
    _transformed(transformed, diagnosis.series)
    d = max(diagnosis.d, 1)
    title, unit = Message("diagnosis.differenced", d=d), Message("diagnosis.change_axis")
    series_panel(differenced, diagnosis.series.history, diagnosis.differenced(d), title, unit)
    for ax, name in ((acf, "acf"), (pacf, "pacf")):
        correlation_panel(ax, diagnosis, name, f"{name.upper()} (d = {diagnosis.d})")


@drawing.register
def _(outliers: Outliers, canvas: Canvas) -> None:
    _flagged(canvas.panels()[0], outliers)


@drawing.register
def _(series: Prepared, canvas: Canvas) -> None:
    _transformed(canvas.panels()[0], series)


@drawing.register
def _(verdict: Verdict, canvas: Canvas) -> None:
    (ax,) = canvas.panels(height=1.4)
    ax.barh([str(Message(f"diagnosis.null_{verdict.test}"))], [verdict.p_value], color=SECOND)
    ax.axvline(SIGNIFICANCE, color=ACCENT, linestyle="--", label=str(Message("diagnosis.threshold")))
    ax.set_xlim(0, 1)
    dress(ax, Message("diagnosis.null"), Message("diagnosis.p_value"))


def correlation_panel(ax: Axes, diagnosis: Diagnosis, name: str, title: Text) -> None:
    lagged = diagnosis.correlogram
    bound = lagged.bound.max() if len(lagged) else 0
    ax.axhspan(-bound, bound, color=SECOND, alpha=0.12, linewidth=0)
    ax.axhline(0, color=MUTED, linewidth=0.6)
    ax.bar(lagged.index, lagged[name], width=0.35, color=INK)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    dress(ax, title, Message("diagnosis.lag"), Message("diagnosis.correlation"))


def _flagged(ax: Axes, outliers: Outliers) -> None:
    history, flagged = outliers.history, outliers.flagged
    if flagged.any():
        ring = {"color": ACCENT, "fillstyle": "none", "markersize": 8, "label": str(Message("diagnosis.outlier"))}
        ax.plot(positions(history.index)[flagged], history.values[flagged], "o", **ring)  # type: ignore[arg-type]
    series_panel(ax, history, history.values, history.title, measure_title(history.measure))


def _transformed(ax: Axes, series: Prepared) -> None:
    title = Message("diagnosis.transformed", transform=series.transform.name)
    series_panel(ax, series.history, series.z, title, Message("diagnosis.transformed_axis"))


def series_panel(ax: Axes, history: History, values: Floats, title: Text, unit: Text) -> None:
    ax.plot(positions(history.index), values, color=INK, linewidth=0.9, marker="o", markersize=1.5)
    dress(ax, title, time_axis(ax, history, most=4), unit)
