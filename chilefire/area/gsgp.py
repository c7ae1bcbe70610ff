"""Geometric semantic genetic programming (Castelli, Vanneschi and Popovič, 2015)."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator

from chilefire.area.evolution import Evolver, mean_error, mean_errors, tournament
from chilefire.area.expressions import are_trees, evaluate, pick, ramped_half_and_half
from chilefire.area.rule import Rule, in_blocks, within
from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

# A birth is one of (COPY, parent, 0, 0), (CROSSOVER, parent, other parent, tree), (MUTATION, parent, tree, tree).
COPY, CROSSOVER, MUTATION = 0, 1, 2


class GSGPRegressor(Evolver):
    """Evolves a function by operators that act on its outputs, to the least mean absolute error.

    With R, R1 and R2 the sigmoids of random trees, crossover gives `R T1 + (1 - R) T2`, and mutation gives
    `T + mutation_step (R1 - R2)`. A child not made by crossover is made by mutation, and each generation's best
    survives. The random trees come from a pool of `pool_size`. The defaults are the paper's.

    Only outputs and parentage are kept, so fitting takes O(population x generations) for each row, and so at most
    does predicting. `mutation_step` is in the unit of `y`.
    """

    def __init__(
        self,
        population_size: int = 100,
        generations: int = 500,
        *,
        crossover_rate: float = 0.7,
        mutation_step: float = 0.1,
        tournament_size: int = 4,
        initial_depth: int = 6,
        pool_size: int = 500,
        random_state: Any = None,
    ) -> None:
        self.population_size = population_size
        self.generations = generations
        self.crossover_rate = crossover_rate
        self.mutation_step = mutation_step
        self.tournament_size = tournament_size
        self.initial_depth = initial_depth
        self.pool_size = pool_size
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        rng = self._start()
        self._require(mutation_step=(0.0, 1e12), pool_size=(2, 1_000_000))
        founders = ramped_half_and_half(rng, self.population_size, X.shape[1], self.initial_depth)
        pool = ramped_half_and_half(rng, self.pool_size, X.shape[1], self.initial_depth)
        step, rate = float(self.mutation_step), float(self.crossover_rate)
        parents, sigmoids = evaluate(founders, X), _sigmoids(pool, X)
        children, fitness = np.empty_like(parents), mean_errors(parents, y)
        births = np.zeros((self.generations, self.population_size, 4), np.int64)
        best = [(int(fitness.argmin()), fitness.min())]
        for generation in births:
            _choose_births(rng, fitness, best[-1][0], rate, self.tournament_size, self.pool_size, generation)
            _breed(generation, parents, sigmoids, step, y, children, fitness)
            parents, children = children, parents
            best.append((int(fitness.argmin()), fitness.min()))
        champions, self.fitness_ = map(np.array, zip(*best, strict=True))
        return Ancestry(founders, pool, births, champions.astype(np.int64), step)

    def _stages(self, X: Floats) -> Floats:
        return np.asarray(self.rule_.replay(X, first=0))


@dataclass(frozen=True, eq=False)
class Ancestry(Rule):
    """The first population, the pool of random trees, how each later one was born, and each generation's best."""

    founders: Annotated[Ints, "population nodes"]
    pool: Annotated[Ints, "pool nodes"]
    births: Annotated[Ints, "generations? population 4"]
    champions: Annotated[Ints, "stages"]
    step: float

    def predict(self, X: Floats) -> Floats:
        return np.asarray(self.replay(X, first=len(self.births))[0])

    def replay(self, X: Floats, first: int) -> Floats:
        """The outputs of the champions from generation `first` on, by repeating only their ancestors' births."""
        needed = _ancestors(self.births, self.champions, first)
        outputs = []
        for rows in in_blocks(X, 256):
            parents, out = evaluate(self.founders, rows), np.empty((len(self.champions) - first, len(rows)))
            sigmoids = _sigmoids(self.pool, rows)
            _replay(self.births, needed, self.champions, parents, np.empty_like(parents), sigmoids, self.step, out)
            outputs.append(out)
        return np.hstack(outputs)

    def is_sound(self, inputs: int) -> bool:
        kind, parent, second, tree = np.moveaxis(self.births, 2, 0)
        population, pool = len(self.founders), len(self.pool)
        return (
            are_trees(self.founders, inputs)
            and are_trees(self.pool, inputs)
            and len(self.champions) == len(self.births) + 1
            and within(kind, COPY, MUTATION + 1)
            and all(within(who, 0, population) for who in (self.champions, parent, second[kind == CROSSOVER]))
            and all(within(which, 0, pool) for which in (tree, second[kind == MUTATION]))
        )


def _sigmoids(trees: Ints, X: Floats) -> Floats:
    """1 / (1 + exp(-tree)), as (1 + tanh(tree / 2)) / 2, which cannot overflow. A tree with no value gives 1/2."""
    values = evaluate(trees, X)
    values[np.isnan(values)] = 0
    values *= 0.5
    np.tanh(values, out=values)
    values += 1
    values *= 0.5
    return values


@compiled
def _choose_births(
    rng: Generator, fitness: Floats, best: int, crossover_rate: float, tournament_size: int, pool: int, births: Ints
) -> None:
    births[0, 0], births[0, 1] = COPY, best
    for birth in births[1:]:
        crossed = rng.random() < crossover_rate
        birth[0] = CROSSOVER if crossed else MUTATION
        birth[1] = tournament(rng, fitness, tournament_size)
        birth[2] = tournament(rng, fitness, tournament_size) if crossed else pick(rng, pool)
        birth[3] = pick(rng, pool)


@compiled
def _give_birth(birth: Ints, parents: Floats, sigmoids: Floats, step: float, child: Floats) -> None:
    parent, tree = parents[birth[1]], sigmoids[birth[3]]
    if birth[0] == CROSSOVER:
        other = parents[birth[2]]
        for row in range(len(child)):
            child[row] = tree[row] * parent[row] + (1 - tree[row]) * other[row]
    elif birth[0] == MUTATION:
        other = sigmoids[birth[2]]
        for row in range(len(child)):
            child[row] = parent[row] + step * (other[row] - tree[row])
    else:
        for row in range(len(child)):
            child[row] = parent[row]


@compiled
def _breed(
    births: Ints, parents: Floats, sigmoids: Floats, step: float, y: Floats, children: Floats, fitness: Floats
) -> None:
    for at in range(len(births)):
        _give_birth(births[at], parents, sigmoids, step, children[at])
        fitness[at] = mean_error(children[at], y)


@compiled
def _ancestors(births: Ints, champions: Ints, first: int) -> Ints:
    """For each generation and individual, 1 if a champion from generation `first` on descends from it, or is it."""
    needed = np.zeros((len(champions), births.shape[1]), np.int64)
    for generation in range(len(births), 0, -1):
        if generation >= first:
            needed[generation, champions[generation]] = 1
        for at in range(births.shape[1]):
            if needed[generation, at]:
                birth = births[generation - 1, at]
                needed[generation - 1, birth[1]] = 1
                if birth[0] == CROSSOVER:
                    needed[generation - 1, birth[2]] = 1
    return needed


@compiled
def _replay(
    births: Ints,
    needed: Ints,
    champions: Ints,
    parents: Floats,
    children: Floats,
    sigmoids: Floats,
    step: float,
    out: Floats,
) -> None:
    first = len(champions) - len(out)
    for generation in range(len(champions)):
        if generation:
            for at in range(len(parents)):
                if needed[generation, at]:
                    _give_birth(births[generation - 1, at], parents, sigmoids, step, children[at])
            parents, children = children, parents
        if generation >= first:
            for row in range(out.shape[1]):
                out[generation - first, row] = parents[champions[generation], row]
