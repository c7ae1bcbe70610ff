"""A joint distribution held as one quantile curve for each step, and a copula that ties the steps together."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from chilefire.core.arrays import Floats

# Normal scores at which a curve is tabulated: probabilities from 3 in ten million to as near 1.
SCORES = np.linspace(-5, 5, 101)


@dataclass(frozen=True, eq=False)
class Curves:
    """Attributes:
    values: Each step's quantiles at `SCORES`, given that it is not zero, in the unit of the data.
    covariance: Of the steps, up to a factor. With `freedom` it defines a Student-t copula.
    zero_chance: The chance that a step is zero.
    """

    values: Floats
    covariance: Floats
    freedom: float
    zero_chance: float = 0.0

    def quantiles(self, probabilities: Floats) -> Floats:
        beyond_zero = (probabilities - self.zero_chance) / (1 - self.zero_chance)
        scores = ndtri(np.maximum(beyond_zero, 0))
        return np.array([np.interp(scores, SCORES, step) for step in self.values]) * (beyond_zero > 0)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        # The noise's true size is unknown but common to a path, so wild seasons come together.
        size = np.sqrt(rng.chisquare(self.freedom, count))  # drawn first, so that the horizon does not change it
        return (np.linalg.cholesky(self.covariance) @ rng.standard_normal((len(self.values), count)) / size).T
