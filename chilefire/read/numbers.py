"""Numbers as people write them. The decimal mark is decided for a whole column, never for one cell."""

import math
import re
from collections.abc import Callable, Sequence
from numbers import Real
from unicodedata import normalize

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.sheets.grid import Cells
from chilefire.read.text import cell_text, plain

NO_VALUE = {
    "", "na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nd", "n/d", "n.d.", "n.d", "s/i", "s/d", "s.i.", "s.d.",
    "sd", "nc", "n.c.", "#n/a", "#n/d", "<na>", "nat", "sin dato", "sin datos", "sin informacion", "no data",
    "sem dados", "not available", "no disponible", "non disponible", "missing",
}  # fmt: skip
CODES_LIKE_BLANKS = ("NA", "ND", "NC", "SD")  # Namibia, and three of the United States
_FILLERS = " -‐‑‒–—−.…:*_="
_FLAGS = r"\s[bcdeprsuz]{1,3}"  # Eurostat's: provisional, estimated, break in series and so on
_NOTE_MARK = re.compile(rf"^[*†‡]+\s*(?=\d)|(?<=\d)\s*(\*+|[†‡¹²³⁴⁵⁶⁷⁸⁹]+|\((?:[a-zA-Z]|\d)\)|\[\w{{1,2}}\]|{_FLAGS})$")
_FLAGGED_BLANK = re.compile(f":{_FLAGS}")
_SPACED = re.compile(r"[-+]?\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d*)?")
_SPACES = re.compile(r"[\s'’]")
_WITH_POINT = re.compile(
    r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)",
    re.ASCII,
)
_CLEARLY_POINT = re.compile(r"\d+\.(?:\d\d?|\d{4,})", re.ASCII)
_SWAP_MARKS = str.maketrans(".,", ",.")
_NEITHER = (math.nan, math.nan)

Locate = Callable[[int, int], Message]


def is_blank(cell: object) -> bool:
    """Empty, a dash, or a word for "no figure"."""
    if not isinstance(cell, str):
        return False
    return not cell.strip(_FILLERS) or plain(cell) in NO_VALUE or bool(_FLAGGED_BLANK.fullmatch(cell))


def readings(cell: object) -> tuple[float, float]:
    """The cell's value if the decimal mark is a point, and if it is a comma. NaN where it cannot be read so.

    >>> readings("12.500"), readings("1 234,5")
    ((12.5, 12500.0), (nan, 1234.5))
    """
    if not isinstance(cell, str):
        number = isinstance(cell, Real) and not isinstance(cell, bool) and math.isfinite(cell)
        return (float(cell),) * 2 if number else _NEITHER  # type: ignore[arg-type]
    if cell.isascii() and cell.isdigit():
        return (float(cell),) * 2
    if _CLEARLY_POINT.fullmatch(cell):
        return float(cell), math.nan
    text = cell.strip()
    if not (text.isascii() and text.replace(".", "").replace(",", "").isdecimal()):
        text = normalize("NFKC", _NOTE_MARK.sub("", text)).replace("−", "-").lstrip("'")
        if _SPACED.fullmatch(text):
            text = _SPACES.sub("", text)
    return _with_point(text), _with_point(text.translate(_SWAP_MARKS))


def is_number(cell: object) -> bool:
    point, comma = readings(cell)
    return point == point or comma == comma


def whole_number(cell: object) -> int | None:
    return next((int(value) for value in readings(cell) if value % 1 == 0), None)


def _with_point(text: str) -> float:
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else math.nan


def parse_numbers(
    cells: Cells, locate: Locate, decimal: str | None = None, counts: Sequence[bool] | np.ndarray = ()
) -> tuple[Floats, str | None]:
    """Rows by columns of numbers, NaN where blank, and the decimal mark if the text called for one.

    A column that does not show its mark (`12.500`) follows the other columns. `counts` marks the columns, or the
    cells, that hold whole numbers, in which a mark before three digits can only group thousands.
    """
    if cells.labels.dtype.kind == "f":
        return cells.labels[cells.codes], None
    both = np.array([readings(label) for label in cells.labels], dtype=float).reshape(-1, 2)
    point, comma = both.T
    unread = np.isnan(both).all(axis=1)
    stray = unread.copy()
    stray[unread] = [not is_blank(label) for label in cells.labels[unread]]

    def first(faulty: np.ndarray) -> dict[str, object]:
        row, column = np.argwhere(faulty)[0]
        return {"where": locate(row, column), "text": cell_text(cells.labels[cells.codes[row, column]])[:60]}

    if (faulty := stray[cells.codes]).any():
        raise ChilefireError("read.not_a_number", **first(faulty))
    if decimal:
        values = point if decimal == "." else comma
        if (faulty := (np.isnan(values) & ~unread)[cells.codes]).any():
            raise ChilefireError("read.other_decimal", decimal=decimal, **first(faulty))
        return values[cells.codes], decimal

    needs_point, needs_comma = (np.isnan(comma) & ~unread)[cells.codes], (np.isnan(point) & ~unread)[cells.codes]
    by_point, by_comma = needs_point.any(axis=0), needs_comma.any(axis=0)
    if (mixed := by_point & by_comma).any():
        only = np.arange(len(mixed)) == mixed.argmax()
        rare, usual = sorted((needs_point & only, needs_comma & only), key=np.sum)
        raise ChilefireError("read.mixed_decimals", other=first(usual)["text"], **first(rare))
    either = (np.abs(point - comma) > 0)[cells.codes]
    if len(counts) and either.any():
        open_counts = either & np.asarray(counts) & ~(by_point | by_comma)
        by_comma |= (open_counts & (point % 1 > 0)[cells.codes]).any(axis=0)
        by_point |= (open_counts & (comma % 1 > 0)[cells.codes]).any(axis=0)
    undecided = either & (by_point == by_comma)
    if undecided.any():
        if by_point.any() == by_comma.any():
            row, column = np.argwhere(undecided)[0]
            small, large = both[cells.codes[row, column]]
            raise ChilefireError("read.ambiguous_number", point=f"{small:g}", comma=f"{large:g}", **first(undecided))
        by_comma |= by_comma.any()
    mark = "," if by_comma.any() else "." if by_point.any() and (either.any() or _has_text_point(cells)) else None
    return np.where(by_comma, comma[cells.codes], point[cells.codes]), mark


def _has_text_point(cells: Cells) -> bool:
    return any(isinstance(label, str) and "." in label for label in cells.labels)


def decimal_mark(option: str | None) -> str | None:
    """The mark that `--decimal` names."""
    marks = {".": ".", "point": ".", "dot": ".", "punto": ".", ",": ",", "comma": ",", "coma": ","}
    if option is not None and plain(option) not in marks:
        raise ChilefireError("core.bad_choice", what="--decimal", given=option, choices=["point", "comma"])
    return option and marks[plain(option)]
