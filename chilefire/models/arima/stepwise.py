"""The model `stepwise`: the orders that pmdarima's stepwise search picks."""

import warnings
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.core.workers import each
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.grid import INFORMATION_CRITERIA, Grid
from chilefire.models.arima.model import Arima
from chilefire.models.arima.optima import LEAST_ROOT
from chilefire.models.arima.order import Order
from chilefire.models.arima.standardised import Standardised
from chilefire.prepare.prepared import Prepared


@dataclass(frozen=True)
class Stepwise(Grid):
    """Searches up to the grid's largest orders, at the grid's differencing.

    pmdarima only ranks the orders. Its best is then fitted as `Arima` fits it, and passed over for its next if that
    fit fails the root check. Gaps, which pmdarima refuses, are bridged for the ranking alone.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if not find_spec("pmdarima"):
            raise ChilefireError("arima.no_pmdarima")
        if self.criterion not in INFORMATION_CRITERIA:
            raise ChilefireError("arima.stepwise_criterion", given=self.criterion, choices=INFORMATION_CRITERIA)

    def fit(self, series: Prepared) -> ArimaFit:
        orders = self.orders(series)
        first = orders[0]
        data = Standardised(series.z, first.d, first.D, first.period, self.constant, None)
        feasible = [order for order in orders if not order.lack_of_data(data)]
        if not feasible or not data.scale:
            return Arima(*first, constant=self.constant).fit(series)
        (ranking,) = each(partial(self._ranking, data), [feasible], jobs=1, label=Message("arima.stepwise_running"))
        for found in ranking:
            p, d, q = found.order
            P, D, Q, _ = found.seasonal_order
            order = Order(p, d, q, P, D, Q, first.period)
            # The series was centred, so without differencing a model with no intercept still has a mean.
            constant = bool(found.with_intercept or not d + D) if self.constant is None else self.constant
            with_terms = Standardised(series.z, d, D, first.period, constant, None)
            if order in feasible and not order.lack_of_data(with_terms):
                fit = Arima(*order, constant=constant).fit(series)
                if fit.min_root > LEAST_ROOT:
                    return fit
        raise ChilefireError("arima.stepwise_none", title=series.history.title)

    def _ranking(self, data: Standardised, feasible: list[Order]) -> list[Any]:
        steps, known = np.arange(len(data.y)), ~np.isnan(data.y)
        (p, d, q, P, D, Q, period), least = np.max(feasible, axis=0).tolist(), feasible[0]
        seasonal = bool(P or D or Q)
        with warnings.catch_warnings(record=True), np.errstate(all="ignore"):  # of candidates that fail to converge
            from pmdarima import auto_arima

            warnings.simplefilter("ignore")
            # On matrices this small, threads only wait for each other.
            search = threadpool_limits.wrap(limits=1)(auto_arima)
            try:
                fits = search(
                    np.interp(steps, steps[known], data.y[known]),
                    start_p=max(least.p, min(p, 2)),
                    start_q=max(least.q, min(q, 2)),
                    start_P=max(least.P, min(P, 1)),
                    start_Q=max(least.Q, min(Q, 1)),
                    max_p=p,
                    d=d,
                    max_q=q,
                    max_P=P,
                    D=D,
                    max_Q=Q,
                    seasonal=seasonal,
                    m=period if seasonal else 1,
                    with_intercept="auto" if self.constant is None else self.constant,
                    information_criterion=self.criterion,
                    error_action="ignore",
                    return_valid_fits=True,
                )
            except (ValueError, ZeroDivisionError) as error:
                raise ChilefireError("arima.stepwise_failed", reason=str(error)) from error
        return list(fits) if isinstance(fits, list | tuple) else [fits]
