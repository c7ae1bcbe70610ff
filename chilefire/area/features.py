"""How a column becomes a model's inputs. All of it is learned from the training rows alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from chilefire.area.cells import CATEGORY, KINDS, is_unknown
from chilefire.area.rule import Part
from chilefire.core.arrays import Floats

MOST_CATEGORIES = 30  # that get an input of their own; rarer ones are told from these, but not from each other


@dataclass(frozen=True, eq=False)
class Feature(Part):
    """`typical`, `low` and `high` are the training median and extremes. `categories` are in order of frequency."""

    name: str
    kind: str
    typical: float = 0.0
    low: float = 0.0
    high: float = 0.0
    categories: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, kind: str, values: np.ndarray) -> Self:
        known = values[~is_unknown(values)]
        if kind == CATEGORY:
            counts = pd.Series(known).value_counts().sort_index().sort_values(ascending=False, kind="stable")
            return cls(name, kind, categories=tuple(counts.index))
        if not len(known):
            return cls(name, kind)
        return cls(name, kind, float(np.median(known)), float(known.min()), float(known.max()))

    @property
    def labels(self) -> list[str]:
        """A name for each of its inputs."""
        shown = self.categories[:MOST_CATEGORIES] or ("",)
        return [f"{self.name}={category}" for category in shown] if self.kind == CATEGORY else [self.name]

    def inputs(self, values: np.ndarray, *, fill: bool) -> Floats:
        """Rows x inputs. An empty cell or an unseen category is NaN or, with `fill`, the typical value."""
        inputs = values[:, None]
        if self.kind == CATEGORY:
            codes = pd.Index(self.categories, dtype=object).get_indexer(values)[:, None]
            inputs = np.where(codes < 0, np.nan, codes == np.arange(len(self.labels)))
        return np.where(np.isnan(inputs), self.typical, inputs) if fill else inputs

    def is_sound(self, inputs: int) -> bool:
        return self.kind in KINDS and len(set(self.categories)) == len(self.categories)


def input_matrix(features: Sequence[Feature], columns: Mapping[str, np.ndarray], *, fill: bool) -> Floats:
    return np.hstack([feature.inputs(columns[feature.name], fill=fill) for feature in features])
