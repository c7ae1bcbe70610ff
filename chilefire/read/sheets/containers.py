"""From a path, standard input or a DataFrame to sheets of cells."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.limits import MOST_BYTES
from chilefire.read.sheets.delimited import text_grid
from chilefire.read.sheets.frames import frame_grid
from chilefire.read.sheets.grid import Grid
from chilefire.read.sheets.workbooks import WORKBOOK_SIGNATURES, workbook_grids

STANDARD_INPUT = "-"
_OTHER_KINDS = {
    b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"\x1f\x8b": "gzip", b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z", b"PAR1": "Parquet", b"SQLite format": "SQLite", b"{\\rtf": "RTF",
}  # fmt: skip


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
        return [frame_grid(name, file)]
    content = _content(file, name)
    if content.startswith(WORKBOOK_SIGNATURES):
        return workbook_grids(name, content, sheets)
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
