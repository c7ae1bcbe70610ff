"""A DataFrame or a Series as a sheet."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.limits import MOST_ROWS
from chilefire.read.sheets.grid import HEAD_ROWS, Cells, Grid, Want, grid_of_rows


def frame_grid(name: str, given: pd.DataFrame | pd.Series) -> Grid:
    frame = given.to_frame(given.name or "value") if isinstance(given, pd.Series) else given
    if frame.empty:
        raise ChilefireError("read.empty", file=name)
    if len(frame) > MOST_ROWS:
        raise ChilefireError("read.too_many_rows", file=name, most=MOST_ROWS)
    index = frame.index
    counts_rows = index.name is None and index.dtype.kind == "i" and not 1800 <= index.min() <= index.max() <= 2200
    levels = [] if counts_rows else [index.get_level_values(level) for level in range(index.nlevels)]
    columns = [*levels, *(column for _, column in frame.items())]
    depth = frame.columns.nlevels
    header = [
        [*((level.name or "") if row == depth - 1 else "" for level in levels), *frame.columns.get_level_values(row)]
        for row in range(depth)
    ]
    if isinstance(frame.columns, pd.RangeIndex) and frame.columns.start == 0:
        header, depth = [], 0
    head = np.column_stack([_column_cells(column.array[:HEAD_ROWS]).map(lambda cell: cell) for column in columns])
    rows = [*([_as_cell(cell) for cell in row] for row in header), *head]

    def fetch(wanted: Mapping[int, Want], top: int) -> dict[int, Cells]:
        return {at: _column_cells(columns[at].array[top - depth :], want) for at, want in wanted.items()}

    return grid_of_rows(name, "", rows, fetch=fetch if len(frame) > HEAD_ROWS else None)


def _column_cells(column: Any, want: Want = Want.LABELS) -> Cells:
    if want is Want.NUMBERS and column.dtype.kind in "fiu":
        return Cells(np.arange(len(column)), column.to_numpy(dtype=float, na_value=np.nan))
    codes, labels = pd.factorize(
        pd.DatetimeIndex(column).tz_localize(None).normalize() if column.dtype.kind == "M" else column
    )
    labels = labels.tolist() if column.dtype.kind in "fiu" else map(_as_cell, labels)
    return Cells(codes, np.array([*labels, ""], dtype=object))


def _as_cell(value: Any) -> Any:
    if isinstance(value, str):
        return "" if value.startswith("Unnamed: ") else value
    if isinstance(value, pd.Period | tuple):
        return str(value)
    return "" if pd.isna(value) else value.item() if isinstance(value, np.number) else value
