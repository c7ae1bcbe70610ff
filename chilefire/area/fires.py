"""A table of fires, ready to learn from: which column is the size, and which are the inputs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from chilefire.area.cells import NUMBER, file_of, is_unknown, kind_of, values_of
from chilefire.area.download import fetch
from chilefire.area.roles import AFTERWARDS, SIZE, known_at_start, role_of
from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.limits import LARGEST_VALUE
from chilefire.read.table import column_named, read_table
from chilefire.read.text import fold

FEWEST_FIRES, MOST_FIRES, MOST_FEATURES = 10, 500_000, 200
_TOTALS = {"total", "totals", "totales", "grand total", "total general", "sum", "suma"}


@dataclass(frozen=True, eq=False)
class Fires:
    """`chosen` says that the user named the features, so that no model may drop any."""

    target: str
    sizes: Floats
    columns: dict[str, np.ndarray]
    kinds: dict[str, str]
    chosen: bool = False
    notes: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.sizes)

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, sizes=self.sizes[rows], columns={name: at[rows] for name, at in self.columns.items()})


def table_of(data: Any, sheet: str | None = None, decimal: str | None = None) -> pd.DataFrame:
    table = read_table(data, sheet=sheet, decimal=decimal)
    table.columns = table.columns.map(str)
    if table.columns.has_duplicates:
        raise ChilefireError("area.twin_columns", names=list(table.columns[table.columns.duplicated()]))
    ends_in_total = len(table) > 1 and any(fold(cell) in _TOTALS for cell in table.iloc[-1].dropna().iloc[:1])
    return table.iloc[:-1] if ends_in_total else table


def read_fires(
    data: Any = None,
    target: str | None = None,
    features: str | Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Fires:
    """Fires from a file or a DataFrame or, with neither, the Montesinho fires."""
    table, notes = fetch() if data is None else (table_of(data, sheet, decimal), [])
    file = file_of(table)
    if len(table) > MOST_FIRES:
        raise ChilefireError("area.too_many_fires", file=file, count=len(table), limit=MOST_FIRES)
    target = column_named(table, target) if target else _usual_target(table)
    sizes = values_of(table, target, NUMBER)
    if (senseless := (sizes < 0) | (sizes > LARGEST_VALUE)).any():
        row = senseless.argmax()
        raise ChilefireError("area.bad_size", file=file, column=target, row=row + 1, given=sizes[row])
    names = _named_features(table, features, target, notes) if features else _usual_features(table, target, notes)
    kinds = {name: kind_of(table, name) for name in names}
    columns = {name: values_of(table, name, kind) for name, kind in kinds.items()}
    unknown = np.column_stack([is_unknown(values) for values in columns.values()])
    if unknown.all(axis=0).any():
        raise ChilefireError("area.empty_feature", file=file, column=names[unknown.all(axis=0).argmax()])
    usable = ~np.isnan(sizes) & ~unknown.all(axis=1)  # an unlabelled total has a size and no inputs
    if usable.sum() < FEWEST_FIRES:
        raise ChilefireError("area.too_few_fires", file=file, given=usable.sum(), needed=FEWEST_FIRES)
    if not usable.all():
        notes.append(Message("area.rows_left_out", count=(~usable).sum()))
    if (gaps := unknown[usable]).any():
        gappy = [name for name, has_gaps in zip(names, gaps.any(axis=0), strict=True) if has_gaps]
        notes.append(Message("area.training_gaps", count=gaps.any(axis=1).sum(), names=gappy))
    return Fires(target, sizes, columns, kinds, bool(features), tuple(notes)).take(usable)


def _usual_target(table: pd.DataFrame) -> str:
    found = [name for name in table if role_of(name) == SIZE]
    if len(found) != 1:
        raise ChilefireError("area.which_target", file=file_of(table), choices=found or list(table.columns[:40]))
    return str(found[0])


def _usual_features(table: pd.DataFrame, target: str, notes: list[Message]) -> list[str]:
    others = [name for name in table if name != target]
    names = [name for name in others if known_at_start(name) and table[name].notna().any()]
    if not names:
        raise ChilefireError("area.which_features", file=file_of(table), choices=others[:40])
    if left_out := [name for name in others if name not in names]:
        notes.append(Message("area.columns_left_out", used=names, names=left_out[:40]))
    return names


def _named_features(table: pd.DataFrame, given: str | Sequence[str], target: str, notes: list[Message]) -> list[str]:
    """Each item is a column's name, or several with commas between."""
    items = [given] if isinstance(given, str) else list(map(str, given))
    parts = [part.strip() for item in items for part in ([item] if item in table else item.split(","))]
    names = list(dict.fromkeys(column_named(table, part) for part in parts if part))
    if not 0 < len(names) <= MOST_FEATURES:
        raise ChilefireError("area.bad_count", name="features", given=len(names), low=1, high=MOST_FEATURES)
    if target in names:
        raise ChilefireError("area.target_is_feature", column=target)
    if late := [name for name in names if role_of(name) in (AFTERWARDS, SIZE)]:
        notes.append(Message("area.known_afterwards", names=late))
    return names
