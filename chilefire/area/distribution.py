"""Rules that give a whole distribution of sizes, and the simplest of them: the same one for every fire."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np

from chilefire.area.estimator import RuleRegressor, require
from chilefire.area.rule import Rule, in_blocks
from chilefire.core.arrays import Floats, Ints

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Distribution(Rule):
    """For each row, a probability for each of `sizes`, which rise. Unknown inputs may be NaN."""

    sizes: Annotated[Floats, "sizes"]

    @abstractmethod
    def weights(self, X: Floats) -> Floats:
        """Rows x sizes, in proportion to the probabilities. One row may stand for all."""

    def predict(self, X: Floats) -> Floats:
        return self.describe(X, [0.5], [])[0][:, 0]

    def describe(self, X: Floats, probabilities: Sequence[float], limits: Sequence[float]) -> tuple[Floats, Floats]:
        """Each row's quantiles, and its chances of a size above each limit.

        A probability that falls exactly between two sizes takes their midpoint, as a median does.
        """
        for probability in probabilities:
            require("probability", probability, 0.0, 1.0)
        wanted, passed = np.asarray(probabilities, float), np.searchsorted(self.sizes, limits, side="right")
        steps = np.concatenate([np.maximum(wanted - _ROUNDING, _ROUNDING), np.minimum(wanted + _ROUNDING, 1)])
        quantiles, chances = [], []
        for rows in in_blocks(X):
            below = self.weights(rows).cumsum(axis=1)
            below /= below[:, -1:]
            ends = self.sizes[np.array([row.searchsorted(steps) for row in below])]
            middles = (ends[:, : len(wanted)] + ends[:, len(wanted) :]) / 2
            quantiles.append(np.broadcast_to(middles, (len(rows), len(wanted))))
            above = np.where(passed > 0, 1 - below[:, passed - 1], 1)
            chances.append(np.broadcast_to(above, (len(rows), len(passed))))
        return np.vstack(quantiles), np.vstack(chances)

    def is_sound(self, inputs: int) -> bool:
        return bool((self.sizes[1:] > self.sizes[:-1]).all())


@dataclass(frozen=True, eq=False)
class Unconditional(Distribution):
    """The training fires' own sizes, whatever the inputs."""

    counts: Annotated[Ints, "sizes"]

    @classmethod
    def of(cls, y: Floats) -> Self:
        sizes, counts = np.unique(y, return_counts=True)
        return cls(sizes, counts.astype(np.int64))

    def weights(self, X: Floats) -> Floats:
        return self.counts[None].astype(float)

    @property
    def median(self) -> float:
        return float(self.predict(np.empty((1, 0)))[0])

    def is_sound(self, inputs: int) -> bool:
        return super().is_sound(inputs) and bool((self.counts > 0).all())


def limits_for(usual: Unconditional, given: Sequence[float]) -> tuple[float, ...]:
    """The sizes whose chance of being passed is wanted. By default, the last three powers of ten that 1% pass."""
    for limit in given:
        require("--exceed", limit, 0.0, 1e15)
    if len(given):
        return tuple(sorted(set(map(float, given))))
    high = usual.describe(np.empty((1, 0)), [0.99], [])[0][0, 0]
    return tuple(10.0**power for power in range(-6, 16) if usual.sizes[0] < 10.0**power < high)[-3:]


class DistributionRegressor(RuleRegressor):
    """An estimator whose `predict` is the median of a distribution. It accepts NaN for an unknown input."""

    def predict_quantiles(self, X: Any, probabilities: Sequence[float] = (0.05, 0.5, 0.95)) -> Floats:
        """Rows x probabilities."""
        rows = self._rows(X)
        return np.asarray(self.rule_.describe(rows, probabilities, [])[0])

    def predict_exceedance(self, X: Any, sizes: Sequence[float]) -> Floats:
        """The chance of a value above each size, as rows x sizes."""
        rows = self._rows(X)
        return np.asarray(self.rule_.describe(rows, [], sizes)[1])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class ConstantRegressor(DistributionRegressor):
    """The training median for every row, and the training distribution: the mark for every other model to beat."""

    def _learn(self, X: Floats, y: Floats) -> Rule:
        return Unconditional.of(y)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # it ignores its inputs
        return tags
