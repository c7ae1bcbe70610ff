"""Standard tree genetic programming (Koza, 1992), at the settings of Castelli, Vanneschi and Popovič (2015)."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator

from chilefire.area.evolution import Evolver, mean_errors, tournament
from chilefire.area.expressions import (
    MAX_NODES,
    are_trees,
    evaluate,
    formula,
    full_size,
    grow,
    pick,
    ramped_half_and_half,
    subtree_end,
)
from chilefire.area.rule import Rule
from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

_AT_AN_OPERATOR = 0.9  # Koza's share of cuts, so that most swaps move more than a leaf


class GPRegressor(Evolver):
    """Evolves a formula of the inputs and `+ - * /` (with `x / 0 = 1`), to the least mean absolute error.

    A child not made by subtree crossover is made by subtree mutation, and each generation's best survives.
    `parsimony` is added to the error for each node. Depth has no limit, but a child of over `max_nodes` nodes is
    replaced by its parent, which bounds time and memory.

    After fitting, `formula_` is the best formula, `nodes_` its size, and `cap_share_` the share of children that
    met the cap.
    """

    def __init__(
        self,
        population_size: int = 100,
        generations: int = 500,
        parsimony: float = 0.0,
        *,
        crossover_rate: float = 0.9,
        tournament_size: int = 4,
        initial_depth: int = 6,
        max_nodes: int = 500,
        random_state: Any = None,
    ) -> None:
        self.population_size = population_size
        self.generations = generations
        self.parsimony = parsimony
        self.crossover_rate = crossover_rate
        self.tournament_size = tournament_size
        self.initial_depth = initial_depth
        self.max_nodes = max_nodes
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        rng = self._start()
        self._require(parsimony=(0.0, 1e12), max_nodes=(full_size(self.initial_depth), MAX_NODES))
        X = np.require(X, requirements=["F", "W"])  # as `evaluate` reads it, so that it is copied once
        inputs, depth, rate = X.shape[1], self.initial_depth, float(self.crossover_rate)
        trees = ramped_half_and_half(rng, self.population_size, inputs, depth, self.max_nodes)
        children, graft = np.zeros_like(trees), np.zeros(self.max_nodes, np.int64)
        champions, best_fitness, capped = [], [], 0
        for generation in range(self.generations + 1):
            sizes = _sizes(trees)
            fitness = mean_errors(evaluate(trees, X), y) + self.parsimony * sizes
            best = fitness.argmin()
            champions.append(trees[best].copy())
            best_fitness.append(fitness[best])
            if generation < self.generations:
                children[0] = trees[best]
                capped += _breed(rng, trees, sizes, fitness, rate, self.tournament_size, inputs, depth, graft, children)
                trees, children = children, trees
        self.champions_, self.fitness_ = np.array(champions), np.array(best_fitness)
        self.nodes_ = int(sizes[best])
        self.cap_share_ = capped / max(self.generations * (self.population_size - 1), 1)
        rule = Formula(champions[-1][: self.nodes_])
        self.formula_ = formula(rule.tree, list(getattr(self, "feature_names_in_", [f"x{at}" for at in range(inputs)])))
        return rule

    def _stages(self, X: Floats) -> Floats:
        return evaluate(self.champions_, X)


@dataclass(frozen=True, eq=False)
class Formula(Rule):
    tree: Annotated[Ints, "nodes"]

    def predict(self, X: Floats) -> Floats:
        return np.asarray(evaluate(self.tree[None], X)[0])

    def is_sound(self, inputs: int) -> bool:
        return are_trees(self.tree[None], inputs)


@compiled
def _sizes(trees: Ints) -> Ints:
    sizes = np.empty(len(trees), np.int64)
    for at in range(len(trees)):
        sizes[at] = subtree_end(trees[at], 0)
    return sizes


@compiled
def _cut(rng: Generator, tree: Ints, size: int) -> tuple[int, int]:
    """The start and end of a random subtree."""
    at_operator = size > 1 and rng.random() < _AT_AN_OPERATOR
    start = pick(rng, size)
    while (tree[start] < 0) != at_operator:
        start = pick(rng, size)
    return start, subtree_end(tree, start)


@compiled
def _copy(source: Ints, target: Ints) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@compiled
def _breed(
    rng: Generator,
    trees: Ints,
    sizes: Ints,
    fitness: Floats,
    crossover_rate: float,
    tournament_size: int,
    inputs: int,
    depth: int,
    graft: Ints,
    children: Ints,
) -> int:
    """Write every child but the first, and count those that met the cap."""
    capped = 0
    for at in range(1, len(children)):
        chosen = tournament(rng, fitness, tournament_size)
        parent, child = trees[chosen, : sizes[chosen]], children[at]
        start, end = _cut(rng, parent, len(parent))
        if rng.random() < crossover_rate:
            donor = tournament(rng, fitness, tournament_size)
            low, high = _cut(rng, trees[donor], sizes[donor])
            branch = trees[donor, low:high]
        else:
            grow(rng, graft, inputs, depth, False)
            branch = graft[: subtree_end(graft, 0)]
        if len(parent) - (end - start) + len(branch) > len(child):
            capped += 1
            _copy(parent, child)
        else:
            _copy(parent[:start], child)
            _copy(branch, child[start:])
            _copy(parent[end:], child[start + len(branch) :])
    return capped
