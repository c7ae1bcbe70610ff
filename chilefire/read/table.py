"""Any one rectangular table as a DataFrame, for inputs that are not fire statistics."""

from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.numbers import decimal_mark, is_blank, is_number, parse_numbers
from chilefire.read.sheets.containers import name_of, open_grids
from chilefire.read.sheets.grid import Cells, Grid, Want, column_letter
from chilefire.read.text import cell_text, name_key


def read_table(file: Any, *, sheet: str | int | None = None, decimal: str | None = None) -> pd.DataFrame:
    """The table in a file, without its title, blank and footnote rows.

    A column whose cells are all numbers or blank is numeric, and any other is text. Take a column that must be
    numeric with `numeric_column`, which names the cell that kept it from being so.
    """
    if isinstance(file, pd.DataFrame):
        return file.copy()
    grids = open_grids(file, [] if sheet is None else [sheet])
    tables = [(grid, top) for grid in grids if (top := _header_row(grid)) is not None]
    if not tables:
        raise ChilefireError("read.no_table", file=name_of(file))
    if len(tables) > 1:
        raise ChilefireError("read.which_sheet", file=name_of(file), choices=[f"“{grid.sheet}”" for grid, _ in tables])
    return _frame(*tables[0], decimal_mark(decimal))


def column_named(table: pd.DataFrame, name: str) -> str:
    """The table's own spelling of a column given in any letter case, with or without accents."""
    found = name if name in table else {name_key(column): column for column in table.columns}.get(name_key(name))
    if found is None:
        file = table.attrs.get("file", "DataFrame")
        raise ChilefireError("read.no_column", place=file, given=name, choices=list(table.columns[:40]))
    return found


def numeric_column(table: pd.DataFrame, name: str) -> pd.Series:
    """A column as floats, NaN where blank, or an error that names the first cell that is not a number."""
    name = column_named(table, name)
    column = table[name]
    if column.dtype.kind in "fiub":
        return column.astype(float)
    if fault := table.attrs.get("faults", {}).get(name):
        raise ChilefireError(fault.key, **fault.values)
    grid = Grid(table.attrs.get("file", "DataFrame"), "", np.empty((0, 0)))
    cells, at = Cells.of(column.to_numpy(dtype=object)[:, None]), list(table.columns).index(name)
    values, _ = parse_numbers(cells, lambda row, _: grid.where(row + 1, at))
    return pd.Series(values[:, 0], table.index, name=name)


def mostly_numeric(table: pd.DataFrame) -> list[str]:
    """The numeric columns, and those that a stray cell kept from being so."""
    return [name for name in table if table[name].dtype.kind in "fiu" or name in table.attrs.get("nearly_numeric", ())]


def _header_row(grid: Grid) -> int | None:
    """The first row that is as wide as most rows are. Of several above the numbers, the most like a header."""
    filled = (grid.cells[:200] != "").sum(axis=1)
    if (filled > 0).sum() < 2:
        return None
    rows = np.flatnonzero(filled >= min(max(0.75 * np.median(filled[filled > 0]), 2), filled.max()))
    has_numbers = [any(map(is_number, grid.cells[row])) for row in rows[:10]]
    above = rows[: has_numbers.index(True)] if True in has_numbers else rows[:1]

    def claim(row: int) -> tuple[int, int]:
        return filled[row], sum(meaning(cell_text(cell)).names_a_dimension for cell in grid.cells[row, :50])

    return int(max(above, key=claim, default=rows[0]))


def _frame(grid: Grid, header: int, decimal: str | None) -> pd.DataFrame:
    width = grid.cells.shape[1]
    columns = grid.columns(dict.fromkeys(range(width), Want.LABELS), header + 1, None)
    filled = np.column_stack([~cells.map(is_blank, bool) for cells in columns.values()])
    counts = filled.sum(axis=1)
    full = np.flatnonzero(counts > 1)
    first_is_text = ~columns[int(filled.any(axis=0).argmax())].map(is_number, bool)
    is_footnote = (np.arange(len(counts)) > full[-1]) & first_is_text if len(full) else np.zeros(len(counts), bool)
    rows = np.flatnonzero((counts > 0) & ~is_footnote)
    if not len(rows):
        raise ChilefireError("read.no_table", file=grid.file)
    titles = [cell_text(cell) for cell in grid.cells[header]]
    last_titled = max(at for at, title in enumerate(titles) if title)
    if grid.separator and (faulty := filled[rows, last_titled + 1 :]).any():
        row, column = np.argwhere(faulty)[0]
        raise ChilefireError("read.long_row", where=grid.where(header + 1 + rows[row], last_titled + 1 + column))

    def numbers(at: int, mark: str | None) -> tuple[np.ndarray, str | None]:
        return parse_numbers(columns[at][rows, None], lambda row, _: grid.where(header + 1 + rows[row], at), mark)

    names: dict[int, str] = {}
    for at, title in enumerate(titles):
        if title or filled[rows, at].any():
            letter = column_letter(at)
            names[at] = f"{title} ({letter})" if title in names.values() else title or letter
    parsed, faults = {}, {}
    for at in names:
        try:
            parsed[at] = numbers(at, decimal)
        except ChilefireError as error:
            faults[at] = error.message
    marks = {mark for _, mark in parsed.values() if mark}
    for at, fault in faults.items():
        if fault.key == "read.ambiguous_number" and len(marks) == 1:
            parsed[at] = numbers(at, next(iter(marks)))

    def values(at: int) -> np.ndarray:
        if at not in parsed:
            return columns[at][rows].map(lambda cell: None if is_blank(cell) else cell_text(cell))
        floats = parsed[at][0][:, 0]
        return floats.astype(np.int64) if (np.abs(floats) < 2**53).all() and (floats % 1 == 0).all() else floats

    frame = pd.DataFrame({name: values(at) for at, name in names.items()})
    unparsed = [at for at in faults if at not in parsed]
    frame.attrs = {
        "file": grid.file,
        "faults": {names[at]: faults[at] for at in unparsed},
        "nearly_numeric": [
            names[at] for at in unparsed if columns[at][rows].map(is_number, bool).sum() >= 0.8 * filled[rows, at].sum()
        ],
    }
    return frame
