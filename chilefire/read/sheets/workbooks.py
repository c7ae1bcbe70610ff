"""The sheets of an xlsx, xls or ods file."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Sequence

from chilefire.core.errors import ChilefireError
from chilefire.read.limits import MOST_BYTES, MOST_CELLS, MOST_COLUMNS
from chilefire.read.sheets.grid import Grid, grid_of_rows
from chilefire.read.text import name_key

_ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_SHEET_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')


def workbook_grids(name: str, content: bytes, sheets: Sequence[str | int]) -> list[Grid]:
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
