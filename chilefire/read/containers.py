"""From a path, standard input or a DataFrame to sheets of cells."""

import io
import os
import re
import sys
import warnings
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.delimited import text_grid
from chilefire.read.grid import HEAD_ROWS, Cells, Grid, Want, grid_of_rows
from chilefire.read.limits import MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from chilefire.read.text import name_key

STANDARD_INPUT = "-"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"\x1f\x8b": "gzip", b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z", b"PAR1": "Parquet", b"SQLite format": "SQLite", b"{\\rtf": "RTF",
}  # fmt: skip
_SHEET_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')


def name_of(file: Any) -> str:
    """What to call an input: never a whole path."""
    if isinstance(file, pd.DataFrame | pd.Series):
        return type(file).__name__
    if isinstance(file, str | os.PathLike):
        return "stdin" if str(file) == STANDARD_INPUT else Path(file).name or str(file)
    return Path(str(getattr(file, "name", "stream"))).name


def open_grids(file: Any, sheets: Sequence[str | int] = (), name: str | None = None) -> list[Grid]:
    """Every sheet of a file, or those named. Its kind is told from its content, not from its name."""
    name = name or name_of(file)
    if isinstance(file, pd.DataFrame | pd.Series):
        return [_frame_grid(name, file)]
    content = _content(file, name)
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook_grids(name, content, sheets)
    for signature, kind in _OTHER_KINDS.items():
        if content.startswith(signature):
            raise ChilefireError("read.wrong_kind", file=name, kind=kind)
    if not content:
        raise ChilefireError("read.empty", file=name)
    return [text_grid(name, content)]


def _content(file: Any, name: str) -> bytes:
    if hasattr(file, "read"):
        content = file.read(MOST_BYTES + 1)
    elif not isinstance(file, str | os.PathLike):
        raise ChilefireError("read.not_a_file", kind=type(file).__name__)
    elif str(file) == STANDARD_INPUT:
        content = getattr(sys.stdin, "buffer", sys.stdin).read(MOST_BYTES + 1)
    else:
        path = Path(file).expanduser()
        try:
            if path.stat().st_size > MOST_BYTES:
                raise ChilefireError("read.too_large", file=name, most=MOST_BYTES // 10**6)
            with path.open("rb") as stream:
                content = stream.read() if path.is_file() else stream.read(MOST_BYTES + 1)
        except FileNotFoundError as error:
            raise ChilefireError("read.no_file", file=str(file)) from error
        except IsADirectoryError as error:
            raise ChilefireError("read.is_folder", file=str(file)) from error
        except OSError as error:
            raise ChilefireError("read.cannot_open", file=str(file), reason=error.strerror) from error
    if len(content) > MOST_BYTES:
        raise ChilefireError("read.too_large", file=name, most=MOST_BYTES // 10**6)
    return content.encode() if isinstance(content, str) else content


def _workbook_grids(name: str, content: bytes, sheets: Sequence[str | int]) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

    try:
        if content.startswith(_ZIP):
            _check_unpacked_size(name, content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        chosen = dict.fromkeys(_sheet_named(name, names, sheet) for sheet in sheets) or names
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*load_merged_cells", DeprecationWarning)  # they are not used
            rows = {sheet: workbook.get_sheet_by_name(sheet).to_python(skip_empty_area=False) for sheet in chosen}
    except PasswordError as error:
        raise ChilefireError("read.password", file=name) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError) as error:
        raise ChilefireError("read.damaged", file=name) from error
    if not any(rows.values()):
        raise ChilefireError("read.empty", file=name)
    return [grid_of_rows(name, sheet, cells) for sheet, cells in rows.items() if cells]


def _check_unpacked_size(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise ChilefireError("read.unpacks_too_large", file=name, most=MOST_BYTES // 10**6)
        if not any(member.filename.startswith(("xl/", "content.xml")) for member in members):
            raise ChilefireError("read.wrong_kind", file=name, kind="ZIP/Word")
        for member in members:
            if member.filename.startswith("xl/worksheets/"):
                # A sheet is held as a full rectangle, so one stray cell in a far corner would exhaust the memory.
                with archive.open(member) as sheet:
                    extent = _SHEET_EXTENT.search(sheet.read(4096))
                width = sum(26**at * (letter - 64) for at, letter in enumerate(reversed(extent[1]))) if extent else 0
                if extent and width * int(extent[2]) > MOST_CELLS:
                    raise ChilefireError("read.too_many_cells", place=name, most=MOST_CELLS, columns=MOST_COLUMNS)


def _sheet_named(file: str, names: list[str], wanted: str | int) -> str:
    by_key = {name_key(name): name for name in names}
    by_position = {str(position): name for position, name in enumerate(names, 1)}
    found = wanted if wanted in names else by_key.get(name_key(wanted)) or by_position.get(str(wanted))
    if found is None:
        raise ChilefireError("read.no_sheet", file=file, given=str(wanted), choices=[f"“{name}”" for name in names])
    return str(found)


def _frame_grid(name: str, given: pd.DataFrame | pd.Series) -> Grid:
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
