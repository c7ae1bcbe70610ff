"""Applying a fitted model to new fires."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from chilefire.area.cells import CATEGORY, NUMBER, file_of, is_unknown, values_of
from chilefire.area.distribution import Distribution, limits_for
from chilefire.area.features import Feature
from chilefire.area.fires import table_of
from chilefire.area.roles import role_of
from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.read.numbers import is_blank
from chilefire.read.table import column_named
from chilefire.read.text import name_key

if TYPE_CHECKING:
    from chilefire.area.fitted import AreaModel


@dataclass(frozen=True, eq=False, repr=False)
class Prediction(Result):
    """A row for each fire. `ranges` (lower, upper) and `chances` (one for each limit) come only with a distribution."""

    topic = "area_model"
    model: AreaModel
    sizes: Floats
    level: float
    ranges: Floats | None
    limits: tuple[float, ...]
    chances: Floats
    kept: pd.DataFrame
    notes: tuple[Message, ...]

    @property
    def usual(self) -> list[float]:
        """The median, range and chances of the training fires, whatever their inputs."""
        quantiles, chances = self.model.usual.describe(np.empty((1, 0)), _probabilities(self.level), self.limits)
        return [*quantiles[0], *chances[0]]

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame({"row": np.arange(1, len(self.sizes) + 1), "model": self.model.name})
        frame["predicted"] = self.sizes
        frame[["lower", "upper"]] = np.nan if self.ranges is None else self.ranges
        for limit, chances in zip(self.limits, self.chances.T, strict=True):
            frame[f"chance_over_{limit:.12g}"] = chances
        return frame.join(self.kept.rename(columns=lambda name: f"{name}_input" if name in frame else name))


def predict(
    model: AreaModel,
    data: Any,
    level: float,
    exceed: Sequence[float],
    keep: Sequence[str],
    sheet: str | None,
    decimal: str | None,
) -> Prediction:
    if not 1 <= level <= 99.9:
        raise ChilefireError("core.bad_level", given=level)
    if len(exceed) and not isinstance(model.rule, Distribution):
        raise ChilefireError("area.no_distribution", model=model.name)
    notes = [note for note in model.remarks() if note not in model.notes]
    one_fire = isinstance(data, Mapping | pd.Series)
    table = _one_fire(model, dict(data), notes) if one_fire else table_of(data, sheet, decimal)
    if table.empty:
        raise ChilefireError("area.too_few_fires", file=file_of(table), given=0, needed=1)
    columns = _columns(model.features, table)
    notes += _cautions(model, columns)
    X, kept = model.inputs(columns), table[[column_named(table, name) for name in dict.fromkeys(keep)]]
    ranges, limits, chances = None, tuple[float, ...](), np.empty((len(X), 0))
    if isinstance(model.rule, Distribution):
        limits = limits_for(model.usual, exceed)
        quantiles, chances = model.rule.describe(X, _probabilities(level), limits)
        sizes, ranges = quantiles[:, 0], quantiles[:, 1:]
    else:
        values = model.rule.predict(X)
        sizes = model.bounded(values)
        if wild := int((~np.isfinite(values) | (values > model.ceiling)).sum()):
            notes.append(Message("area.held_to_ceiling", count=wild, ceiling=model.ceiling))
    return Prediction(model, sizes, level, ranges, limits, chances, kept.reset_index(drop=True), tuple(notes))


def _probabilities(level: float) -> list[float]:
    return [0.5, (100 - level) / 200, (100 + level) / 200]


def _one_fire(model: AreaModel, given: dict[str, Any], notes: list[Message]) -> pd.DataFrame:
    """A value goes to the feature of its name or, for a name such as `temp`, to the one feature in that role."""
    names = [feature.name for feature in model.features]
    row: dict[str, Any] = {}
    unused = []
    for key, value in given.items():
        role = role_of(key)
        found = [name for name in names if name == key] or [name for name in names if name_key(name) == name_key(key)]
        found = found or [name for name in names if role not in (None, "other") and role_of(name) == role]
        if len(found) == 1 and found[0] in row:
            raise ChilefireError("area.given_twice", name=found[0])
        if len(found) == 1:
            row[found[0]] = value
        elif role and not found:
            unused.append(key)
        else:
            raise ChilefireError("area.no_such_feature", given=key, choices=found or names)
    if all(value is None or is_blank(str(value)) for value in row.values()):
        raise ChilefireError("area.nothing_given", choices=names)
    if unused:
        notes.append(Message("area.not_used", names=unused))
    table = pd.DataFrame([{feature.name: _cell(feature, row.get(feature.name)) for feature in model.features}])
    table.attrs["file"] = str(Message("area.the_fire_given"))
    return table


def _cell(feature: Feature, value: Any) -> Any:
    """A number given as text is read as an option's is, with a decimal point: alone, it cannot show its own mark."""
    if value is None or is_blank(str(value)):
        return np.nan
    try:
        return float(value) if feature.kind == NUMBER else value
    except (TypeError, ValueError):
        raise ChilefireError("area.not_a_number", name=feature.name, text=value) from None


def _columns(features: Sequence[Feature], table: pd.DataFrame) -> dict[str, np.ndarray]:
    present = set(map(name_key, table))
    if missing := [feature.name for feature in features if name_key(feature.name) not in present]:
        raise ChilefireError("area.missing_columns", file=file_of(table), names=missing)
    return {feature.name: values_of(table, column_named(table, feature.name), feature.kind) for feature in features}


def _cautions(model: AreaModel, columns: dict[str, np.ndarray]) -> list[Message]:
    notes, gappy = [], []
    for feature in model.features:
        values = columns[feature.name]
        known = values[~is_unknown(values)]
        if len(known) < len(values):
            gappy.append(feature.name)
        if feature.kind == CATEGORY and (unseen := sorted(set(known) - set(feature.categories))):
            notes.append(Message("area.unseen_categories", column=feature.name, names=unseen[:10]))
        if feature.kind == NUMBER and (outside := int(((known < feature.low) | (known > feature.high)).sum())):
            seen = {"low": feature.low, "high": feature.high}
            notes.append(Message("area.outside_range", count=outside, column=feature.name, **seen))
    if gappy and isinstance(model.rule, Distribution):
        notes.append(Message("area.gaps_left_out", names=gappy))
    elif gappy:
        notes.append(Message("area.gaps_filled", names=gappy))
    return notes
