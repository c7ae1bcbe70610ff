"""The ARIMA grid and the smoothers, side by side."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.models.arima.candidates import Candidates, fit_grid, status_text
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.grid import ERROR_CRITERIA, Choices, Grid
from chilefire.models.smoothing.model import KINDS, Smoother, SmootherFit
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.steps import prepare


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Result):
    """Every candidate of the pipeline. All errors are in-sample, and over the same steps.

    Attributes:
        smoothers: Best first, by `error`. Their fitted values are blanked over the grid's start-up.
        unfitted: The reason, for each smoother that could not be fitted.
        error: What ranks the smoothers and decides between the families: the criterion if it is an error, else MAE.
    """

    topic = "search"
    series: Prepared
    grid: Candidates
    smoothers: tuple[SmootherFit, ...]
    unfitted: dict[str, Message]
    error: str
    notes: tuple[Message, ...] = ()

    @property
    def best_smoother(self) -> SmootherFit | None:
        return self.smoothers[0] if self.smoothers else None

    @property
    def chosen(self) -> ArimaFit | SmootherFit:
        finalists = [fit for fit in (self.grid.best, self.best_smoother) if fit]
        return min(finalists, key=lambda fit: _score(fit, self.error)) if finalists else self.grid.winner()

    def to_frame(self) -> pd.DataFrame:
        grid = self.grid.to_frame().astype(dict.fromkeys("pdqPDQ", "Int64"))
        grid.insert(0, "model", [candidate.order.name for candidate in self.grid.ranked])
        smoothers = [{"model": fit.name, **vars(fit.errors), "status": "ok"} for fit in self.smoothers]
        smoothers += [{"model": kind, "status": status_text("failed", why)} for kind, why in self.unfitted.items()]
        table = pd.concat([grid, pd.DataFrame(smoothers)], ignore_index=True)
        table.insert(0, "measure", self.series.history.measure)
        table.insert(0, "region", self.series.history.region)
        return table


def search(
    y: Any,
    p: Choices = None,
    d: int | None = None,
    q: Choices = None,
    P: Choices = None,
    D: int | None = None,
    Q: Choices = None,
    *,
    period: int | None = None,
    transform: str = "log",
    outliers: str = "keep",
    criterion: str = "aicc",
    constant: bool | None = None,
) -> pd.DataFrame:
    """Fit a grid of ARIMA and seasonal ARIMA models by exact likelihood: by default, the Chilean paper's 108.

    Returns a row for each candidate, `p d q P D Q loglik aic aicc bic mape mae rmse min_root status`, with the accepted
    ones first, best first. A row is the candidate's best optimum with every root beyond 1.01 (status "ok"), or
    failing that its best optimum ("rejected: ..."). `loglik` is that of the transformed, differenced series. The
    errors are in-sample and in the unit of y. Unless it is given, d is chosen by the KPSS test, and there is a
    constant only if nothing is differenced.
    """
    grid = Grid(p, d, q, P, D, Q, period, criterion, constant)
    return fit_grid(prepare(y, transform=transform, outliers=outliers), grid).to_frame()


def rank_models(y: Any, *, transform: str = "log", outliers: str = "keep", **grid: Any) -> Ranking:
    """The grid of `search`, which takes the same options, with the smoothers and the pipeline's choice."""
    return rank(prepare(y, transform=transform, outliers=outliers), Grid(**grid))


def rank(series: Prepared, grid: Grid) -> Ranking:
    candidates = fit_grid(series, grid)
    error = grid.criterion if grid.criterion in ERROR_CRITERIA else "mae"
    smoothers, unfitted = [], {}
    for kind in KINDS:
        try:
            fit = Smoother(kind, grid.period).fit(series)
        except ChilefireError as failure:
            unfitted[kind] = failure.message.values["reason"]
            continue
        if candidates.best:
            fit = replace(fit, fitted=np.where(candidates.best.data.scored, fit.fitted, np.nan))
        smoothers.append(fit)
    smoothers.sort(key=lambda fit: _score(fit, error))
    return Ranking(series, candidates, tuple(smoothers), unfitted, error, series.history.notes + series.notes)


def _score(fit: ArimaFit | SmootherFit, error: str) -> float:
    """Rounded, so that a tie goes to the simpler model in any unit, and not to rounding noise."""
    size = 100 if error == "mape" else fit.series.history.known.mean() or 1
    return round(getattr(fit.errors, error) / size, 6)
