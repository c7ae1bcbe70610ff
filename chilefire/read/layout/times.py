"""When each row of a table is: its season, month and day."""

from dataclasses import dataclass, field

import numpy as np

from chilefire.core.errors import ChilefireError
from chilefire.read.dates import UnclearOrder, read_days
from chilefire.read.facts import NO_MONTH, WHOLE_SEASON
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.stubs import Stubs
from chilefire.read.numbers import is_blank, is_number, whole_number
from chilefire.read.options import Options
from chilefire.read.periods import month_number, roman_month, season_label_of, seasons_in
from chilefire.read.sheets.grid import Cells, Want
from chilefire.read.text import cell_text

BLANK, TOTAL_ROW, SUMMARY, UNREAD = -1, -2, -3, -4  # in place of a year or a month


@dataclass
class Times:
    """For each row. A negative year or month says why it has none, and a year of 0 that no column gives one."""

    year: np.ndarray
    month: np.ndarray
    day: np.ndarray
    from_dates: bool = False
    spans: bool = False
    first_month: int | None = None
    marked: set[int] = field(default_factory=set)
    date_order: str | None = None

    @property
    def has_days(self) -> bool:
        return bool(self.day.any())


def row_times(block: Block, stubs: Stubs, options: Options, rows: int) -> Times:
    times = Times(*np.zeros((3, rows), dtype=np.int64))
    if stubs.date is not None:
        _read_dates(times, block, stubs.date, options)
        if stubs.season is not None and any(_spans(cell) for cell in block.sample(stubs.season, 5)):
            _read_calendar(times, block.cells(stubs.season))
        return times
    if stubs.season is not None:
        cells = block.cells(stubs.season)
        is_short = not any(map(season_label_of, block.sample(stubs.season)))
        seasons = [season_label_of(label, short=is_short) for label in cells.labels]
        years = [
            season.year if season else _why_not(label) for season, label in zip(seasons, cells.labels, strict=True)
        ]
        times.year = np.array(years)[cells.codes]
        times.spans = any(season.spans for season in seasons if season)
        times.marked = {season.year for season in seasons if season and season.marked}
        if times.spans and any(not season.spans for season in seasons if season):
            _check_bare_years(block, stubs.season, cells, times.year)
        times.spans |= stubs.spans
    if stubs.month is not None:
        times.month = block.cells(stubs.month).map(_month, np.int64)
    if stubs.day is not None and stubs.month is not None:
        times.day = block.cells(stubs.day).map(lambda cell: _small_number(cell, 31) or 0, np.int64)
    return times


def first_month_shown(years: np.ndarray, months: np.ndarray, *, spans: bool) -> int | None:
    """The month that opens a season, if the months under one label run in turn from some month other than January."""
    named = (months > WHOLE_SEASON) & (months < NO_MONTH)
    if not named.any():
        return None
    listed: dict[int, dict[int, None]] = {}
    for year, month in zip(years[named][:5000].tolist(), months[named][:5000].tolist(), strict=True):
        listed.setdefault(year, {})[month] = None
    longest = max((list(order) for order in listed.values()), key=len)
    for order in (longest, longest[::-1]):
        steps = np.diff(order) % 12
        wraps = order[-1] < order[0]
        if len(order) > 2 and (steps == 1).all() and order[0] > 1 and (wraps or (spans and order[0] >= 7)):
            return order[0]
    return None


def _spans(cell: object) -> bool:
    return bool((season := season_label_of(cell)) and season.spans)


def _check_bare_years(block: Block, column: int, cells: Cells, years: np.ndarray) -> None:
    """Among labels such as 2016-17, a bare 2018 is safe only where it continues the run."""
    is_bare = ~cells.map(_spans, bool) & (years > 0)
    taken = set(years[~is_bare].tolist())
    for row in np.flatnonzero(is_bare):
        if years[row] in taken:
            raise ChilefireError("read.bare_year", where=block.where(row, column), text=cell_text(cells.at(row)))


def _why_not(label: object) -> int:
    if is_blank(label):
        return BLANK
    text = cell_text(label)
    found, named = meaning(text), seasons_in(text)
    if found.is_total and not found.is_derived and not found.rest and not named:
        return TOTAL_ROW
    is_summary = found.is_total or found.is_derived or (found.names_a_dimension and not found.unknown and not named)
    return SUMMARY if is_summary or (named == [None] and bool(found.kinds or found.unknown)) else UNREAD


def _small_number(cell: object, most: int) -> int | None:
    number = whole_number(cell_text(cell).lstrip("Mm"))
    return number if number in range(1, most + 1) else None


def _month(label: object) -> int:
    if month := month_number(label) or roman_month(label) or _small_number(label, 12):
        return month
    found = meaning(cell_text(label))
    if found.has("unspecified"):
        return NO_MONTH
    is_whole = found.has("year", "season") or cell_text(label).lower() in ("annual", "anual", "annuel")
    if (found.is_total or is_whole) and not found.is_derived and not found.rest:
        return WHOLE_SEASON
    return UNREAD if is_number(label) else _why_not(label)


def _read_dates(times: Times, block: Block, column: int, options: Options) -> None:
    cells = block.read({column: Want.DAYS})[column]
    try:
        days, times.date_order = read_days(cells.labels, options.date_order)
    except UnclearOrder as unclear:
        where = block.where(int((cells.codes == unclear.position).argmax()), column)
        key = "read.mixed_dates" if unclear.is_mixed else "read.ambiguous_date"
        raise ChilefireError(key, where=where, text=cell_text(cells.labels[unclear.position])) from None
    fields = np.array(
        [day[:3] if day else (_why_not(label), 0, 0) for day, label in zip(days, cells.labels, strict=True)]
    )
    dated = fields[fields[:, 0] > 0]
    # Dates that are all a month's first, middle or last day stand for months, and those of one month for years.
    if len(np.unique(dated[:, :2], axis=0)) == len(np.unique(dated, axis=0)) and _mark_months(dated[:, 2]):
        fields[:, 2] = 0
        if len(np.unique(dated[:, 0])) > 1 and len(np.unique(dated[:, 1])) == 1:
            opens_season = dated[0, 1] == options.season_start != 1
            fields[:, 0] += opens_season & (fields[:, 0] > 0)
            fields[:, 1] = WHOLE_SEASON
        elif len(dated) > 4 and len(np.unique(dated[:, 1] % 3)) == 1:
            raise ChilefireError("read.quarters", place=block.grid.place, column=block.label(column))
    times.year, times.month, times.day = (np.ascontiguousarray(values)[cells.codes] for values in fields.T)
    times.from_dates = True


def _mark_months(days: np.ndarray) -> bool:
    return len(days) > 0 and bool((days <= 1).all() or (len(days) > 2 and ((days >= 28).all() or (days == 15).all())))


def _read_calendar(times: Times, seasons: Cells) -> None:
    """Dates beside labels such as 2016-17 show where a season begins, or at least between which months."""
    ends = seasons.map(lambda label: season.year if (season := season_label_of(label)) else 0, np.int64)
    dated = (times.year > 0) & (times.month > 0)
    latest = int(times.month[dated & (times.year == ends - 1)].min(initial=12))
    earliest = int(times.month[dated & (times.year == ends)].max(initial=1)) + 1
    times.spans = True
    if earliest <= latest:
        times.first_month = 7 if earliest <= 7 <= latest else latest
