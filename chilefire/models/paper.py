"""The model `paper`: the Chilean paper's outlier rule, its logarithm and its two models."""

from dataclasses import dataclass, replace
from typing import Any

from chilefire.core.words import Message
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.model import Arima
from chilefire.models.arima.optima import LEAST_ROOT
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.steps import prepare

# Both of the paper's fits are local optima, so each is sought from its own neighbourhood.
_FIRES = Arima(2, 1, 2), {"ar": (-1.06, -0.58), "ma": (0.86, 0.20)}
_AREA = Arima(1, 1, 0, 2, 0, 1, period=4), {"ar": (-0.38,), "seasonal_ar": (0.07, -0.04), "seasonal_ma": (-0.08,)}
_BY_MEASURE: dict[str, tuple[Arima, Any]] = {"fires": _FIRES, "hectares": _AREA, "area": _AREA}


@dataclass(frozen=True)
class Paper:
    """SARIMA(1,1,0)(2,0,1)[4] for burned area, and ARIMA(2,1,2) for fires and, with a note, for any other measure.

    The user's own transform and outlier rule are set aside.
    """

    def fit(self, series: Prepared) -> ArimaFit:
        history = series.history
        model, start = _BY_MEASURE.get(history.measure, _BY_MEASURE["fires"])
        fit = model.fit_near(prepare(history, transform="log", outliers="replace"), **start)
        notes = list(fit.notes)
        if history.measure not in _BY_MEASURE:
            notes.append(Message("paper.other_measure", title=history.title))
        if better := better_optimum(fit):
            notes.append(Message("paper.better", title=history.title, model=fit.name, aic=fit.aic, best=better.aic))
        return replace(fit, notes=tuple(notes))


def better_optimum(fit: ArimaFit) -> ArimaFit | None:
    """The same order's best optimum, if it passes the root check and is likelier than this fit."""
    best = Arima(*fit.order).fit(fit.series)
    return best if best.min_root > LEAST_ROOT and best.loglik > fit.loglik + 0.01 else None
