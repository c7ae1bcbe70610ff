"""Every order of a grid, fitted and ranked."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, language
from chilefire.models.arima.fit import ArimaFit, fit_at, information_criteria, root_fault
from chilefire.models.arima.grid import CRITERIA, Grid
from chilefire.models.arima.likelihood import Likelihood
from chilefire.models.arima.optima import best_points, least_roots
from chilefire.models.arima.order import Order
from chilefire.models.arima.standardised import Standardised
from chilefire.prepare.prepared import Prepared

SCORES = ("loglik", *CRITERIA, "min_root")
# In the order of ranking. An exact fit has no error at all, and so no finite likelihood.
STATUSES = ("ok", "exact", "rejected", "failed")


@dataclass(frozen=True, eq=False)
class Candidate:
    """`scores` holds those of `SCORES` that it has. Errors are in-sample, and in the unit of the data."""

    order: Order
    status: str
    reason: Message | None = None
    scores: dict[str, float] = field(default_factory=dict)
    point: Floats | None = None


@dataclass(frozen=True, eq=False)
class Candidates:
    """`ranked` has the accepted ones first, best first. `best` is None if none was accepted."""

    ranked: tuple[Candidate, ...]
    criterion: str
    best: ArimaFit | None

    def winner(self) -> ArimaFit:
        if self.best is None:
            first = self.ranked[0]
            raise ChilefireError("arima.none_accepted", model=first.order.name, reason=first.reason)
        return self.best

    def to_frame(self) -> pd.DataFrame:
        columns: dict[str, Any] = dict(zip("pdqPDQ", np.array([c.order for c in self.ranked]).T, strict=False))
        columns |= {name: np.array([c.scores.get(name, np.nan) for c in self.ranked]) for name in SCORES}
        return pd.DataFrame(columns | {"status": [status_text(c.status, c.reason) for c in self.ranked]})


def status_text(status: str, reason: Message | None) -> str:
    with language("en"):
        return f"{status}: {reason}" if reason else status


def fit_grid(series: Prepared, grid: Grid, regressors: Floats | None = None) -> Candidates:
    if grid.criterion == "mape" and (series.history.values == 0).any():
        raise ChilefireError("arima.mape_with_zero", title=series.history.title)
    orders = grid.orders(series, regressors)
    first = orders[0]
    try:
        data = Standardised(series.z, first.d, first.D, first.period, grid.constant, regressors)
    except ChilefireError as error:
        if regressors is not None:
            raise
        return Candidates(tuple(Candidate(order, "failed", error.message) for order in orders), grid.criterion, None)
    lacks = {order: order.lack_of_data(data) for order in orders}
    failed = [Candidate(order, "failed", lack) for order, lack in lacks.items() if lack]
    feasible = [order for order, lack in lacks.items() if not lack]
    if not feasible:
        return Candidates(tuple(failed), grid.criterion, None)

    likelihood = Likelihood(data, tuple(np.max([order.lags for order in feasible], axis=0).tolist()))

    def rank(candidate: Candidate) -> tuple[int, float, int]:
        score = candidate.scores.get(grid.criterion, 0.0) if data.scale else 0.0
        return STATUSES.index(candidate.status), score, sum(candidate.order.lags)

    ranked = sorted([*_fitted(series, likelihood, feasible), *failed], key=rank)
    top = ranked[0]
    accepted = top.status in ("ok", "exact")
    best = fit_at(series, top.order, likelihood, top.point) if accepted and top.point is not None else None
    return Candidates(tuple(ranked), grid.criterion, best)


def _fitted(series: Prepared, likelihood: Likelihood, orders: list[Order]) -> list[Candidate]:
    data = likelihood.data
    points = best_points(likelihood, [order.lags for order in orders])
    filtered = likelihood.filtered(points)
    roots = least_roots(likelihood.factors(points), data.period).T.tolist()
    fitted = series.transform.inverse(filtered.fitted)
    candidates = []
    for order, point, loglik, pair, values in zip(orders, points, filtered.loglik.tolist(), roots, fitted, strict=True):
        if data.scale and not np.isfinite(loglik):
            candidates.append(Candidate(order, "failed", Message("arima.not_finite")))
            continue
        scores = {"loglik": loglik, "min_root": min(pair), **vars(series.errors(values))}
        scores |= information_criteria(loglik, order.parameters(data), data.count)
        fault = root_fault(*pair)
        status, reason = ("exact", Message("arima.exact")) if not data.scale else ("rejected" if fault else "ok", fault)
        candidates.append(Candidate(order, status, reason, scores, point))
    return candidates
