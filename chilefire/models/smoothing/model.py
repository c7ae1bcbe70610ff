"""The smoothers: simple, Holt, damped, Brown, exponential trend, and both kinds of Holt-Winters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import ndtri

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.models.base import Fit
from chilefire.models.minimise import DECIMALS
from chilefire.models.period import check_period, period_for
from chilefire.models.predictive import Gaussian, Predictive, Sampled
from chilefire.models.smoothing.kernel import ALPHA, BETA, GAMMA, LEVEL, PHI, SEASONS, SLOPE
from chilefire.models.smoothing.problem import Form, Problem
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.transform import Transform, shift_off_zero

KINDS = {
    "ses": Form(),
    "holt": Form(trend=True),
    "damped": Form(trend=True, damped=True),
    "brown": Form(trend=True, tied=True),
    "exponential-trend": Form(trend=True, growth=True),
    "holt-winters": Form(trend=True, seasonal=True),
    "holt-winters-mult": Form(trend=True, seasonal=True, proportional=True),
}
_PATHS = 10_000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SmootherFit(Fit):
    """Attributes:
    weights: Those of alpha, beta, gamma and phi that the kind has. beta and gamma are shares, from 0 to 1.
    level, slope, seasons: The initial states, on the scale of `transform`.
    squares: The sum of squared one-step errors on that scale, or for a multiplicative kind of their log ratios.
    """

    weights: dict[str, float]
    level: float
    slope: float
    seasons: Floats
    squares: float

    def __repr__(self) -> str:
        return f"<{self.name}: {', '.join(f'{name} {value:.3f}' for name, value in self.weights.items())}>"


@dataclass(frozen=True)
class Smoother:
    """Fitted by least squares. `period` is for Holt-Winters: by default a year, or four for whole seasons.

    The two multiplicative kinds ignore the transform, since a ratio of logs would depend on the unit.
    """

    kind: str = "ses"
    period: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ChilefireError("core.bad_choice", what="smoother", given=self.kind, choices=list(KINDS))
        check_period(self.period)

    def fit(self, series: Prepared) -> SmootherFit:
        form = KINDS[self.kind]
        period = period_for(series.history, self.period) if form.seasonal else 1
        known = ~np.isnan(series.values)
        estimated = int(form.free(period).sum())
        if fault := _fault(form, period, known, estimated):
            raise ChilefireError("arima.cannot_fit", model=self.kind, reason=fault)

        transform = Transform(shift=shift_off_zero(series.values[known])) if form.multiplicative else series.transform
        z = transform.forward(series.values)
        centre, unit = (0.0, z[known].mean()) if form.multiplicative else (z[known].mean(), z[known].std() or 1.0)
        y = np.round((z - centre) / unit, DECIMALS)
        problem = Problem(form, np.maximum(y, 10.0**-DECIMALS) if form.multiplicative else y, period)
        point = problem.solve()
        if point is None:
            raise ChilefireError("arima.cannot_fit", model=self.kind, reason=Message("smoothing.not_positive"))

        fitted = centre + unit * problem.run(point, np.empty((1, 0)), len(z))[0]
        squares = float(np.nansum((np.log(problem.y * unit / fitted) if form.multiplicative else z - fitted) ** 2))
        variance = squares / (known.sum() - estimated)
        if form.multiplicative:
            predict: Callable[[int], Predictive] = partial(_simulated, problem, point, unit, variance)
        else:
            predict = partial(_gaussian, problem, point, centre, unit, variance)
        row = problem.rows(point[None])[0]
        return SmootherFit(
            name=self.kind,
            series=series,
            transform=transform,
            fitted=fitted,
            predict=predict,
            weights=_weights(form, row),
            level=float(centre + unit * row[LEVEL]),
            slope=float(row[SLOPE] * (1 if form.growth else unit)),
            seasons=row[SEASONS:] * (1 if form.proportional else unit),
            squares=squares,
        )


def _fault(form: Form, period: int, known: np.ndarray, estimated: int) -> Message | None:
    if form.seasonal and period == 1:
        return Message("smoothing.no_period")
    if known.sum() < (needed := max(estimated + 1, 2 * period)):
        return Message("arima.too_short", needed=needed, count=int(known.sum()))
    if len(np.unique(np.flatnonzero(known) % period)) < period:
        return Message("smoothing.cycle_unseen", period=period)
    return None


def _weights(form: Form, row: Floats) -> dict[str, float]:
    if form.tied:
        return {"alpha": float(1 - np.sqrt(1 - row[ALPHA]))}
    names = {"alpha": ALPHA, "beta": BETA, "gamma": GAMMA, "phi": PHI}
    return {name: float(row[at]) for name, at in names.items() if form.free(1)[at]}


def _gaussian(problem: Problem, point: Floats, centre: float, unit: float, variance: float, horizon: int) -> Gaussian:
    """An additive smoother is linear, so a unit shock at each step in turn gives the covariance exactly."""
    paths = problem.run(point, np.eye(horizon + 1, horizon, k=-1), horizon)
    responses = paths[1:] - paths[0]
    return Gaussian(centre + unit * paths[0], variance * responses.T @ responses)


def _simulated(problem: Problem, point: Floats, unit: float, variance: float, horizon: int) -> Sampled:
    """Each step's shocks are the log-normal's own quantiles, shuffled by a fixed seed: they define the distribution."""
    spaced = np.exp(np.sqrt(variance) * ndtri((np.arange(_PATHS) + 0.5) / _PATHS))
    shocks = np.random.default_rng(0).permuted(np.tile(spaced, (horizon, 1)), axis=1)
    return Sampled(unit * problem.run(point, np.ascontiguousarray(shocks.T), horizon))
