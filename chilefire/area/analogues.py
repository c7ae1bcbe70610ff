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
        kept = kept[np.argsort(levels[kept], kind="stable")]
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
        likeness = _likeness(_distances(X, self.neighbours))
        levels, firsts = np.unique(self.neighbour_levels, return_index=True)
        weights[:, levels] += np.add.reduceat(likeness, firsts, axis=1)
        return weights

    def is_sound(self, inputs: int) -> bool:
        return (
            super().is_sound(inputs)
            and all(within(levels, 0, len(self.sizes)) for levels in (self.members, self.neighbour_levels))
            and within(self.leaf_sizes, 0, len(self.members) + 1)
            and self.leaf_sizes.sum() == len(self.members)
            and bool((self.leaf_sizes[self.trees.column == LEAF] > 0).all())
            and bool((np.diff(self.neighbour_levels) >= 0).all())
            and np.abs(self.neighbours).max() <= 1e6
        )


def _coarsened(y: Floats) -> Floats:
    return y if len(np.unique(y)) <= _MOST_SIZES else np.array([float(f"{size:.3g}") for size in y])


def _distances(X: Floats, others: Floats) -> Floats:
    """Squared differences over the inputs that a row of `X` knows, divided by the count of all inputs."""
    known = ~np.isnan(X)
    X = np.where(known, X, 0)
    squares = (X**2).sum(axis=1, keepdims=True) - 2 * X @ others.T + known @ (others**2).T
    return np.asarray(np.maximum(squares, 0) / X.shape[1])


def _likeness(distances: Floats) -> Floats:
    """Each row's weights, which add up to 1: the mean over the rates, each twice the last, of exp(-rate x distance)."""
    kernel = np.exp(-np.minimum(_SLOWEST_RATE * distances, 40))  # floored here and below: underflow is slow
    total = np.zeros_like(kernel)
    for _ in range(_RATES):
        weights = kernel + _PRIOR / kernel.shape[1]
        weights /= weights.sum(axis=1, keepdims=True)
        total += weights
        kernel = np.maximum(kernel * kernel, 1e-100)
    return total / _RATES
