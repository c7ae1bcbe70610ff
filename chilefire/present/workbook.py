"""Results as Excel workbooks: a sheet for each table, with real numbers."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from numbers import Real
from typing import Any

from xlsxwriter import Workbook

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message, show
from chilefire.present.document import Column, Heading, Table, linear
from chilefire.present.export import plain_frame
from chilefire.present.views import describe

_MOST_ROWS = 1_048_573
_LONGEST_NAME = 31


def as_workbook(result: Result) -> bytes:
    """Each table as shown, then the table that CSV holds, then the sentences and notes."""
    frame = plain_frame(result)
    if len(frame) > _MOST_ROWS:
        raise ChilefireError("present.too_many_rows", count=len(frame), most=_MOST_ROWS)
    blocks = linear(describe(result))
    sentences: list[tuple[str, str]] = []  # each with the heading or the table that it follows

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that the same result gives the same bytes
        sheets = _Sheets(book)
        heading = title = ""
        for block in blocks:
            if isinstance(block, Heading):
                heading = title = str(block.text)
            elif isinstance(block, Table):
                title = str(block.title or heading or Message("present.table_sheet"))
                sheets.add(title, block.columns, block.rows, title)
            else:
                sentences.append((title, str(block.text)))
        sentences += [("", str(note)) for note in result.remarks()]
        sheets.add("data", [Column(str(name)) for name in frame], frame.astype(object).where(frame.notna()).to_numpy())
        if sentences:
            name = Message("present.notes_sheet")
            sheets.add(str(name), [Column(Message("present.after")), Column(name)], sentences)
    return buffer.getvalue()


class _Sheets:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._names = {"history"}  # Excel keeps it for itself
        self._formats: dict[str, Any] = {}
        self._bold = book.add_format({"bold": True})

    def add(self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Any]], title: str = "") -> None:
        sheet = self._book.add_worksheet(self._free_name(name))
        top = 2 if title else 0
        if title:
            sheet.write_string(0, 0, title, self._bold)
        for at, column in enumerate(columns):
            header = f"{column.group}: {column.header}" if column.group else str(column.header)
            sheet.write_string(top, at, header, self._bold)
        for down, row in enumerate(rows, top + 1):
            for at, (cell, column) in enumerate(zip(row, columns, strict=True)):
                if isinstance(cell, bool):
                    sheet.write_boolean(down, at, cell)
                elif isinstance(cell, Real) and math.isfinite(cell) and column.spec != "month":
                    sheet.write_number(down, at, cell, self._format(column.spec, float(cell)))
                elif cell is not None and cell == cell:
                    sheet.write_string(down, at, show(cell, column.spec))  # never `write`, which runs "=1+1"
        sheet.freeze_panes(top + 1, 0)
        sheet.set_column(0, len(columns) - 1, 16)

    def _format(self, spec: str, value: float) -> Any:
        if spec == "amount":
            pattern = "#,##0" if abs(value) >= 100 or value.is_integer() else "0.0##"
        elif spec == "chance":
            pattern = "0%"
        elif match := re.fullmatch(r"\+?(,?)\.(\d)([f%])", spec):
            pattern = ("#,##0" if match[1] else "0") + ("." + "0" * int(match[2])).rstrip(".") + match[3].strip("f")
        else:
            return None
        if pattern not in self._formats:
            self._formats[pattern] = self._book.add_format({"num_format": pattern})
        return self._formats[pattern]

    def _free_name(self, wanted: str) -> str:
        stem = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", wanted).split()) or "_"
        if len(stem) > _LONGEST_NAME:  # titles begin with the measure, and end with what tells its tables apart
            stem = f"{stem[: _LONGEST_NAME // 2]}…{stem[-(_LONGEST_NAME // 2) :]}"
        name, number = stem, 1
        while name.lower() in self._names:
            number += 1
            name = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]} {number}"
        self._names.add(name.lower())
        return name
