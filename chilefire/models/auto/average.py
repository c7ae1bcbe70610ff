"""The default model once fitted: the weighted average of its variants' forecasts."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import ndtr, stdtrit

from chilefire.core.arrays import Floats
from chilefire.models.auto.curves import SCORES, Curves
from chilefire.models.auto.level import Filtered

POWERS = np.array([0, 0.5])
SHIFT = 0.05  # of the median, so that a season with next to nothing is not an endless way down on logs
_LARGEST_LOG = 100


@dataclass(frozen=True, eq=False)
class Average:
    """A variant is a scale (logs or square roots) and a speed of drift.

    Attributes:
        weights, noise: Each variant's weight and noise variance, scales x speeds.
        unit: The median of the positive values, which were divided by it.
        record: The largest value so far.
        count: How many errors the noise rests on, after fading.
        freedom, width, skew: The shape of the errors ahead.
    """

    filtered: Filtered
    weights: Floats
    noise: Floats
    unit: float
    record: float
    zero_chance: float
    count: float
    freedom: float
    width: float
    skew: float

    def predict(self, horizon: int, expected_surprise: float = 0.0, doubt_left: float = 1.0) -> Curves:
        """Outside evidence may move the forecast by `expected_surprise` SDs, and scale its spread by `doubt_left`."""
        means = self.filtered.means(horizon)
        centre = np.einsum("pk,pkh->ph", self._within_scale, means)
        apart = means - centre[:, None]
        covariance = np.tensordot(self._within_scale * self.noise, self.filtered.covariances(horizon), 1)
        covariance += (self._within_scale[..., None] * apart).transpose(0, 2, 1) @ apart
        spread = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2))
        errors = expected_surprise + doubt_left * self.width * _errors(self.freedom, self.skew)
        values = self._in_unit(centre[..., None] + spread[..., None] * errors)
        # A t tail on logs has no mean. Past the record, it goes on along the square root's scale instead.
        beyond = np.log(np.maximum(values / self.record, 1))
        values = np.minimum(values, self.record) * (1 + beyond / 2) ** 2
        correlation = np.tensordot(self.weights.sum(axis=1), covariance / spread[:, :, None] / spread[:, None], 1)
        return Curves(values, correlation, self.count, self.zero_chance)

    def fitted(self) -> Floats:
        """Each value as foreseen a step earlier, given that it is not zero. The weights are the whole series'."""
        return self._in_unit(np.einsum("pk,tpk->pt", self._within_scale, self.filtered.expected))

    def surprises(self) -> Floats:
        """Each value's one-step error in SDs. NaN for a gap, a zero and the first value."""
        return np.tensordot(self.filtered.misses, self.weights / np.sqrt(self.noise), 2)

    @property
    def _within_scale(self) -> Floats:
        return self.weights / self.weights.sum(axis=1, keepdims=True)

    def _in_unit(self, z: Floats) -> Floats:
        """Undo each scale, and average over the two."""
        undone = np.array([np.exp(np.minimum(z[0], _LARGEST_LOG)), (np.maximum(z[1], 0) / 2) ** 2])
        return self.unit * np.tensordot(self.weights.sum(axis=1), np.maximum(undone - SHIFT, 0), 1)


@dataclass(frozen=True)
class Constant:
    """What a series that never varies comes to."""

    value: float
    length: int

    def predict(self, horizon: int, expected_surprise: float = 0.0, doubt_left: float = 1.0) -> Curves:
        return Curves(np.full((horizon, len(SCORES)), self.value), np.eye(horizon), self.length)

    def fitted(self) -> Floats:
        return np.insert(np.full(self.length - 1, self.value), 0, np.nan)

    def surprises(self) -> Floats:
        return np.full(self.length, np.nan)


def to_scales(relative: Floats) -> Floats:
    """Values over their median, as steps x scales: Box-Cox at `POWERS`, less its constant."""
    shifted = relative + SHIFT
    return np.column_stack([np.log(shifted), 2 * np.sqrt(shifted)])


@lru_cache(maxsize=512)
def _errors(freedom: float, skew: float) -> Floats:
    """A two-piece t at `SCORES`, moved down so that its mean stays near zero."""
    t = stdtrit(freedom, ndtr(SCORES))
    return t + skew * (np.abs(t) - 1)
