"""A scikit-learn forest as plain arrays."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np

from chilefire.area.rule import Part, Rule, Scale, within
from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

LEAF = -1


@dataclass(frozen=True, eq=False)
class Trees(Part):
    """Every tree's nodes, end to end. A row goes left where its `column` is at most the `threshold`."""

    roots: Annotated[Ints, "trees"]
    column: Annotated[Ints, "nodes"]
    threshold: Annotated[Floats, "nodes"]
    left: Annotated[Ints, "nodes"]
    right: Annotated[Ints, "nodes"]

    @classmethod
    def of(cls, forest: Any) -> Self:
        trees = [estimator.tree_ for estimator in forest.estimators_]
        counts = np.array([tree.node_count for tree in trees], np.int64)
        roots = counts.cumsum() - counts
        column, threshold, left, right = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("feature", "threshold", "children_left", "children_right")
        )
        splits, root = left >= 0, np.repeat(roots, counts)
        children = (np.where(splits, child + root, 0) for child in (left, right))
        return cls(roots, np.where(splits, column, LEAF).astype(np.int64), np.where(splits, threshold, 0), *children)

    def reach(self, X: Floats, sizes: Ints, starts: Ints, members: Ints, levels: int) -> Floats:
        """For each row, each level's share of the members in its leaves, averaged over the trees.

        A leaf's members are `members[start : start + size]`. An unknown input leads down both branches.
        """
        out = np.zeros((len(X), levels))
        scratch = np.empty((2, len(self.column)), np.int64)
        _tally(self._arrays, _as_fitted(X), sizes, starts, members, scratch[0], scratch[1], out)
        return out / len(self.roots)

    def average(self, X: Floats, values: Floats) -> Floats:
        out = np.zeros(len(X))
        _add_leaves(self._arrays, _as_fitted(X), values, out)
        return out / len(self.roots)

    @property
    def _arrays(self) -> tuple[Any, ...]:
        return self.roots, self.column, self.threshold, self.left, self.right

    def is_sound(self, inputs: int) -> bool:
        """Each node is a root or has one parent, so that no walk can loop."""
        splits = self.column != LEAF
        reached = np.sort(np.concatenate([self.roots, self.left[splits], self.right[splits]]))
        return within(self.column, LEAF, inputs) and np.array_equal(reached, np.arange(len(self.column)))


@dataclass(frozen=True, eq=False)
class Forest(Rule):
    """The mean, over the trees, of the value of a row's leaf."""

    scale: Scale
    trees: Trees
    values: Annotated[Floats, "nodes"]

    def predict(self, X: Floats) -> Floats:
        return self.trees.average(self.scale(X), self.values)


def _as_fitted(X: Floats) -> Any:
    """scikit-learn's trees compare inputs in single precision."""
    return np.array(X, np.float32, order="C")


@compiled
def _add_leaves(trees: tuple[Any, ...], X: Floats, values: Floats, out: Floats) -> None:
    roots, column, threshold, left, right = trees
    for root in roots:
        for row in range(len(X)):
            node = root
            while column[node] != LEAF:
                node = left[node] if X[row, column[node]] <= threshold[node] else right[node]
            out[row] += values[node]


@compiled
def _tally(
    trees: tuple[Any, ...], X: Floats, sizes: Ints, starts: Ints, members: Ints, stack: Ints, leaves: Ints, out: Floats
) -> None:
    roots, column, threshold, left, right = trees
    for root in roots:
        for row in range(len(X)):
            stack[0], waiting, found, total = root, 1, 0, 0
            while waiting:
                waiting -= 1
                node = stack[waiting]
                if column[node] == LEAF:
                    leaves[found] = node
                    found += 1
                    total += sizes[node]
                    continue
                value = X[row, column[node]]
                if not value > threshold[node]:  # both tests hold for NaN
                    stack[waiting] = left[node]
                    waiting += 1
                if not value <= threshold[node]:
                    stack[waiting] = right[node]
                    waiting += 1
            for leaf in leaves[:found]:
                for at in range(starts[leaf], starts[leaf] + sizes[leaf]):
                    out[row, members[at]] += 1 / total
