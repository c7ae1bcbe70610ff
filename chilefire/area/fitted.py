"""A model fitted to a table of fires: what `area fit` saves and `area predict` applies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from chilefire.area.cells import CATEGORY
from chilefire.area.distribution import Distribution, Unconditional
from chilefire.area.expressions import formula
from chilefire.area.features import Feature, input_matrix
from chilefire.area.gp import Formula
from chilefire.area.prediction import Prediction, predict
from chilefire.area.rule import Part, Rule, settled
from chilefire.core.arrays import Floats
from chilefire.core.result import Result
from chilefire.core.words import Message


@dataclass(frozen=True, eq=False, repr=False)
class AreaModel(Result, Part):
    """`usual` is the distribution of the training fires' sizes. No prediction is below 0 or above `ceiling`."""

    topic = "area_model"
    name: str
    target: str
    features: tuple[Feature, ...]
    rule: Rule
    usual: Unconditional
    ceiling: float
    rows_used: int
    converged: bool
    cap_share: float
    in_sample_error: float = np.nan
    notes: tuple[Message, ...] = field(default=(), metadata={"saved": False})

    def predict(
        self,
        data: Any,
        *,
        level: float = 90,
        exceed: Sequence[float] = (),
        keep: Sequence[str] = (),
        sheet: str | None = None,
        decimal: str | None = None,
    ) -> Prediction:
        """Sizes for a file or a DataFrame with a row for each fire, or for a dict of what is known of one fire.

        A model that gives a distribution adds a `level`% range and the chance of passing each size in `exceed`.
        `keep` names columns to carry over to the result.
        """
        return predict(self, data, level, exceed, keep, sheet, decimal)

    def inputs(self, columns: Mapping[str, np.ndarray]) -> Floats:
        return input_matrix(self.features, columns, fill=not isinstance(self.rule, Distribution))

    def sizes_of(self, X: Floats) -> Floats:
        return self.bounded(self.rule.predict(X))

    def bounded(self, values: Floats) -> Floats:
        return np.minimum(settled(values, self.usual.median, 0.0), self.ceiling)

    @property
    def labels(self) -> list[str]:
        return [label for feature in self.features for label in feature.labels]

    @property
    def formula(self) -> str | None:
        """Standard GP's formula, in which `x / 0` is 1."""
        return formula(self.rule.tree, self.labels) if isinstance(self.rule, Formula) else None

    @property
    def fires(self) -> int:
        return int(self.usual.counts.sum())

    @property
    def constant_error(self) -> float:
        return float(np.average(np.abs(self.usual.sizes - self.usual.median), weights=self.usual.counts))

    def to_frame(self) -> pd.DataFrame:
        def row(feature: Feature) -> list[Any]:
            if feature.kind == CATEGORY:
                return [feature.name, feature.kind, np.nan, np.nan, np.nan, len(feature.categories)]
            return [feature.name, feature.kind, feature.low, feature.typical, feature.high, np.nan]

        frame = pd.DataFrame(
            map(row, self.features), columns=["feature", "kind", "low", "median", "high", "categories"]
        )
        errors = {"in_sample_mae": self.in_sample_error, "constant_in_sample_mae": self.constant_error}
        return frame.assign(model=self.name, target=self.target, fires=self.fires, **errors)

    def remarks(self) -> tuple[Message, ...]:
        notes = list(self.notes)
        if not self.converged:
            notes.append(Message("area.model_not_converged", model=self.name))
        if self.rows_used < self.fires:
            notes.append(Message("area.subsampled", model=self.name, rows=self.rows_used))
        return tuple(notes)

    def is_sound(self, inputs: int) -> bool:
        names = {feature.name for feature in self.features}
        return 0 < len(names) == len(self.features) and self.ceiling >= 0 and self.usual.sizes[0] >= 0
