"""A series and its regressors, put on a scale on which the unit of the data cannot affect a fit."""

from functools import reduce

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.models.arima.kalman import start_up
from chilefire.models.minimise import DECIMALS

MOST_REGRESSORS = 20


class Standardised:
    """z = level + columns @ (start + basis @ coordinates) + scale * ARIMA errors, where the columns are the constant's
    and the regressors, and `start` is their least-squares fit after differencing.

    Attributes:
        y, design: What the optimiser sees: y = design @ coordinates + ARIMA errors.
        scale: Zero if differencing and the regression leave nothing to explain.
        scored: The steps in the likelihood: those known, less the d + sD of the start-up.
    """

    def __init__(
        self, z: Floats, d: int, D: int, period: int, constant: bool | None, regressors: Floats | None
    ) -> None:
        self.z, self.d, self.D, self.period = z, d, D, period
        self.constant = not d + D if constant is None else bool(constant)
        known = ~np.isnan(z)
        self.has_gaps = not known.all()
        seasonal = np.r_[1.0, np.zeros(period - 1), -1.0]
        self.differencing: Floats = reduce(np.convolve, [[1.0, -1.0]] * d + [seasonal] * D, np.ones(1))
        self.regressors = regressor_table(regressors, known)
        lost, terms = len(self.differencing) - 1, self.constant + self.regressors.shape[1]
        if known.sum() < lost + terms + 3:
            raise ChilefireError("arima.too_short_for_any", count=int(known.sum()), needed=lost + terms + 3)
        self.start_steps, self.start_gains = start_up(known, self.differencing)
        if len(self.start_steps) < lost:
            raise ChilefireError("arima.cycle_unseen", period=period)
        self.scored = known.copy()
        self.scored[self.start_steps] = False
        self.count = int(self.scored.sum())

        # Bridging the gaps only sets the scale and the optimiser's start: the likelihood skips them.
        steps = np.arange(len(z))
        table = np.column_stack([np.interp(steps, steps[known], c[known]) for c in (z, *self.columns(len(z)).T)])
        changes = self._difference(table)
        sizes = np.linalg.norm(table[:, 1:], axis=0) + 1e-300
        if terms and np.linalg.svd(changes[:, 1:] / sizes, compute_uv=False).min() < 1e-12:
            raise ChilefireError("arima.collinear")
        orthogonal, triangle = np.linalg.qr(changes[:, 1:])
        inverse = np.linalg.inv(triangle)
        self.start = inverse @ orthogonal.T @ changes[:, 0]
        spread = float(np.sqrt(np.mean((changes[:, 0] - changes[:, 1:] @ self.start) ** 2)))
        self.scale = spread if spread > 1e-12 * np.abs(table[:, 0]).max() else 0.0
        rest = table[:, 0] - table[:, 1:] @ self.start
        self.level = rest[0] if lost else 0.0
        self.unit = self.scale or 1.0
        basis = inverse * np.sign(np.diag(triangle)) * np.sqrt(len(changes))
        self.basis = basis * self.unit
        self.y = np.where(known, (rest - self.level) / self.unit, np.nan)
        self.design = np.round(table[:, 1:] @ basis, DECIMALS)
        if self.scale:
            self.y = np.round(self.y, DECIMALS)
        self.differenced, self.differenced_design = self._difference(self.y), self._difference(self.design)

    def columns(self, steps: int) -> Floats:
        """The constant's column, which differencing turns into ones, and the regressors."""
        if self.regressors.shape[1] and steps > len(self.regressors):
            given, needed = len(self.regressors) - len(self.z), steps - len(self.z)
            raise ChilefireError("arima.regressors_end", count=given, horizon=needed)
        order = self.d + self.D
        trend = np.arange(steps, dtype=float) ** order / (np.prod(np.arange(1, order + 1)) * self.period**self.D)
        regressors = self.regressors[:steps] if self.regressors.shape[1] else np.empty((steps, 0))
        return np.column_stack([trend, regressors]) if self.constant else regressors

    def coefficients(self, coordinates: Floats) -> Floats:
        return self.start + self.basis @ coordinates

    def _difference(self, values: Floats) -> Floats:
        lost = len(self.differencing) - 1
        terms = [weight * values[lost - lag : len(values) - lag] for lag, weight in enumerate(self.differencing)]
        return np.ascontiguousarray(np.sum(terms, axis=0))


def regressor_table(regressors: Floats | None, known: np.ndarray) -> Floats:
    """As a table, cut at the first future row that lacks a value."""
    if regressors is None:
        return np.empty((len(known), 0))
    table = np.column_stack([np.asarray(regressors, dtype=float)])
    if table.shape[1] > MOST_REGRESSORS:
        raise ChilefireError("arima.too_many_regressors", given=table.shape[1], most=MOST_REGRESSORS)
    if len(table) < len(known):
        raise ChilefireError("arima.too_few_regressor_rows", given=len(table), needed=len(known))
    complete = np.isfinite(table).all(axis=1)
    if (lacking := known & ~complete[: len(known)]).any():
        raise ChilefireError("arima.regressor_missing", row=int(lacking.argmax()) + 1)
    return table[: len(known) + int(np.cumprod(complete[len(known) :]).sum())]
