"""A sheet of cells, whatever held it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.words import Message

Position = int | np.integer

HEAD_ROWS = 3_000  # a longer sheet is one table, whose layout is worked out from this many rows


@dataclass(frozen=True, eq=False)
class Cells:
    """Cells as positions in their distinct values, so that each value is parsed once. A blank is "" (or NaN, where
    the labels are floats)."""

    codes: np.ndarray
    labels: np.ndarray

    @classmethod
    def of(cls, cells: np.ndarray) -> "Cells":
        codes, labels = pd.factorize(cells.ravel())
        return cls(codes.reshape(cells.shape), np.append(labels.astype(object), ""))  # a missing value has code -1

    @classmethod
    def side_by_side(cls, columns: Sequence["Cells"]) -> "Cells":
        if all(column.labels.dtype.kind == "f" for column in columns):
            labels = [column.labels for column in columns]
        else:
            labels = [np.where(pd.isna(column.labels), "", column.labels.astype(object)) for column in columns]
        starts = np.cumsum([0, *map(len, labels)])
        codes = [column.codes % len(column.labels) + start for column, start in zip(columns, starts, strict=False)]
        return cls(np.column_stack(codes), np.concatenate(labels))

    def __getitem__(self, rows: Any) -> "Cells":
        return Cells(self.codes[rows], self.labels)

    def map(self, function: Callable[[Any], Any], dtype: Any = object) -> np.ndarray:
        return np.fromiter(map(function, self.labels), dtype, len(self.labels))[self.codes]

    def at(self, row: Position) -> Any:
        return self.labels[self.codes[row]]


class Want(Enum):
    """What a column of a long sheet is for, which lets its container take a short cut."""

    LABELS = "labels"
    DAYS = "days"
    NUMBERS = "numbers"


Fetch = Callable[[Mapping[int, Want], int], dict[int, Cells]]


@dataclass(eq=False)
class Grid:
    """`cells` holds text, numbers and dates, with "" for a blank.

    For a long sheet it holds only the first rows, and `fetch` gives whole columns from a row down.
    """

    file: str
    sheet: str
    cells: np.ndarray
    fetch: Fetch | None = None
    separator: str = ""
    encoding: str = ""
    _fetched: dict[tuple[int, int], Cells] = field(default_factory=dict)

    def columns(self, wanted: Mapping[int, Want], top: int, bottom: int | None) -> dict[int, Cells]:
        """Columns from row `top` to before `bottom`, or to the sheet's end."""
        if self.fetch is None or bottom is not None:
            return {column: Cells.of(self.cells[top:bottom, column]) for column in wanted}
        if missing := {column: want for column, want in wanted.items() if (column, top) not in self._fetched}:
            self._fetched |= {(column, top): cells for column, cells in self.fetch(missing, top).items()}
        return {column: self._fetched[column, top] for column in wanted}

    def rectangle(self, columns: Sequence[int], top: int, bottom: int | None) -> Cells:
        if self.fetch is None or bottom is not None:
            return Cells.of(self.cells[top:bottom, list(columns)])
        return Cells.side_by_side(list(self.columns(dict.fromkeys(columns, Want.NUMBERS), top, None).values()))

    @property
    def place(self) -> Message:
        if self.sheet:
            return Message("read.in_sheet", file=self.file, sheet=self.sheet)
        return Message("read.in_file", file=self.file)

    def where(self, row: Position, column: Position) -> Message:
        key = "read.in_line" if self.separator else "read.in_cell"
        return Message(key, place=self.place, cell=cell_name(row, column), line=int(row) + 1)


def grid_of_rows(file: str, sheet: str, rows: Sequence[Sequence[Any]], **about: Any) -> Grid:
    cells = np.full((len(rows), max(map(len, rows), default=0)), "", dtype=object)
    for at, row in enumerate(rows):
        cells[at, : len(row)] = row
    if len(cells) <= HEAD_ROWS or "fetch" in about:
        return Grid(file, sheet, cells, **about)

    def fetch(wanted: Mapping[int, Want], top: int) -> dict[int, Cells]:
        return {column: Cells.of(cells[top:, column]) for column in wanted}

    return Grid(file, sheet, cells[:HEAD_ROWS], fetch, **about)


def column_letter(column: int) -> str:
    """
    >>> column_letter(0), column_letter(27)
    ('A', 'AB')
    """
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def cell_name(row: Position, column: Position) -> str:
    return f"{column_letter(int(column))}{row + 1}"
