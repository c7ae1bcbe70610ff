"""One ARIMA or seasonal ARIMA model, with or without regressors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.models.arima.fit import ArimaFit, fit_at
from chilefire.models.arima.likelihood import Likelihood
from chilefire.models.arima.optima import best_points, climb
from chilefire.models.arima.order import Order, check_size, checked_orders
from chilefire.models.arima.standardised import Standardised
from chilefire.models.period import check_period, period_for
from chilefire.prepare.prepared import Prepared

_THREE = r"\((-?\d{1,9}),(-?\d{1,9}),(-?\d{1,9})\)"
_NAME = re.compile(rf"s?arima{_THREE}(?:{_THREE}(?:\[(\d{{1,9}})\]|(\d{{1,9}}))?)?")


@dataclass(frozen=True)
class Arima:
    """Attributes:
    period: By default a year of months or quarters, and four for whole seasons.
    constant: A mean, or after differencing a drift. By default there is one only if nothing is differenced.
    regressors: A column for each, with a row for each step of the history and then for each step ahead. The
        transformed series is regressed on them, and the errors follow the ARIMA model.
    """

    p: int = 0
    d: int = 0
    q: int = 0
    P: int = 0
    D: int = 0
    Q: int = 0
    period: int | None = None
    constant: bool | None = None
    regressors: Floats | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        for letter in "pdqPDQ":
            checked_orders(letter, [getattr(self, letter)])
        check_period(self.period)
        check_size(self.p, self.P, self.q, self.Q, D=self.D, period=self.period)

    @classmethod
    def parse(cls, name: str) -> "Arima":
        """
        >>> Arima.parse("SARIMA (1, 1, 0)(2, 0, 1)[4]") == Arima(1, 1, 0, 2, 0, 1, period=4)
        True
        """
        match = _NAME.fullmatch("".join(name.lower().split()))
        if not match:
            raise ChilefireError("arima.bad_name", given=name)
        p, d, q, P, D, Q = (int(order or 0) for order in match.groups()[:6])
        period = match[7] or match[8]
        return cls(p, d, q, P, D, Q, int(period) if period else None)

    def fit(self, series: Prepared) -> ArimaFit:
        """At the best optimum with every root beyond 1.01. If there is none, at the best optimum, with a note."""
        order, likelihood = self._posed(series)
        point = best_points(likelihood, [order.lags])[0]
        return fit_at(series, order, likelihood, point)

    def fit_near(
        self,
        series: Prepared,
        *,
        ar: Sequence[float] = (),
        seasonal_ar: Sequence[float] = (),
        ma: Sequence[float] = (),
        seasonal_ma: Sequence[float] = (),
    ) -> ArimaFit:
        """At the local optimum that is reached from these coefficients, which need not be the best."""
        order, likelihood = self._posed(series)
        points = likelihood.point([-np.array(ar), -np.array(seasonal_ar), np.array(ma), np.array(seasonal_ma)])[None]
        points, _ = climb(likelihood, points, np.ones(points.shape, dtype=bool), np.zeros(1, dtype=np.int64))
        return fit_at(series, order, likelihood, points[0])

    def _posed(self, series: Prepared) -> tuple[Order, Likelihood]:
        order = Order(self.p, self.d, self.q, self.P, self.D, self.Q, period_for(series.history, self.period))
        data = Standardised(series.z, self.d, self.D, order.period, self.constant, self.regressors)
        if lack := order.lack_of_data(data):
            raise ChilefireError("arima.cannot_fit", model=order.name, reason=lack)
        return order, Likelihood(data, order.lags)
