"""Both kinds of genetic programming, against their expressions written out and evaluated by Python itself."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chilefire.area import GPRegressor, GSGPRegressor
from chilefire.area.evolution import mean_errors
from chilefire.area.expressions import are_trees, evaluate, formula, ramped_half_and_half, subtree_end
from chilefire.area.gsgp import CROSSOVER, MUTATION

NAMES = ["a", "b", "c"]
seeds = st.integers(0, 10_000)


class Protected(float):
    """A float for which x / 0 is 1."""

    def __add__(self, other):
        return Protected(float(self) + other)

    def __sub__(self, other):
        return Protected(float(self) - other)

    def __mul__(self, other):
        return Protected(float(self) * other)

    def __truediv__(self, other):
        return Protected(float(self) / other if other else 1)


def by_python(expression, X):
    code = compile(expression, "expression", "eval")
    scope = {"sigmoid": lambda x: 1 / (1 + math.exp(min(-x, 700)))}
    return np.array([eval(code, scope | dict(zip(NAMES, map(Protected, row), strict=True))) for row in X])


def rows(seed, count):
    return np.random.default_rng(seed).integers(-6, 7, (count, 3)) / 2  # with zeros, to divide by


def expanded(ancestry, generation, at):
    if generation == 0:
        return f"({formula(ancestry.founders[at], NAMES)})"
    kind, parent, second, tree = ancestry.births[generation - 1, at]
    first, random = expanded(ancestry, generation - 1, parent), f"sigmoid({formula(ancestry.pool[tree], NAMES)})"
    if kind == CROSSOVER:
        return f"({first} * {random} + (1 - {random}) * {expanded(ancestry, generation - 1, second)})"
    if kind == MUTATION:
        return f"({first} + {ancestry.step} * (sigmoid({formula(ancestry.pool[second], NAMES)}) - {random}))"
    return first


@given(seeds)
def test_compiled_trees_equal_their_formulas(seed):
    trees, X = ramped_half_and_half(np.random.default_rng(seed), 10, 3, 6), rows(seed, 9)
    assert are_trees(trees, 3)
    np.testing.assert_array_equal(evaluate(trees, X), [by_python(formula(tree, NAMES), X) for tree in trees])


def test_rows_get_the_same_values_in_any_block():
    trees, X = ramped_half_and_half(np.random.default_rng(0), 10, 3, 6), rows(0, 1300)
    np.testing.assert_array_equal(evaluate(trees, X)[:, -7:], evaluate(trees, X[-7:]))


def test_half_of_the_first_trees_are_full_at_each_depth_from_two_to_six():
    trees = ramped_half_and_half(np.random.default_rng(0), 20, 12, 6)
    assert sorted(subtree_end(tree, 0) for tree in trees[::2]) == [7, 7, 15, 15, 31, 31, 63, 63, 127, 127]


@given(seeds, st.integers(0, 6))
def test_gsgp_predicts_new_rows_as_its_expanded_expression(seed, generations):
    X, new = rows(seed, 30), rows(seed + 1, 8)
    model = GSGPRegressor(12, generations, initial_depth=3, mutation_step=0.5, pool_size=30, random_state=seed)
    model.fit(X, X[:, 0] ** 2 - 4 * np.sin(X[:, 1]) - 5)
    expressions = [expanded(model.rule_, stage, best) for stage, best in enumerate(model.rule_.champions)]
    np.testing.assert_allclose(model.predict(new), by_python(expressions[-1], new), atol=1e-9)
    np.testing.assert_allclose(model.staged_predict(new), [by_python(text, new) for text in expressions], atol=1e-9)


@pytest.mark.parametrize("kind", [GSGPRegressor, GPRegressor])
def test_fitness_is_the_training_error_and_the_best_always_survives(kind):
    X = rows(0, 600)
    y = X[:, 0] * X[:, 1] + X[:, 2] ** 2 - 2 * X[:, 0] + np.sin(X[:, 2])
    model = kind(100, 60, random_state=0).fit(X, y)
    np.testing.assert_allclose(np.abs(model.staged_predict(X) - y).mean(axis=1), model.fitness_)
    assert (np.diff(model.fitness_) <= 0).all()
    assert model.fitness_[-1] < 0.9 * model.fitness_[0]


@pytest.mark.parametrize("kind", [GSGPRegressor, GPRegressor])
def test_the_seed_decides_the_result(kind):
    X = rows(0, 50)
    first, again, other = (kind(20, 10, random_state=seed).fit(X, np.sin(X[:, 0])).fitness_ for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_gsgp_uses_the_papers_operator_rates():
    kinds = GSGPRegressor(100, 100, random_state=0).fit(rows(0, 10), np.arange(10)).rule_.births[:, 1:, 0]
    assert [(kinds == CROSSOVER).mean(), (kinds == MUTATION).mean()] == pytest.approx([0.7, 0.3], abs=0.02)


def test_gp_finds_a_formula_and_prints_it_with_the_columns_names():
    X, new = pd.DataFrame(rows(0, 80), columns=NAMES), rows(1, 20)
    model = GPRegressor(300, 40, parsimony=0.01, random_state=0).fit(X, X["a"] * X["b"] - X["c"])
    np.testing.assert_allclose(by_python(model.formula_, new), new[:, 0] * new[:, 1] - new[:, 2])
    assert model.nodes_ == 5


def test_gp_counts_children_that_meet_the_cap_and_parsimony_keeps_them_under_it():
    X = rows(0, 60)
    free, frugal = (
        GPRegressor(50, 60, parsimony, initial_depth=3, max_nodes=40, random_state=0).fit(X, np.exp(X[:, 0]))
        for parsimony in (0.0, 1.0)
    )
    assert frugal.nodes_ < free.nodes_ <= 40
    assert frugal.cap_share_ < 0.01 < free.cap_share_ < 1


def test_individuals_that_overflow_rank_last():
    values = np.array([[0, 1, 2, 3, 9], [np.inf, 1, 2, 3, 4], [0, 1, 2, 3, np.nan]])
    assert mean_errors(values, np.arange(5.0)).tolist() == [1, np.inf, np.inf]
