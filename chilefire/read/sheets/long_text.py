"""Whole columns of a long text file, parsed by pandas once its first rows have shown the layout."""

import io
import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.numbers import is_blank, is_number, readings
from chilefire.read.sheets.grid import Cells, Grid, Want

_DATE_AND_TIME = re.compile(r"[\d/.-]{6,10}[ T]\d")
_DATE_WIDTH = 10


def fetch_columns(grid: Grid, body: bytes, wanted: Mapping[int, Want], top: int) -> dict[int, Cells]:
    spare, head = grid.cells.shape[1], grid.cells[top:]
    marks = {column: _plain_decimal(head[:, column]) for column in wanted if wanted[column] is Want.NUMBERS}
    decimal = "," if "," in marks.values() and "." not in marks.values() else "."
    quick = {spare: "category"} | {column: "float64" for column, mark in marks.items() if mark == decimal}
    for column in wanted.keys() - marks.keys():
        if wanted[column] is Want.DAYS and _DATE_AND_TIME.match(max(head[:20, column], key=len)):
            quick[column] = f"S{_DATE_WIDTH}"  # without the time of day, few values are distinct
        elif all(cell and not is_number(cell) for cell in set(head[:500, column])):
            quick[column] = "category"  # not for numbers, which pandas would parse in its own way

    def read(kinds: dict[int, str]) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(body),
            sep=grid.separator,
            usecols=[*wanted, spare],
            dtype={str(column): kinds.get(column, "object") for column in (*wanted, spare)},
            skiprows=range(1, top + 1),
            skip_blank_lines=False,
            skipinitialspace=True,
            index_col=False,
            keep_default_na=False,
            na_values={str(column): [""] for column, kind in kinds.items() if kind == "float64"},
            decimal=decimal,
        )

    try:
        try:
            frame = read(quick)
        except (ValueError, TypeError):  # some cell further down is not like the first ones
            frame = read({})
    except pd.errors.ParserError as error:
        line = re.search(r"row (\d+)", str(error))
        raise ChilefireError("read.open_quote", file=grid.file, line=line[1] if line else "?") from error
    extra = _cells(frame[str(spare)])
    if (faulty := extra.map(is_number, bool)).any():
        raise ChilefireError("read.long_row", where=grid.where(top + int(faulty.argmax()), spare))
    return {column: _cells(frame[str(column)]) for column in wanted}


def _plain_decimal(sample: np.ndarray) -> str | None:
    """The decimal mark, if the first rows prove it."""
    cells = [readings(cell) for cell in sample[:500] if not is_blank(cell)]
    point, comma = (any(np.isnan(cell[mark]) for cell in cells) for mark in (0, 1))
    return None if point == comma else "," if point else "."


def _cells(column: pd.Series) -> Cells:
    if column.dtype.kind == "f":
        return Cells(np.arange(len(column)), column.to_numpy())
    if isinstance(column.dtype, pd.CategoricalDtype):
        names = np.array([*map(str, column.cat.categories), ""], dtype=object)
        cells = Cells(column.cat.codes.to_numpy(dtype=np.intp), names)
    else:
        cells = Cells.of(column.to_numpy().astype(object, copy=False))
    labels = [label.decode(errors="ignore") if isinstance(label, bytes) else label.strip() for label in cells.labels]
    return Cells(cells.codes, np.array(labels, dtype=object))
