"""A smoother's least-squares problem: its weights and its initial states, optimised together."""

from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.models.minimise import minimise, unfold
from chilefire.models.smoothing.kernel import SLOPE_UNIT, smooth, to_parameters

# alpha, beta and gamma, with phi's place in its range, and how many first values give the initial trend (0: all).
_STARTS = (
    ((0.02, 0.02, 0.02, 0.9), 0),
    ((0.1, 0.8, 0.1, 0.3), 10),
    ((0.3, 0.05, 0.05, 0.5), 10),
    ((0.3, 0.02, 0.4, 0.9), 0),
    ((0.5, 0.5, 0.2, 0.2), 4),
    ((0.9, 0.05, 0.05, 0.6), 2),
)
_WEIGHTS, _FIRST = (np.array(column) for column in zip(*_STARTS, strict=True))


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
        starts = self._starts()
        free = np.tile(self.form.free(self.period), (len(starts), 1))
        starts[~free] = 0
        families = np.arange(len(starts))  # no start is dropped: near the bounds, close points can part again
        # An additive form settles quickly. A start that has not by then is crawling along a flat valley, to no gain.
        rounds = 300 if self.form.multiplicative else 12 * int(free[0].sum())
        points, values = minimise(self._objective, starts, free, families, tolerance=1e-9, rounds=rounds)
        return points[values.argmin()] if np.isfinite(values.min()) else None

    def rows(self, points: Floats) -> Floats:
        """The kernel's parameters at each point."""
        form, rows = self.form, points.copy()
        to_parameters(rows, form.trend, form.damped, form.tied, form.growth, form.seasonal, form.proportional)
        return rows

    def run(self, point: Floats, shocks: Floats, keep: int) -> Floats:
        """For each row of shocks, the last `keep` steps of the fitted values followed by the simulated ones."""
        rows, kept = np.repeat(self.rows(point[None]), len(shocks), axis=0), np.empty((len(shocks), keep))
        smooth(rows, self.y, shocks, self.form.growth, self.form.proportional, kept, np.empty(len(shocks)))
        return kept

    def _objective(self, points: Floats, count: int, values: Floats) -> None:
        nothing = np.empty((count, 0))
        smooth(self.rows(points[:count]), self.y, nothing, self.form.growth, self.form.proportional, nothing, values)

    def _starts(self) -> Floats:
        """Seasonal states from each phase's mean, and a line through the first values once those are taken out."""
        form, steps = self.form, np.flatnonzero(~np.isnan(self.y))
        values, phases = self.y[steps], steps % self.period
        seasons = np.bincount(phases, np.log(values) if form.proportional else values) / np.bincount(phases)
        seasons -= seasons.mean()
        values = values / np.exp(seasons[phases]) if form.proportional else values - seasons[phases]
        values = np.log(values) if form.growth else values

        within = np.arange(len(steps)) < np.where(_FIRST, np.maximum(_FIRST, self.period), len(steps))[:, None]
        shares = within / within.sum(axis=1, keepdims=True)
        middles = shares @ (steps + 1.0)
        centred = (steps + 1.0 - middles[:, None]) * within
        slopes = centred @ values / (centred**2).sum(axis=1) * (form.trend and not form.proportional)
        states = [shares @ values - slopes * middles, slopes / SLOPE_UNIT]
        return np.column_stack([unfold(2 * _WEIGHTS - 1), *states, np.tile(seasons, (len(_FIRST), 1))])
