"""A smoother's least-squares problem: its weights and its initial states, optimised together."""

from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.models.minimise import fold, minimise, unfold
from chilefire.models.smoothing.kernel import ALPHA, BETA, GAMMA, LEVEL, PHI, SEASONS, SLOPE, smooth

LEAST_DAMPING, MOST_DAMPING = 0.8, 0.98
# alpha, beta and gamma, with phi's place in its range, and how many first values give the initial trend (0: all).
_STARTS = (
    ((0.02, 0.02, 0.02, 0.9), 0),
    ((0.1, 0.8, 0.1, 0.3), 10),
    ((0.3, 0.05, 0.05, 0.5), 10),
    ((0.3, 0.02, 0.4, 0.9), 0),
    ((0.5, 0.5, 0.2, 0.2), 4),
    ((0.9, 0.05, 0.05, 0.6), 2),
)
_SLOPE_UNIT = 0.1


@dataclass(frozen=True)
class Form:
    """`tied` is Brown's method: Holt's, with both weights set by one."""

    trend: bool = False
    damped: bool = False
    tied: bool = False
    growth: bool = False
    seasonal: bool = False
    proportional: bool = False

    @property
    def multiplicative(self) -> bool:
        return self.growth or self.proportional

    def free(self, period: int) -> np.ndarray:
        """Which coordinates are estimated. The last seasonal state follows from the others."""
        marks = [True, self.trend and not self.tied, self.seasonal, self.damped, True, self.trend]
        return np.array(marks + [True] * (period - 1) + [False])


@dataclass(frozen=True, eq=False)
class Problem:
    """`y` is standardised: about 0 with unit spread, or for a multiplicative form positive with mean 1."""

    form: Form
    y: Floats
    period: int

    def solve(self) -> Floats | None:
        """The best point from several starts, or None if none gives a finite sum of squares."""
        starts = np.array([self._start(*start) for start in _STARTS])
        free = np.tile(self.form.free(self.period), (len(starts), 1))
        starts[~free] = 0
        families = np.arange(len(starts))  # no start is dropped: near the bounds, close points can part again
        points, values = minimise(self._objective, starts, free, families, tolerance=1e-9, rounds=300)
        return points[values.argmin()] if np.isfinite(values.min()) else None

    def rows(self, points: Floats) -> Floats:
        """The kernel's parameters at each point."""
        form, rows = self.form, points.copy()
        rows[:, :LEVEL] = (1 + fold(points[:, :LEVEL])) / 2
        rows[:, PHI] = LEAST_DAMPING + (MOST_DAMPING - LEAST_DAMPING) * rows[:, PHI] if form.damped else 1
        rows[:, SLOPE] *= _SLOPE_UNIT
        if form.tied:
            rows[:, BETA] = rows[:, ALPHA] / (2 - rows[:, ALPHA])
            rows[:, ALPHA] *= 2 - rows[:, ALPHA]
        if not form.trend:
            rows[:, BETA] = 0
        if form.seasonal:
            rows[:, -1] = -rows[:, SEASONS:-1].sum(axis=1)
        else:
            rows[:, GAMMA] = 0
        if form.growth:
            rows[:, LEVEL:SEASONS] = np.exp(rows[:, LEVEL:SEASONS])
        if form.proportional:
            rows[:, SEASONS:] = np.exp(rows[:, SEASONS:])
        return rows

    def run(self, point: Floats, shocks: Floats, keep: int) -> Floats:
        """For each row of shocks, the last `keep` steps of the fitted values followed by the simulated ones."""
        rows, kept = np.repeat(self.rows(point[None]), len(shocks), axis=0), np.empty((len(shocks), keep))
        smooth(rows, self.y, shocks, self.form.growth, self.form.proportional, kept, np.empty(len(shocks)))
        return kept

    def _objective(self, points: Floats, count: int, values: Floats) -> None:
        nothing = np.empty((count, 0))
        smooth(self.rows(points[:count]), self.y, nothing, self.form.growth, self.form.proportional, nothing, values)

    def _start(self, weights: tuple[float, ...], first: int) -> Floats:
        """Seasonal states from each phase's mean, and a line through the first values once those are taken out."""
        form, steps = self.form, np.flatnonzero(~np.isnan(self.y))
        values, phases = self.y[steps], steps % self.period
        seasons = np.bincount(phases, np.log(values) if form.proportional else values) / np.bincount(phases)
        seasons -= seasons.mean()
        values = values / np.exp(seasons[phases]) if form.proportional else values - seasons[phases]
        span = slice(max(first, self.period) if first else None)
        times, values = steps[span] + 1.0, np.log(values[span]) if form.growth else values[span]
        centred = times - times.mean()
        slope = centred @ values / (centred @ centred) if form.trend and not form.proportional else 0.0
        states = [values.mean() - slope * times.mean(), slope / _SLOPE_UNIT]
        return np.concatenate([unfold(2 * np.array(weights) - 1), states, seasons])
