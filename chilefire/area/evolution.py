"""What both kinds of genetic programming share: fitness, selection and the record of each generation's best."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.random import Generator

from chilefire.area.estimator import RuleRegressor
from chilefire.area.expressions import pick
from chilefire.area.rule import settled
from chilefire.core.arrays import Floats
from chilefire.core.compiled import compiled


@compiled
def mean_error(values: Floats, y: Floats) -> float:
    """The mean absolute error, or infinity if a value overflowed, so that such an individual ranks last."""
    a = b = c = d = 0.0  # four sums, since each addition to one must wait for the last
    whole = len(y) // 4
    for at in range(whole):
        a += abs(values[4 * at] - y[4 * at])
        b += abs(values[4 * at + 1] - y[4 * at + 1])
        c += abs(values[4 * at + 2] - y[4 * at + 2])
        d += abs(values[4 * at + 3] - y[4 * at + 3])
    for row in range(4 * whole, len(y)):
        a += abs(values[row] - y[row])
    total = a + b + c + d
    return total / len(y) if total < np.inf else np.inf


@compiled
def mean_errors(values: Floats, y: Floats) -> Floats:
    errors = np.empty(len(values))
    for at in range(len(values)):
        errors[at] = mean_error(values[at], y)
    return errors


@compiled
def tournament(rng: Generator, fitness: Floats, size: int) -> int:
    """The fittest of `size` individuals drawn with replacement."""
    winner = pick(rng, len(fitness))
    for _ in range(size - 1):
        rival = pick(rng, len(fitness))
        if fitness[rival] < fitness[winner]:
            winner = rival
    return winner


class Evolver(RuleRegressor):
    """An estimator that evolves a population. `fitness_` holds the best fitness of each generation, from 0."""

    @abstractmethod
    def _stages(self, X: Floats) -> Floats: ...

    def staged_predict(self, X: Any) -> Floats:
        """The predictions of each generation's best individual, as (generations + 1) x rows."""
        return settled(self._stages(self._rows(X)), self.median_, self.floor_)

    def _start(self) -> Generator:
        self._require(
            population_size=(2, 100_000),
            generations=(0, 100_000),
            crossover_rate=(0.0, 1.0),
            tournament_size=(1, 1000),
            initial_depth=(1, 10),
        )
        return np.random.default_rng(self._seed())
