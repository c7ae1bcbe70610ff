"""Finding the tables on a sheet, and telling their titles and headers from their rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from chilefire.read.knowledge.meaning import meaning
from chilefire.read.layout.blocks import DASH, EMPTY, NUMBER, TEXT, TIME, YEAR, Block
from chilefire.read.layout.cell_units import lift_units
from chilefire.read.numbers import CODES_LIKE_BLANKS, is_blank, is_number
from chilefire.read.periods import day_of, month_number, season_label_of
from chilefire.read.sheets.grid import Cells, Grid, Position
from chilefire.read.text import cell_text

_DEEPEST_HEADER = 5


def find_blocks(grid: Grid) -> list[Block]:
    if not grid.cells.size:
        return []
    lift_units(grid)
    kinds = Cells.of(grid.cells).map(_kind, np.int8)
    _hide_column_numbers(grid, kinds)
    blocks = list(_Finder(grid, kinds, range(kinds.shape[1])).blocks(range(len(kinds)), []))
    for block in blocks:
        block.sheet_titles = blocks[0].titles
    if grid.fetch and blocks:
        blocks[-1].bottom = None
    return [section for block in blocks for section in _sections(block)]


def _hide_column_numbers(grid: Grid, kinds: np.ndarray) -> None:
    """Yearbooks put a row of (1), (2), (3) under the header."""
    for row in range(1, min(len(kinds) - 1, 20)):
        at = np.flatnonzero(kinds[row])
        numbers = [cell_text(cell).strip("()[]-") for cell in grid.cells[row, at[:50]]]
        is_under_header = len(at) > 2 and (kinds[:row, at[0]] == TEXT).any() and not kinds[row:, : at[0]].any()
        if is_under_header and numbers == [str(number + 1) for number in range(len(numbers))]:
            kinds[row] *= cell_text(grid.cells[row + 1, at[0]]) == "2" or (kinds[:row] == NUMBER).any()
            return


def _sections(block: Block) -> list[Block]:
    """A table whose rows come again under each of several subheadings is one table for each."""
    if block.bottom is None:
        return [block]
    kinds = block.kinds[block.top : block.bottom, block.columns]
    labels = [cell_text(cell) for cell in block.grid.cells[block.top : block.bottom, block.columns[0]]]
    starts = np.flatnonzero((kinds[:, 0] >= TEXT) & ~kinds[:, 1:].any(axis=1)).tolist()
    is_closed = len(labels) > 3 and meaning(labels[-1]).is_total and labels[-1] not in labels[:-1]
    end = len(labels) - is_closed  # a grand total belongs to no section
    if len(starts) < 2 and not (kinds[:, 1:] == TEXT).any():
        starts = _outline_heads(labels[:end])
    if len(starts) < 2 or kinds[: starts[0]].any():
        return [block]
    groups = [set(labels[start + 1 : stop]) - {""} for start, stop in pairwise([*starts, end])]
    if not all(groups) or any(len(group & groups[0]) * 2 <= len(group) for group in groups):
        return [block]
    return [
        replace(block, top=block.top + start + 1, bottom=block.top + stop, titles=[labels[start], *block.titles])
        for start, stop in pairwise([*starts, end])
    ]


def _outline_heads(labels: list[str]) -> list[int]:
    """In a pivot table, a season's row of totals heads its places or months, or a place's heads its seasons."""
    is_season = [bool(season_label_of(label)) for label in labels]
    heads = [at for at, found in enumerate(is_season) if found == is_season[0]]
    return heads if all(labels) and all(stop - start > 2 for start, stop in pairwise([*heads, len(labels)])) else []


def _kind(cell: object) -> int:
    if isinstance(cell, str) and not cell.strip():
        return EMPTY
    if isinstance(cell, str) and len(cell) >= 10 and cell[4] == cell[7] == "-" and day_of(cell):
        return TIME
    if is_number(cell):
        size = len(cell.rstrip("0*").rstrip(".,")) if isinstance(cell, str) else 4 * (1800 <= cell <= 2200)  # type: ignore[operator]
        return YEAR if 1 <= size <= 4 and season_label_of(cell) else NUMBER
    if is_blank(cell):
        return DASH
    if season := season_label_of(cell):
        return TIME if season.spans else YEAR
    return TIME if month_number(cell) or day_of(cell) else TEXT


@dataclass
class _Finder:
    """Cuts some columns of a sheet into tables: down at each header, then across at each gap, and so on."""

    grid: Grid
    kinds: np.ndarray
    span: range

    def __post_init__(self) -> None:
        self.own = self.kinds[:, self.span.start : self.span.stop]
        self.cells = self.grid.cells[:, self.span.start : self.span.stop]
        self.filled = (self.own >= TEXT).sum(axis=1)
        self.has_number = (self.own == NUMBER).any(axis=1)
        self.has_year = (self.own == YEAR).any(axis=1)
        self.figure = YEAR
        if not self.has_number.any() and not self.has_year.any():  # a list of fires may have dates and no figures
            self.has_number = (
                Cells.of(self.cells).map(lambda cell: bool((day := day_of(cell)) and day.day), bool).any(1)
            )
            self.figure = TIME

    def blocks(self, rows: range, outer_titles: list[str]) -> Iterator[Block]:
        for above, body, below in self._stacked(rows):
            header, body = self._header(above, body)
            titles = self._lines(reversed([row for row in above if row < (header or body)[0]])) or outer_titles
            cuts = self._cuts(header, body)
            if cuts and not self.grid.fetch:
                for start, stop in pairwise([self.span.start, *cuts, self.span.stop]):
                    within = range((above or body)[0], (below or body)[-1] + 1)
                    yield from _Finder(self.grid, self.kinds, range(start, stop)).blocks(within, titles)
                continue
            used = np.flatnonzero((self.own[header + body] > EMPTY).any(axis=0))
            texts = {
                int(at) + self.span.start: [self._text(row, at) for row in header] for at in used
            }  # fmt: skip
            top = body[0]
            bottom = self._last_row(body, below) + 1
            footnotes = self._lines(row for row in below if row >= bottom)
            yield Block(self.grid, self.kinds, list(texts), top, bottom, texts, titles, (header or body)[0], footnotes)

    def _stacked(self, rows: range) -> Iterator[tuple[list[int], list[int], list[int]]]:
        """For each table: the rows above its figures, the rows from its first figure to its last, and those below."""
        above: list[int] = []
        body: list[int] = []
        loose: list[int] = []
        for row in (row for row in rows if self.filled[row]):
            if body and self._starts_a_header(row, body, after_gap=row > body[-1] + 1):
                below = self._footnotes(body[-1], loose, row)
                yield above, body, below
                above, body, loose = [*loose[len(below) :], row], [], []
            elif not body and not self._starts_the_body(row, above):
                above.append(row)
            elif self.has_number[row] or (self.has_year[row] and self.filled[row] > 1) or not body:
                body += [*loose, row]
                loose = []
            else:
                loose.append(row)
        if body:
            yield above, body, loose

    def _starts_the_body(self, row: int, above: list[int]) -> bool:
        has_header = bool(above) and self.filled[above[-1]] > (self.figure == YEAR)
        if self._is_time_across(row, open_to_doubt=not has_header):
            return False
        if self.has_number[row]:
            return self.filled[row] > 1 or has_header
        return bool(self.has_year[row]) and self.filled[row] > 1 and not self._names_measures(row)

    def _starts_a_header(self, row: int, body: list[int], *, after_gap: bool) -> bool:
        if self.has_number[row] or self.filled[row] < 2:
            return after_gap and self._is_time_across(row, open_to_doubt=False)
        kinds, usual = self.own[row], self.own[body[-1]]
        first = int((kinds >= TEXT).argmax())
        if kinds[first] in (TIME, YEAR) and usual[first] in (TIME, YEAR):
            return False
        if self._is_time_across(row, open_to_doubt=after_gap and kinds[first] == TEXT, blank_corner=after_gap):
            return True
        if self.has_year[row]:
            return self._names_measures(row)
        is_label = ((self.own[body[-50:]] == TEXT) | (self.own[body[-50:]] == TIME)).any(axis=0)
        if not ((kinds >= TEXT) & ~is_label)[first + 1 :].any():
            return False
        texts = np.flatnonzero(kinds >= TEXT)
        known = [kinds[at] == TIME or not meaning(self._text(row, at)).unknown for at in texts]
        return (
            sum(known) >= 2
            or (known[0] and meaning(self._text(row, first)).names_a_dimension)
            or (after_gap and (len(texts) > 2 or known[-1] or first > 0))
        )

    def _is_time_across(self, row: int, *, open_to_doubt: bool, blank_corner: bool = True) -> bool:
        """Whether the row's numbers are years, or the months 1 to 12, that head columns."""
        kinds = self.own[row]
        at = np.flatnonzero(kinds >= YEAR)
        if not len(at):
            return False
        if self.has_number[row]:
            months = [int(text) if (text := self._text(row, column)).isdecimal() else 0 for column in at[:12]]
            in_turn = all(later == earlier % 12 + 1 for earlier, later in pairwise(months))
            return in_turn and 6 <= len(at) <= 12 and max(months) <= 12 and not (kinds[: at[0]] == TIME).any()
        years = [season_label_of(self.cells[row, column]).year for column in at]  # type: ignore[union-attr]
        steps = np.abs(np.diff(years))
        labels = [meaning(self._text(row, column)) for column in range(at[0]) if kinds[column] >= TEXT]
        is_run = (steps == 1).sum() >= 2 and (steps <= 1).mean() >= 0.6
        has_corner = at[0] > 0 and not any(label.unknown or label.is_total for label in labels)
        if is_run and (has_corner or open_to_doubt or len(at) > 8):
            return True
        if labels and all(label.names_a_dimension and not (label.unknown or label.measure) for label in labels):
            return not any(label.is_total for label in labels)
        if not labels:
            return bool(at[0] > 0 and blank_corner and (open_to_doubt or len(at) > 1) and (steps <= 5).all())
        return open_to_doubt and len(at) > 1 and bool((steps == 1).all())

    def _names_measures(self, row: int) -> bool:
        """A header with its year in the corner: `2019, Fires, Hectares`, right above numbers."""
        below = np.flatnonzero(self.has_number[row + 1 : row + 4])
        texts = np.flatnonzero(self.own[row] == TEXT)
        if not len(below) or not len(texts):
            return False
        over_numbers = texts[self.own[row + 1 + below[0], texts] >= YEAR]
        labelled = self.own[row + 1 + below[0], int((self.own[row] == YEAR).argmax())] != YEAR
        return labelled and any(meaning(self._text(row, at)).measure for at in over_numbers)

    def _footnotes(self, last: int, loose: list[int], next_header: int) -> list[int]:
        """The lines that follow a table at once, and are set off from the next one."""
        touching = [row for count, row in enumerate(loose, 1) if row == last + count]
        return touching if touching and touching[-1] + 1 < next_header else []

    def _last_row(self, body: list[int], below: list[int]) -> int:
        """Rows that have a label like the others', and no figure yet, still belong to the table."""
        last = body[-1]
        for row in below:
            first = int((self.own[row] >= TEXT).argmax())
            is_time = self.own[row, first] in (TIME, YEAR) and self.own[body, first].max() >= TIME
            has_faulty_figure = row == last + 1 and self.filled[row] > 1 and self.filled[row] == self.filled[last]
            if not (is_time or has_faulty_figure or (self.own[row] == DASH).any()):
                break
            last = row
        return last

    def _header(self, above: list[int], body: list[int]) -> tuple[list[int], list[int]]:
        """The header's rows, and the body with any leading rows that have labels but no figures."""
        kinds = self.own[body]
        figures = (kinds >= self.figure).sum(axis=0) * 2 > (kinds >= TEXT).sum(axis=0)
        first = int((kinds >= TEXT).any(axis=0).argmax())
        figures[first] &= figures.sum() == 1
        heading = [row for row in above if (self.own[row, figures] >= TEXT).any()]
        if not heading:
            return [], body
        if len(heading) > 1 and self._is_spoilt_row(heading[-2], heading[-1], first, body[0]):
            heading.pop()
        header = [heading.pop()]
        while heading and heading[-1] == header[0] - 1 and len(header) < _DEEPEST_HEADER:
            row = heading.pop()
            if self.filled[row] == 1 and (self.own[row] >= TEXT).argmax() <= figures.argmax():
                break  # it stands over every column, so it is a title
            header.insert(0, row)
        return header, [row for row in above if row > header[-1]] + body

    def _is_spoilt_row(self, upper: int, lower: int, first: int, below: int) -> bool:
        """Whether the lower is a first row with text for its figures, which must not pass for part of the header."""
        if ((self.own[[upper, lower, below]].T == (TEXT, TIME, TIME)).all(axis=1)).any():
            return True
        corner, label = (meaning(self._text(row, first)) for row in (upper, lower))
        return corner.names_a_dimension and not corner.unknown and bool(label.text) and not label.names_a_dimension

    def _cuts(self, header: list[int], body: list[int]) -> list[int]:
        """The columns at which a table to the side begins: one of labels, after a gap or under the corner's header."""
        kinds = self.own[body]
        used = np.asarray((self.own[header + body] > EMPTY).any(axis=0))
        numbers, others = (kinds == NUMBER).sum(axis=0), ((kinds >= TEXT) & (kinds < NUMBER)).sum(axis=0)
        texts = ((kinds == TEXT) | (kinds == TIME)).sum(axis=0)
        first = int(used.argmax())
        corner = self._text(header[-1], first) if header else ""
        cuts, start = [], first
        for at in np.flatnonzero((others > numbers) & (np.cumsum(numbers) > numbers)):
            name = self._text(header[-1], at) if header else ""
            is_label = texts[at] * 2 > others[at] or meaning(name).names_a_dimension
            is_twin = (self.cells[body, at] == self.cells[body, first]).mean() > 0.8
            is_apart = at > first and (not used[at - 1] or (bool(corner) and name == corner and not is_twin))
            if is_label and is_apart and numbers[start:at].any() and numbers[at:].any():
                cuts.append(int(at) + self.span.start)
                start = int(at)
        return cuts

    def _text(self, row: int, column: Position) -> str:
        cell = self.cells[row, column]
        return cell_text(cell) if self.own[row, column] >= TEXT or cell in CODES_LIKE_BLANKS else ""

    def _lines(self, rows: Iterator[int]) -> list[str]:
        return [" ".join(self._text(row, at) for at in np.flatnonzero(self.own[row] >= TEXT)) for row in rows]
