"""The rows of one table: which of them hold figures, and those figures as checked numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, first_few
from chilefire.read.account import Reading, Use
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.layout import times as when
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.context import Context
from chilefire.read.layout.stubs import Stubs
from chilefire.read.limits import LARGEST_VALUE
from chilefire.read.numbers import is_blank, is_number, parse_numbers, whole_number
from chilefire.read.options import Options
from chilefire.read.periods import seasons_in
from chilefire.read.sheets.grid import HEAD_ROWS, Cells, column_letter
from chilefire.read.text import cell_text

_MOST_LISTED = 8


@dataclass
class Body:
    block: Block
    stubs: Stubs
    options: Options

    def __post_init__(self) -> None:
        self.details: list[Message] = []
        self.notes: list[Message] = []

    @cached_property
    def context(self) -> Context:
        figures = set(self.stubs.values)
        labels = [column for column in self.block.columns if column not in figures][:3]
        corner = [text for column in labels for text in self.block.header[column] if text]
        if self.stubs.unit is not None and self.stubs.measure is None:
            corner += map(cell_text, self.block.sample(self.stubs.unit, 1))
        return Context(self.block, corner)

    def cells(self, columns: list[int]) -> Cells:
        return self.block.grid.rectangle(columns, self.block.top, self.block.bottom)

    def filled(self, columns: list[int]) -> np.ndarray:
        """The rows with anything in these columns."""
        cells = self.cells(columns)
        blank = np.isnan(cells.labels)[cells.codes] if cells.labels.dtype.kind == "f" else cells.map(is_blank, bool)
        return np.asarray(~blank.all(axis=1))

    def numbers(self, columns: list[int], rows: np.ndarray, counts: np.ndarray | None = None) -> Floats:
        """`rows` are positions in the body."""
        cells = self.cells(columns)[rows]
        if cells.labels.dtype.kind != "f" and len(rows) < 1000 > len(cells.labels) / 10:
            cells = Cells.of(cells.labels[cells.codes])

        def locate(row: int, column: int) -> Message:
            return self.block.grid.where(self.block.top + rows[row], columns[column])

        publisher = self.context.publisher
        try:
            values, mark = parse_numbers(cells, locate, self.options.decimal, () if counts is None else counts)
        except ChilefireError as error:
            is_as_published = publisher and publisher.decimal and self.block.grid.separator == ","
            if error.message.key != "read.ambiguous_number" or not (publisher and is_as_published):
                raise
            values, mark = parse_numbers(cells, locate, publisher.decimal)
        for key, faulty in (("read.negative", values < 0), ("read.too_large_value", values > LARGEST_VALUE)):
            if faulty.any():
                row, column = np.argwhere(faulty)[0]
                text = cell_text(cells.labels[cells.codes[row, column]])
                raise ChilefireError(key, where=locate(row, column), text=text, most=LARGEST_VALUE)
        if mark:
            self.details.append(Message("read.decimal_mark", mark=mark))
        return (
            values if self.stubs.multiplier is None else values * self._multipliers(self.stubs.multiplier)[rows, None]
        )

    def _multipliers(self, column: int) -> Floats:
        """Statistical offices give each row's as a word ("thousands") or as a power of ten."""

        def multiplier(cell: object) -> float:
            number = whole_number(cell)
            return meaning(cell_text(cell)).scale if number is None else 10.0**number if number < 10 else number

        multipliers = self.block.cells(column).map(multiplier, float)
        if multipliers.max() > 1:
            self.details.append(Message("read.scaled_by_column", column=self.block.label(column)))
        return multipliers

    def glance(self, columns: list[int], rows: np.ndarray) -> Floats:
        """Figures for comparing columns, of which some will not be used and so may hold anything."""
        cells = self.cells(columns)[rows[:3000]]
        cells = Cells.of(cells.labels[cells.codes].astype(object))
        cells = Cells(
            cells.codes, np.array([label if is_number(label) else "" for label in cells.labels], dtype=object)
        )
        for mark in (self.options.decimal, ".", ","):
            try:
                return parse_numbers(cells, lambda *_: self.block.grid.place, mark)[0]
            except ChilefireError:
                continue
        return np.arange(cells.codes.size, dtype=float).reshape(cells.codes.shape) * np.nan

    def check_labels(self, column: int, codes: np.ndarray, live: np.ndarray, key: str) -> None:
        """Refuse a row of figures whose time cannot be read. Words below the last good row are a footer."""
        good = np.flatnonzero(codes > 0)
        for row in np.flatnonzero((codes == when.UNREAD) & live):
            text = cell_text(self.block.cells(column).at(row))
            if len(good) and row > good[-1] and seasons_in(text) == [None]:
                continue
            if len(good) and row > good[-1] and sum(map(str.isalpha, text)) > 4 and not text[:4].isdigit():
                self.notes.append(Message("read.footer_skipped", where=self.block.where(row, column), text=text[:60]))
            else:
                raise ChilefireError(key, where=self.block.where(row, column), text=text[:60])

    def check_no_extra_fields(self, rows: np.ndarray) -> None:
        """In text, figures beyond the last header are pieces of numbers that the separator cut."""
        block = self.block
        headed = [column for column in block.columns if any(block.header[column])]
        for column in block.columns if block.grid.separator and headed else ():
            if column == headed[-1] + 1 and (faulty := block.cells(column).map(is_number, bool)[rows]).any():
                raise ChilefireError("read.long_row", where=block.where(rows[faulty.argmax()], column))

    def reading(self, layout: Message, uses: list[Use], rows: int, skipped: np.ndarray, used: set[int]) -> Reading:
        block, grid = self.block, self.block.grid
        details = []
        if grid.separator:
            separator = {"\t": Message("read.tabs"), " ": Message("read.spaces")}.get(
                grid.separator, f"“{grid.separator}”"
            )
            details.append(Message("read.text_form", separator=separator, encoding=grid.encoding))
        details += self.details
        if len(skipped):
            numbers = first_few([str(block.top + row + 1) for row in skipped[: _MOST_LISTED + 1]], _MOST_LISTED)
            details.append(Message("read.rows_skipped", count=len(skipped), rows=numbers))
        if unused := [column for column in block.columns if column not in used]:
            names = first_few([block.label(column) for column in unused[: _MOST_LISTED + 1]], _MOST_LISTED)
            details.append(Message("read.columns_unused", count=len(unused), columns=names))
        return Reading(grid.file, grid.sheet, block.extent(rows), layout, uses, list(dict.fromkeys(details)))

    def label_uses(self, place: int | None, *, with_season: bool = True) -> list[Use]:
        stubs = self.stubs
        roles = {
            stubs.date: "read.role_date",
            stubs.season if with_season else None: "terms.season",
            stubs.month if stubs.date is None else None: "terms.month",
            place: "terms.region",
            stubs.measure: "read.role_measure",
        }
        return [Use(self.block.label(column), Message(key)) for column, key in roles.items() if column is not None]

    def other_levels(self, place: int | None) -> dict[str, list[str]]:
        """The headed columns of places besides this one and its twins, with the names in their first rows."""
        block, columns = self.block, self.stubs.places
        if place not in columns or len(columns) < 2:
            return {}
        names = {column: list(map(cell_text, dict.fromkeys(block.sample(column, HEAD_ROWS)))) for column in columns}
        rank = {column: meaning(block.name(column)).place_rank for column in columns}
        return {block.name(column): names[column] for column in columns if rank[column] not in (None, rank[place])}

    def columns_text(self, columns: list[int]) -> str:
        if len(columns) <= 2:
            return ", ".join(map(self.block.label, columns))
        return f"{column_letter(columns[0])}–{column_letter(columns[-1])} ({len(columns)})"
