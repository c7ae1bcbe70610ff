"""The Kalman filter of a level with a damped slope, run at once for several speeds of drift.

value = level + noise;  level = last level + slope + step;  slope = DAMPING * last slope + turn

A speed is the variance of a step over that of the noise. Every variance here is in units of the noise's.
Source: Harvey (1989), Forecasting, Structural Time Series Models and the Kalman Filter, chapters 2 and 3.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from chilefire.core.arrays import Floats

SPEEDS = np.array([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3])
DAMPING = 0.9


@dataclass(frozen=True, eq=False)
class Filtered:
    """Attributes:
    expected: Each value as foreseen a step earlier, steps x scales x speeds. NaN at start-up.
    misses: Those forecasts' errors over the root of `spread`, so that they have the noise's variance.
    spread: The variance of those errors, steps x speeds.
    level, slope: After the last step, scales x speeds.
    doubt: The covariance of that level and slope, speeds x 2 x 2.
    slope_share: The slope's variance over a step's.
    """

    expected: Floats
    misses: Floats
    spread: Floats
    level: Floats
    slope: Floats
    doubt: Floats
    slope_share: float

    def means(self, horizon: int) -> Floats:
        """Scales x speeds x horizon."""
        return self.level[..., None] + self.slope[..., None] * _carried(horizon)

    def covariances(self, horizon: int) -> Floats:
        """Of the values ahead, speeds x horizon x horizon."""
        steps, carried = np.arange(horizon), _carried(horizon)
        turns = np.tril(carried[np.abs(steps[:, None] - steps)]) / DAMPING
        drift = np.minimum.outer(steps, steps) + 1 + self.slope_share * (1 - DAMPING**2) * turns @ turns.T
        reach = np.array([np.ones(horizon), carried])
        return reach.T @ self.doubt @ reach + SPEEDS[:, None, None] * drift + np.eye(horizon)


def filter_levels(z: Floats, slope_share: float) -> Filtered:
    """Filter `z`, steps x scales, from its first known step. NaN is a gap."""
    known = ~np.isnan(z[:, 0])
    first = int(known.argmax())
    gains, spread, doubt = _gains(known.tobytes(), slope_share)
    values = np.where(known[:, None], z, 0)[..., None]  # a gap has no gain, so its value is idle
    expected = np.full((*z.shape, len(SPEEDS)), np.nan)
    slope = np.zeros(expected.shape[1:])
    level = values[first] + slope
    for at in range(first + 1, len(z)):
        slope = DAMPING * slope
        expected[at] = level = level + slope
        miss = values[at] - level
        level, slope = level + gains[at, 0] * miss, slope + gains[at, 1] * miss
    misses = (z[..., None] - expected) / np.sqrt(spread[:, None])
    return Filtered(expected, misses, spread, level, slope, doubt, slope_share)


@lru_cache(maxsize=256)
def _gains(known: bytes, slope_share: float) -> tuple[Floats, Floats, Floats]:
    """The half of the filter that depends only on where the gaps are, so that many series share it."""
    slope_variance = slope_share * SPEEDS
    turn = slope_variance * (1 - DAMPING**2)
    motion = np.array([[1, DAMPING], [0, DAMPING]])
    added = turn[:, None, None] + SPEEDS[:, None, None] * np.diag([1, 0])
    doubt = np.diag([1, 0]) + slope_variance[:, None, None] * np.diag([0, 1])
    gains, spread = np.zeros((len(known), 2, len(SPEEDS))), np.ones((len(known), len(SPEEDS)))
    for at in range(known.index(1) + 1, len(known)):
        doubt = motion @ doubt @ motion.T + added
        spread[at] = 1 + doubt[:, 0, 0]
        if known[at]:
            gains[at] = doubt[:, 0].T / spread[at]
            doubt = doubt - gains[at].T[:, :, None] * doubt[:, :1]
    return gains, spread, doubt


def _carried(horizon: int) -> Floats:
    """How much of today's slope has reached the level after each step."""
    return np.cumsum(DAMPING ** np.arange(1, horizon + 1))
