"""The default model's settings, and how it weighs the filter's variants. docs/default-model.md gives the method."""

from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.models.auto.average import POWERS, Average, Constant, to_scales
from chilefire.models.auto.level import SPEEDS, filter_levels
from chilefire.models.base import Fit
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.transform import Transform

ZERO_MEMORY = 0.85  # shorter than the other, as zeros end abruptly when an agency starts to cover a place
PRIOR_WIDTH = 0.7  # on the log of the speed
FEWEST_ERRORS = 3.5  # keeps the tails' degrees of freedom above 2, and so the mean finite
_TINY = 1e-12  # a run of equal values has no error at all


@dataclass(frozen=True)
class Auto:
    """The fields are fixed in use. They are here so that benchmarks/countries_left_out.py can vary them.

    Attributes:
        speed: The likeliest speed of drift, before the data, for a series whose errors on logs have an SD of 0.5.
        noise_effect: That speed is in proportion to the SD to the power of minus this.
        slope_share: The slope's variance over that of the level's step.
        memory: What a season counts for, beside the one after it, in the noise and in a variant's record.
        tail_freedom: The degrees of freedom that the errors would have, were their size known.
        width: The scale of the errors' t distribution, over their SD.
        skew: How much wider the errors are above their median, and narrower below.
    """

    speed: float = 0.04
    noise_effect: float = 1.0
    slope_share: float = 0.02
    memory: float = 0.95
    tail_freedom: float = 7.0
    width: float = 0.8
    skew: float = 0.1

    def fit(self, series: Prepared) -> Fit:
        average = self.average(series.values)
        return Fit(name="auto", series=series, transform=Transform(), fitted=average.fitted(), predict=average.predict)

    def average(self, values: Floats) -> Average | Constant:
        """Fit plain values, oldest first, of which at least one is known. NaN is a gap, at either end too."""
        known = values[~np.isnan(values)]
        if known.min() == known.max():
            return Constant(float(known[0]), len(values))
        # Whether a season is zero is one question, and how large it is otherwise is another.
        zero_chance = min(float(np.average(known == 0, weights=_fading(ZERO_MEMORY, len(known)))), 1 - _TINY)
        unit = float(np.median(known[known > 0]))
        z = to_scales(np.where(values > 0, values / unit, np.nan))
        filtered = filter_levels(z, self.slope_share)

        scored = np.flatnonzero(values > 0)[1:]
        squares, spread = filtered.misses[scored] ** 2, filtered.spread[scored, None]
        fading = _fading(self.memory, len(scored))
        # A series with zeros may have few other values, or none that differ: it starts from a large error.
        noise = (np.tensordot(fading, squares, 1) + zero_chance + _TINY) / (fading.sum() + zero_chance)
        least_error = np.sqrt(np.min(noise[0] * filtered.spread[-1]))
        record = _log_likelihood(squares, spread, z[scored, 0], fading) + self._log_prior(least_error)
        weights = np.exp(np.maximum(record - record.max(), -50))
        count = max(float(fading.sum()), FEWEST_ERRORS)
        return Average(
            filtered,
            weights / weights.sum(),
            noise,
            unit=unit,
            record=float(known.max()),
            zero_chance=zero_chance,
            count=count,
            freedom=1 / (1 / count + 1 / self.tail_freedom),
            width=self.width,
            skew=self.skew,
        )

    def _log_prior(self, error: float) -> Floats:
        """Student's t with 2 degrees of freedom, whose tails let a clear trend or break overrule it."""
        likeliest = self.speed * (0.5 / np.clip(error, 0.1, 2)) ** self.noise_effect
        return -1.5 * np.log1p((np.log(SPEEDS / likeliest) / PRIOR_WIDTH) ** 2 / 2)


def _log_likelihood(squares: Floats, spread: Floats, logs: Floats, fading: Floats) -> Floats:
    """Each error's Student-t log density given those before it, with the Box-Cox Jacobian, in a fading sum.

    The first two errors only set the noise. Terms that every variant shares are left out.
    """
    weight = fading[:, None, None]
    sums = (np.cumsum(weight * squares, axis=0) / weight)[1:-1] + _TINY
    counts = (np.cumsum(weight, axis=0) / weight)[1:-1]
    densities = -0.5 * np.log(sums * spread[2:]) - (counts + 1) / 2 * np.log1p(squares[2:] / sums)
    return np.tensordot(fading[2:], densities + POWERS[:, None] * logs[2:, None, None], 1)


def _fading(memory: float, count: int) -> Floats:
    return memory ** np.arange(count - 1, -1, -1.0)
