"""A table's column as values of one kind: numbers, months 1-12, weekdays 1-7, or categories."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from chilefire.area.roles import NOT_NUMBERS, role_of
from chilefire.core.errors import ChilefireError
from chilefire.read.dates import UnclearOrder, read_days
from chilefire.read.numbers import is_blank
from chilefire.read.periods import day_of, month_number
from chilefire.read.table import mostly_numeric, numeric_column
from chilefire.read.text import cell_text, fold

KINDS = NUMBER, MONTH, WEEKDAY, CATEGORY = "number", "month", "weekday", "category"
_DAY_NAMES = (
    "1 monday mon lunes lun segunda seg",
    "2 tuesday tue tues martes mar terca ter",
    "3 wednesday wed miercoles mie quarta qua",
    "4 thursday thu thur thurs jueves jue quinta qui",
    "5 friday fri viernes vie sexta sex",
    "6 saturday sat sabado sab",
    "7 sunday sun domingo dom",
)
_WEEKDAYS = {name: number for number, names in enumerate(_DAY_NAMES, 1) for name in names.split()}
_MONTH_NUMBERS = {format(month, width): month for month in range(1, 13) for width in ("d", "02d")}


def file_of(table: pd.DataFrame) -> str:
    return str(table.attrs.get("file", "DataFrame"))


def kind_of(table: pd.DataFrame, name: str) -> str:
    role = role_of(name)
    if role == "month":
        return MONTH
    if name in mostly_numeric(table) or table[name].dtype.kind == "b" or role not in (None, *NOT_NUMBERS):
        return NUMBER
    cells = _distinct(table[name])[1]
    if role == "day" and not all(map(day_of, cells)):
        return WEEKDAY
    if all(month_number(cell) or day_of(cell) for cell in cells):
        return MONTH
    return WEEKDAY if all(map(_weekday, cells)) else CATEGORY


def values_of(table: pd.DataFrame, name: str, kind: str) -> np.ndarray:
    """Floats, with NaN for an empty cell. For categories, folded text, with "" for an empty cell."""
    if kind == NUMBER:
        values = numeric_column(table, name).to_numpy(float, na_value=np.nan)
        if np.isinf(values).any():
            raise ChilefireError("area.infinite", file=file_of(table), column=name, row=np.isinf(values).argmax() + 1)
        return np.asarray(values)
    codes, cells = _distinct(table[name])
    if kind == CATEGORY:
        return np.array([*(fold(cell) or cell for cell in cells), ""], dtype=object)[codes]
    read = _weekday if kind == WEEKDAY else _month_reader(cells, file_of(table), name)
    numbers = [read(cell) for cell in cells]
    if None in numbers:
        at = numbers.index(None)
        place: dict[str, Any] = {"file": file_of(table), "column": name, "row": (codes == at).argmax() + 1}
        if kind == WEEKDAY:
            raise ChilefireError("area.not_a_weekday", text=cells[at], **place)
        raise ChilefireError("area.not_a_month", text=cells[at], **place)
    return np.array([*numbers, np.nan], dtype=float)[codes]


def is_unknown(values: np.ndarray) -> np.ndarray:
    return np.asarray(values == "" if values.dtype == object else np.isnan(values))


def _distinct(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each row's position among the distinct texts, or -1 if it is empty, so that each text is read once."""
    codes, cells = pd.factorize(column.astype(object))
    texts = np.array([*map(cell_text, cells), ""], dtype=object)
    filled = np.array([not is_blank(text) for text in texts])
    return np.where(filled, filled.cumsum() - 1, -1)[codes], list(texts[filled])


def _weekday(cell: str) -> int | None:
    return _WEEKDAYS.get(fold(cell).removesuffix(" feira"))


def _month_reader(cells: list[str], file: str, name: str) -> Callable[[str], int | None]:
    """Reads a month's name, its number or a date."""
    try:
        days = dict(zip(cells, read_days(cells)[0], strict=True))
    except UnclearOrder as unclear:
        raise ChilefireError("area.date_order", file=file, column=name, text=cells[unclear.position]) from None

    def read(cell: str) -> int | None:
        if day := days[cell]:
            return day.month
        return _MONTH_NUMBERS.get(cell) or month_number(cell)

    return read
