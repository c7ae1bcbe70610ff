"""Joint distributions of the steps ahead, on the scale on which a model was fitted."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import ndtri

from chilefire.core.arrays import Floats


class Predictive(Protocol):
    def quantiles(self, probabilities: Floats) -> Floats:
        """Each step's quantiles, horizon x probabilities. They use no random numbers."""

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        """count x horizon. Only the ranks within each step are used: they carry the dependence between steps."""


@dataclass(frozen=True, eq=False)
class Gaussian:
    mean: Floats
    covariance: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        spread = np.sqrt(np.maximum(np.diag(self.covariance), 0))
        return self.mean[:, None] + spread[:, None] * ndtri(probabilities)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        # Cholesky's factor leaves earlier steps as they were when the horizon grows. The ridge lets it be singular.
        ridge = np.diag(1e-9 * np.abs(np.diag(self.covariance)) + 1e-300)
        return (
            self.mean + (np.linalg.cholesky(self.covariance + ridge) @ rng.standard_normal((len(self.mean), count))).T
        )


@dataclass(frozen=True, eq=False)
class Sampled:
    """A distribution known only through paths, count x horizon."""

    paths: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        ordered = np.sort(self.paths, axis=0)
        at = (np.arange(len(ordered)) + 0.5) / len(ordered)
        return np.array([np.interp(probabilities, at, step) for step in ordered.T])

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return self.paths if count == len(self.paths) else self.paths[rng.integers(len(self.paths), size=count)]
