"""One table on a sheet: its titles, header and body, and the kind of each cell."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from chilefire.core.words import Message
from chilefire.read.sheets.grid import Cells, Grid, Position, Want, cell_name, column_letter

EMPTY, DASH, TEXT, TIME, YEAR, NUMBER = range(6)


@dataclass(eq=False)
class Block:
    """One table. Its body is rows `top` to before `bottom`, which is None if it runs on past a long sheet's head.

    Attributes:
        header: Rows of text for each column, as they stand, with merged cells not yet spread.
        titles: Lines above the header, the nearest first.
        sheet_titles: Those of the sheet's first table, which may speak for the others.
    """

    grid: Grid
    kinds: np.ndarray
    columns: list[int]
    top: int
    bottom: int | None
    header: dict[int, list[str]]
    titles: list[str]
    first_row: int
    footnotes: list[str] = field(default_factory=list)
    sheet_titles: list[str] = field(default_factory=list)

    def name(self, column: int) -> str:
        return next((text for text in reversed(self.header[column]) if text), "")

    def label(self, column: int) -> str:
        return f"{column_letter(column)} “{self.name(column)[:50]}”" if self.name(column) else column_letter(column)

    def sample(self, column: int, most: int = 400) -> list[object]:
        """The first cells that are not blank."""
        body = slice(self.top, self.bottom)
        return list(self.grid.cells[body, column][self.kinds[body, column] >= TEXT][:most])

    def read(self, wanted: dict[int, Want]) -> dict[int, Cells]:
        return self.grid.columns(wanted, self.top, self.bottom)

    def cells(self, column: int) -> Cells:
        return self.read({column: Want.LABELS})[column]

    def where(self, row: Position, column: int) -> Message:
        return self.grid.where(self.top + row, column)

    def extent(self, rows: int | None = None) -> str:
        bottom = self.bottom if rows is None else self.top + rows
        end = cell_name(bottom - 1, self.columns[-1]) if bottom else column_letter(self.columns[-1])
        return f"{cell_name(self.first_row, self.columns[0])}:{end}"

    @cached_property
    def counts(self) -> np.ndarray:
        """For each kind of cell, how many of them each column of the sheet has in the body."""
        body = self.kinds[self.top : self.bottom]
        return np.array([(body == kind).sum(axis=0) for kind in range(NUMBER + 1)])
