"""What fitting leaves behind: a rule made of plain arrays, which predicts and can be saved without any code.

The field names of every rule are part of the saved format. An array's annotation names its dimensions, and
`saved` holds a loaded rule to them and to `is_sound`, since compiled code checks no bounds.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from chilefire.core.arrays import Floats, Ints

_FARTHEST = 1e6  # standard deviations


@dataclass(frozen=True, eq=False)
class Part:
    """Arrays and numbers that belong together in a saved model."""

    def is_sound(self, inputs: int) -> bool:
        """Whether the values are safe to use on rows of `inputs` columns, given that the shapes agree."""
        return True


@dataclass(frozen=True, eq=False)
class Rule(Part, ABC):
    @abstractmethod
    def predict(self, X: Floats) -> Floats:
        """A value for each row. It may be negative or not finite: see `settled`."""


@dataclass(frozen=True, eq=False)
class Scale(Part):
    """Standardises inputs by the training rows' mean and standard deviation."""

    centre: Annotated[Floats, "inputs"]
    spread: Annotated[Floats, "inputs"]

    @classmethod
    def of(cls, X: Floats) -> Self:
        size = np.maximum(np.abs(X).max(axis=0), np.finfo(float).tiny)  # or the square of 1e200 would overflow
        varies = X.min(axis=0) < X.max(axis=0)
        return cls((X / size).mean(axis=0) * size, np.where(varies, (X / size).std(axis=0) * size, np.maximum(size, 1)))

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip((X - self.centre) / self.spread, -_FARTHEST, _FARTHEST)

    def is_sound(self, inputs: int) -> bool:
        return bool((self.spread > 0).all())


def settled(values: Floats, fallback: float, floor: float) -> Floats:
    """A rule's values, with `fallback` where its arithmetic overflowed, and none below `floor`."""
    return np.maximum(np.where(np.isfinite(values), values, fallback), floor)


def within(values: Ints, low: int, high: int) -> bool:
    """Whether every value is from `low` up to, but not including, `high`."""
    return bool(((values >= low) & (values < high)).all())


def in_blocks(X: Floats, rows: int = 1024) -> list[Floats]:
    """Rows a block at a time, so that a table of rows by anything else stays small."""
    return [X[start : start + rows] for start in range(0, len(X), rows)]
