"""A grid of ARIMA orders, and the differencing that its candidates share."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.models.arima.order import Order, check_size, checked_orders
from chilefire.models.arima.standardised import regressor_table
from chilefire.models.period import check_period, period_for
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.stationarity import choose_d

INFORMATION_CRITERIA = ("aic", "aicc", "bic")
ERROR_CRITERIA = ("mape", "mae", "rmse")
CRITERIA = INFORMATION_CRITERIA + ERROR_CRITERIA

# The largest orders tried by default: the Chilean paper's 108 models, and 36 for months or quarters.
_ANNUAL = {"p": 2, "q": 3, "P": 2, "Q": 2}
_WITHIN_YEAR = {"p": 2, "q": 2, "P": 1, "Q": 1}

Choices = int | Iterable[int] | None


@dataclass(frozen=True)
class Grid:
    """Each of p, q, P and Q takes one order or several. What is left as None is chosen for the series.

    Attributes:
        d: By default 0 if the KPSS level test passes at 5%, and otherwise 1.
        D: By default 0, but 1 for three years or more of months or quarters when d is not set.
        criterion: What ranks the candidates: aic, aicc, bic, or the in-sample mape, mae or rmse.
        constant: By default there is one only if nothing is differenced.
    """

    p: Choices = None
    d: Choices = None
    q: Choices = None
    P: Choices = None
    D: Choices = None
    Q: Choices = None
    period: int | None = None
    criterion: str = "aicc"
    constant: bool | None = None

    def __post_init__(self) -> None:
        for letter in "pdqPDQ":
            if getattr(self, letter) is not None:
                object.__setattr__(self, letter, checked_orders(letter, getattr(self, letter)))
        for letter in "dD":
            if len(self._given(letter)) > 1:
                raise ChilefireError("arima.one_difference", letter=letter)
        object.__setattr__(self, "criterion", str(self.criterion).lower())
        if self.criterion not in CRITERIA:
            raise ChilefireError("core.bad_choice", what="--criterion", given=self.criterion, choices=CRITERIA)
        check_period(self.period)
        p, P, q, Q, D = (max(self._given(letter), default=0) for letter in "pPqQD")
        check_size(p, P, q, Q, D=D, period=self.period)

    def orders(self, series: Prepared, regressors: Floats | None = None) -> list[Order]:
        period = period_for(series.history, self.period)
        largest = _ANNUAL if series.history.steps_a_year == 1 else _WITHIN_YEAR
        largest = largest | {"P": 0, "Q": 0} if period == 1 else largest
        p, q, P, Q = (self._given(letter) or range(largest[letter] + 1) for letter in "pqPQ")
        d, D = self._differences(series, period, regressors)
        check_size(p[-1], P[-1], q[-1], Q[-1], D=D, period=period)
        return [Order(*orders, period) for orders in product(p, [d], q, P, [D], Q)]

    def _given(self, letter: str) -> tuple[int, ...]:
        return getattr(self, letter) or ()

    def _differences(self, series: Prepared, period: int, regressors: Floats | None) -> tuple[int, int]:
        d, D, z = self._given("d"), self._given("D"), series.z
        if d:
            return d[0], max(D, default=0)
        known = ~np.isnan(z)
        if regressors is not None:  # it is the regression's errors that must be stationary
            design = np.column_stack([np.ones(len(z)), regressor_table(regressors, known)[: len(z)]])
            design /= np.abs(design[known]).max(axis=0) + 1e-300
            z = z - design @ np.linalg.lstsq(design[known], z[known])[0]
        yearly = z[period:] - z[:-period]
        paired = np.flatnonzero(~np.isnan(yearly))
        cycles = np.bincount(paired % period, minlength=period).min()
        seasonal = D[0] if D else int(series.history.steps_a_year > 1 and period > 1 and cycles >= 2)
        return choose_d(yearly if seasonal and len(paired) > 3 else z), seasonal
