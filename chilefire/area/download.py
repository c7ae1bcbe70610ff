"""The Montesinho fires (Cortez and Morais, 2007; CC BY 4.0): downloaded once, checked and cached."""

import io
import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.files import write_atomically
from chilefire.core.words import Message
from chilefire.read.table import read_table

ADDRESS = "https://archive.ics.uci.edu/static/public/162/forest+fires.zip"
NAME = "forestfires.csv"
COLUMNS = ["X", "Y", "month", "day", "FFMC", "DMC", "DC", "ISI", "temp", "RH", "wind", "rain", "area"]
ROWS, MEAN_AREA = 517, 12.847
_MOST_BYTES = 1_000_000  # the table has 25 kB
_PATIENCE = 20  # seconds


def montesinho(address: str | None = None, folder: str | Path | None = None) -> pd.DataFrame:
    """The 517 fires of Montesinho Natural Park, Portugal, 2000-2003, with `area` in hectares.

    `address` defaults to `CHILEFIRE_MONTESINHO_URL` or UCI's, and `folder` to `CHILEFIRE_CACHE` or the user's cache.
    """
    return fetch(address, folder)[0]


def fetch(address: str | None = None, folder: str | Path | None = None) -> tuple[pd.DataFrame, list[Message]]:
    import pooch

    cached = Path(folder or os.environ.get("CHILEFIRE_CACHE") or pooch.os_cache("chilefire")) / NAME
    with suppress(ChilefireError):
        if is_montesinho(table := read_table(cached)):
            return table, []
    address = address or os.environ.get("CHILEFIRE_MONTESINHO_URL") or ADDRESS
    archive = io.BytesIO()
    try:
        pooch.HTTPDownloader(timeout=_PATIENCE)(address, archive, None)
    except OSError as error:
        raise ChilefireError("area.offline", address=address, name=NAME) from error
    try:
        with zipfile.ZipFile(archive) as members, members.open(NAME) as member:
            content = member.read(_MOST_BYTES)
        table = read_table(io.BytesIO(content))
    except (zipfile.BadZipFile, zlib.error, KeyError, ChilefireError):
        table = pd.DataFrame()
    if not is_montesinho(table):
        raise ChilefireError("area.wrong_download", address=address, name=NAME, rows=ROWS, mean=MEAN_AREA)
    table.attrs["file"] = NAME
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, content)
    except (OSError, ChilefireError):
        return table, [Message("area.not_cached", path=cached)]
    return table, [Message("area.downloaded", path=cached)]


def is_montesinho(table: pd.DataFrame) -> bool:
    table = table.rename(columns=str.lower)
    if len(table) != ROWS or not {name.lower() for name in COLUMNS} <= set(table):
        return False
    return bool(abs(pd.to_numeric(table["area"], errors="coerce").mean() - MEAN_AREA) < 5e-4)
