"""The default model: a fire's size is distributed as the sizes of past fires like it."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from scipy.stats import rankdata
from sklearn.ensemble import ExtraTreesRegressor

from chilefire.area.distribution import Distribution, DistributionRegressor
from chilefire.area.forest import LEAF, Trees
from chilefire.area.rule import Rule, Scale, within
from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

_NEIGHBOURS = 2000  # the most fires that distance is measured to, which keeps time linear in the rows
_MOST_SIZES = 2000  # past this many distinct sizes, they are kept to three significant digits
_SLOWEST_RATE, _RATES = 2.0, 5
_PRIOR = 2.0  # all past fires together weigh as much as this many identical ones, so that no size is ruled out
_TAIL = 0.005  # inputs are held within these quantiles, or one mistyped value would set a column's scale


class AnalogueRegressor(DistributionRegressor):
    """Quantiles of the size, and the chance of passing a given size, from past fires weighted by likeness.

    Half the weight comes from sharing leaves in a forest of extremely randomised trees, as in a quantile regression
    forest (Meinshausen, 2006). The other half falls off with the distance between standardised inputs, averaged
    over five rates, since a few hundred fires are too few to choose one.

    Only the order of the sizes is used, so their unit and their skew do not matter. `predict` gives the median.
    An input that is NaN in a row to predict is left out of its likeness.
    """

    def __init__(self, trees: int = 100, *, random_state: Any = None) -> None:
        self.trees = trees
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        self._require(trees=(1, 10_000))
        seed = self._seed()
        X = np.where(np.isnan(X).all(axis=0), 0, X)
        low, middle, high = np.nanquantile(X, [_TAIL, 0.5, 1 - _TAIL], axis=0, method="nearest")
        X = np.clip(np.where(np.isnan(X), middle, X), low, high)
        scale = Scale.of(X)
        X = scale(X)
        sizes, levels = np.unique(_coarsened(y), return_inverse=True)
        leaf = max(5, round(len(y) ** 0.25))
        forest = ExtraTreesRegressor(self.trees, min_samples_leaf=leaf, max_features=1 / 3, random_state=seed)
        trees = Trees.of(forest.fit(X, rankdata(y)))
        leaves = (forest.apply(X) + trees.roots).T.ravel()
        members = levels[np.argsort(leaves, kind="stable") % len(y)]
        leaf_sizes = np.bincount(leaves, minlength=len(trees.column))
        kept = np.random.default_rng(seed).permutation(len(y))[:_NEIGHBOURS]
        return Analogues(sizes, low, high, scale, trees, leaf_sizes, members, X[kept], levels[kept])


@dataclass(frozen=True, eq=False)
class Analogues(Distribution):
    """A level is a position in `sizes`. `members` lists each leaf's fires by level, leaf after leaf."""

    low: Annotated[Floats, "inputs"]
    high: Annotated[Floats, "inputs"]
    scale: Scale
    trees: Trees
    leaf_sizes: Annotated[Ints, "nodes"]
    members: Annotated[Ints, "members"]
    neighbours: Annotated[Floats, "neighbours inputs"]
    neighbour_levels: Annotated[Ints, "neighbours"]

    def weights(self, X: Floats) -> Floats:
        X = self.scale(np.clip(X, self.low, self.high))
        starts = self.leaf_sizes.cumsum() - self.leaf_sizes
        weights = self.trees.reach(X, self.leaf_sizes, starts, self.members, len(self.sizes))
        exponents = _distances(X, self.neighbours)
        exponents *= -_SLOWEST_RATE
        _add_likeness(np.exp(exponents.clip(-40, 0, out=exponents), out=exponents), self.neighbour_levels, weights)
        return weights

    def is_sound(self, inputs: int) -> bool:
        return (
            super().is_sound(inputs)
            and all(within(levels, 0, len(self.sizes)) for levels in (self.members, self.neighbour_levels))
            and within(self.leaf_sizes, 0, len(self.members) + 1)
            and self.leaf_sizes.sum() == len(self.members)
            and bool((self.leaf_sizes[self.trees.column == LEAF] > 0).all())
            and np.abs(self.neighbours).max() <= 1e6
        )


def _coarsened(y: Floats) -> Floats:
    return y if len(np.unique(y)) <= _MOST_SIZES else np.array([float(f"{size:.3g}") for size in y])


def _distances(X: Floats, others: Floats) -> Floats:
    """Squared differences over the inputs that a row of `X` knows, divided by the count of all inputs."""
    known = ~np.isnan(X)
    X = np.where(known, X, 0)
    ours = np.column_stack([(X**2).sum(axis=1), -2 * X, known]) / X.shape[1]
    return np.asarray(ours @ np.column_stack([np.ones(len(others)), others, others**2]).T)  # x^2 - 2xy + y^2


@compiled
def _add_likeness(kernels: Floats, levels: Ints, weights: Floats) -> None:
    """Add a total of 1 to each row: the mean, over rates that double, of the shares of exp(-rate x distance).

    `kernels` comes at the slowest rate, and is squared in place.
    """
    count = len(levels)
    likeness = np.empty(count)
    for row in range(len(kernels)):
        kernel = kernels[row]
        for at in range(count):
            likeness[at] = 0
        for _ in range(_RATES):
            total = _PRIOR
            for at in range(count):
                total += kernel[at]
            share = 1 / (total * _RATES)
            for at in range(count):
                likeness[at] += (kernel[at] + _PRIOR / count) * share
                kernel[at] = max(kernel[at] * kernel[at], 1e-100)  # underflow is slow
        for at in range(count):
            weights[row, levels[at]] += likeness[at]
