"""One series, one model: prepare, fit, predict."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.forecasts.forecast import PATHS, Forecast, range_probabilities
from chilefire.models.base import Fit
from chilefire.models.baselines import Constant
from chilefire.models.registry import canonical_name, model_named
from chilefire.prepare.steps import prepare
from chilefire.series.drivers import Drivers
from chilefire.series.history import History

MOST_YEARS_AHEAD = 50


@dataclass(frozen=True)
class Recipe:
    """How to forecast, whatever the series. `settings` are the model's own, such as orders and the criterion."""

    model: str = "auto"
    transform: str = "log"
    outliers: str = "keep"
    level: float = 90
    seed: int = 0
    path_count: int = PATHS
    settings: dict[str, Any] = field(default_factory=dict)
    drivers: Drivers | None = None

    def __post_init__(self) -> None:
        model = canonical_name(self.model)
        object.__setattr__(self, "model", "arima" if self.drivers and model == "auto" else model)
        if self.drivers and not takes_drivers(self.model):
            raise ChilefireError("drivers.not_arima", model=self.model)
        range_probabilities(self.level)
        model_named(self.model, **self.settings)
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise ChilefireError("forecast.bad_seed", given=self.seed)

    @property
    def name(self) -> str:
        return f"{self.model}+drivers" if self.drivers else self.model

    @property
    def presentation(self) -> dict[str, Any]:
        """The fields that a `Forecast` takes over."""
        return {"level": self.level, "seed": self.seed, "path_count": self.path_count}

    def fit(self, history: History, **settings: Any) -> Fit:
        series = prepare(history, transform=self.transform, outliers=self.outliers)
        varies = np.nanmax(series.values) > np.nanmin(series.values)
        return (model_named(self.model, **self.settings, **settings) if varies else Constant()).fit(series)

    def forecast(self, history: History, horizon: int) -> Forecast:
        check_horizon(horizon, history.steps_a_year)
        notes = history.notes
        if self.drivers:
            driven, regressors = self.drivers.align(history, horizon)
            fit = self.fit(driven, regressors=regressors)
            if len(regressors) - len(driven) < horizon:
                horizon = len(regressors) - len(driven)
                key = "drivers.short_scenario" if self.drivers.future else "drivers.short_reach"
                notes += (Message(key, count=horizon, lag=self.drivers.lag),)
        else:
            fit = self.fit(history)
        return Forecast(
            history,
            history.future(horizon),
            self.name,
            fit.predict(horizon),
            fit.transform,
            fit,
            **self.presentation,
            notes=tuple(dict.fromkeys(notes + fit.series.notes + fit.notes)),
        )


def takes_drivers(model: str) -> bool:
    return canonical_name(model).startswith(("arima", "sarima"))


def check_horizon(horizon: int, steps_a_year: int = 1) -> None:
    most = MOST_YEARS_AHEAD * steps_a_year
    if not isinstance(horizon, Integral) or not 1 <= horizon <= most:
        raise ChilefireError("forecast.bad_horizon", given=horizon, most=most)
