"""Columns that repeat their unit in every cell, as tables on the web do."""

import re

import numpy as np

from chilefire.read.knowledge.meaning import meaning
from chilefire.read.numbers import is_blank, is_number
from chilefire.read.sheets.grid import Cells, Grid

_WITH_UNIT = re.compile(r"(\d[\d.,\s]{0,20}?)\s*([^\W\d]{2,10}2?)\.?")


def lift_units(grid: Grid) -> None:
    """Move the unit of "12 ha" to the header, if all the figures under it have that one. Others are refused later."""
    if grid.fetch:
        return
    units = Cells.of(grid.cells).map(_unit)
    for column in np.flatnonzero((units != "").sum(axis=0) > 1):
        rows, cells = np.flatnonzero(units[:, column] != ""), grid.cells[:, column]
        top = next((row for row in reversed(range(rows[0])) if not is_blank(cells[row])), None)
        if top is None or len(set(units[rows, column])) > 1 or any(map(is_number, cells[top : rows[-1] + 2])):
            continue
        header, unit = meaning(str(cells[top])), units[rows[0], column]
        if header.unit in (None, unit) and (header.measure or not header.has("breakdown")):
            cells[top] = f"{cells[top]} ({unit})"
            cells[rows] = [_WITH_UNIT.sub(r"\1", cell) for cell in cells[rows]]


def _unit(cell: object) -> str:
    found = _WITH_UNIT.fullmatch(cell) if isinstance(cell, str) else None
    return (found and meaning(found[2]).unit) or ""
