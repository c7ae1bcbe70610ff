"""Sorting the rows of a table of totals: those that are read, with their place and measure, and those that are not."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.facts import WHOLE_SEASON
from chilefire.read.knowledge.meaning import VALUE, Meaning, joint_meaning, meaning
from chilefire.read.layout import times as when
from chilefire.read.layout.regions import Places, numbered, table_places
from chilefire.read.layout.unusable import Unusable
from chilefire.read.numbers import is_blank
from chilefire.read.parts.body import Body
from chilefire.read.parts.rivals import Rival, adds_up, choose
from chilefire.read.sheets.grid import Cells, Position
from chilefire.read.text import cell_text, fold, name_key

_LONGEST_GAP = 50


@dataclass
class Rows:
    """`kept`, `skipped` and `grand_totals` are positions in the body. `measures` point into `measure_labels`."""

    kept: np.ndarray
    skipped: np.ndarray
    grand_totals: np.ndarray
    places: Places
    columns_used: list[int]
    measures: np.ndarray | None = None
    measure_labels: list[Meaning] = field(default_factory=list)
    summed: bool = False


def sort_rows(body: Body, times: when.Times, live: np.ndarray) -> Rows:
    """`live` marks the rows with anything in the columns of figures."""
    block, stubs = body.block, body.stubs
    if not live.any():
        raise Unusable(Message("read.no_figures"))
    _check_breakdowns_have_totals(body, times, live)
    kept = _timed(body, times, live)
    measures, labels = _measures(body, live)
    if measures is not None:
        kept &= measures >= 0
    periods = numbered(times.year, times.month, times.day, np.zeros_like(times.year) if measures is None else measures)
    columns = list(stubs.places)
    places = table_places(block, columns, stubs.chosen_place, periods, live & kept)
    if not columns:
        columns = _unheaded_places(body, periods, kept & live)
        places = table_places(block, columns, None, periods, live & kept)
    kept &= places.codes >= 0
    kept &= live | (places.codes < len(places.names) - 1) | (places.column is None)
    keys = numbered(periods, places.codes, places.codes * 0 if places.pieces is None else places.pieces)
    summed = False
    for column in stubs.breakdowns:
        if (whole := _whole_slices(body, column, keys, kept & live)) is not None:
            kept, summed = kept & whole, True
            continue
        whole = _whole_rows(body, column, keys, kept & live)
        summed |= whole is None
        kept &= True if whole is None else whole
    if not (kept & live).any():
        raise Unusable(Message("read.no_figures"))
    grand_totals = np.flatnonzero((times.year == when.TOTAL_ROW) & live)
    used = [*columns, *stubs.breakdowns]
    return Rows(
        np.flatnonzero(kept), np.flatnonzero(live & ~kept), grand_totals, places, used, measures, labels, summed
    )


def _carried_down(codes: np.ndarray, blank: np.ndarray) -> np.ndarray:
    return codes[np.maximum.accumulate(np.where(blank, 0, np.arange(len(codes))))]


def _timed(body: Body, times: when.Times, live: np.ndarray) -> np.ndarray:
    """The rows that have a time. A label written once for a group of rows is spread over them."""
    block, stubs = body.block, body.stubs
    has_groups = bool(stubs.places or stubs.breakdowns or stubs.others) or stubs.measure is not None
    if stubs.times and (column := stubs.times[0]) != stubs.month:
        blank = times.year == when.BLANK
        details = live & (blank | (times.year > 0))
        if (has_groups or stubs.month is not None) and blank[details].sum() >= 0.4 * details.sum():
            times.year, times.day = _carried_down(times.year, blank), _carried_down(times.day, blank)
            if stubs.date is not None:
                times.month = _carried_down(times.month, blank)
        body.check_labels(column, times.year, live, "read.not_a_date" if times.from_dates else "read.not_a_season")
        timed = np.flatnonzero(times.year > 0)
        _check_no_stray_year(body, times, column)
        for row in np.flatnonzero((times.year == when.BLANK) & live):
            if row < timed[-1] or (row == timed[-1] + 1 and not _is_summary(body, row, timed)):
                raise ChilefireError("read.no_season", where=block.where(row, column))
    if stubs.month is not None and stubs.date is None:
        blank = times.month == when.BLANK
        groups = [*stubs.places, *stubs.breakdowns]
        if groups and stubs.month < min(groups) and blank[live].mean() >= 0.4 and times.month[0] > 0:
            times.month = _carried_down(times.month, blank)
        body.check_labels(stubs.month, times.month, live & (times.year >= 0), "read.not_a_month")
        blank = (times.month == when.BLANK) & live & (times.year >= 0)
        _check_blank_months_are_totals(body, times, blank)
        times.month[blank] = WHOLE_SEASON
    return (times.year >= 0) & (times.month >= 0)


def _check_no_stray_year(body: Body, times: when.Times, column: int) -> None:
    """Such as 2108 for 2018, which would move the forecast by ninety years."""
    years = np.unique(times.year[times.year > 0])
    for stray, neighbour in (years[:2], years[:-3:-1]) if len(years) > 3 else ():
        if abs(stray - neighbour) > _LONGEST_GAP:
            where = body.block.where((times.year == stray).argmax(), column)
            raise ChilefireError("read.stray_year", where=where, year=str(stray), nearest=str(neighbour))


def _check_blank_months_are_totals(body: Body, times: when.Times, blank: np.ndarray) -> None:
    """A row without a month is its season's total, unless it stands just where a month is missing from the run."""
    year, month = np.pad(times.year, 2, constant_values=-9), np.pad(times.month, 2, constant_values=-9)
    for row in np.flatnonzero(blank):
        before, after = (month[row + at] if year[row + at] == times.year[row] else 0 for at in (1, 3))
        is_between = before > 0 and after > 0 and (after - before) % 12 == 2
        is_first = before <= 0 and after == 2 and month[row + 4] == 3
        if is_between or (is_first and blank.sum() == 1):
            raise ChilefireError("read.no_month", where=body.block.where(row, body.stubs.month or 0))


def _is_summary(body: Body, row: Position, timed: np.ndarray) -> bool:
    """Whether an unlabelled row under the last season is a total or an average, and not a season without its label."""
    values = body.glance(body.stubs.values[:40], np.r_[row, timed[:2999]])
    last, above = np.nan_to_num(values[0]), np.nan_to_num(values[1:])
    is_larger = len(timed) > 2999 or (last > 1.5 * above.max(axis=0))[last > 0].mean() > 0.5 if last.any() else True
    return is_larger or adds_up(above.sum(axis=0), last, 0.02) or adds_up(above.mean(axis=0), last, 0.02)


def _measures(body: Body, live: np.ndarray) -> tuple[np.ndarray | None, list[Meaning]]:
    """For a table with a column of measures: each row's, or -1 for one that is not a total of fires or area."""
    block, stubs = body.block, body.stubs
    if stubs.measure is None:
        return None, []
    names = block.cells(stubs.measure)
    units = block.cells(stubs.unit) if stubs.unit is not None else Cells(names.codes * 0, np.array([""], dtype=object))
    name_codes = _carried_down(names.codes % len(names.labels), names.map(is_blank, bool))
    codes, pairs = pd.factorize(name_codes * len(units.labels) + units.codes % len(units.labels))
    texts = [(names.labels[pair // len(units.labels)], units.labels[pair % len(units.labels)]) for pair in pairs]
    labels = [joint_meaning(map(cell_text, pair)) for pair in texts]
    asked = set(map(name_key, body.options.value_column))
    rivals: dict[str | None, dict[str, Rival]] = defaultdict(dict)
    for at, (label, (name, _)) in enumerate(zip(labels, texts, strict=True)):
        is_usable = label.measure and not label.is_derived and not label.is_part
        if (is_usable or label.text == VALUE or name_key(name) in asked) and live[codes == at].any():
            rivals[label.measure].setdefault(name_key(label.text), Rival(at, f"“{name}”", label))
    chosen = set()
    for group in rivals.values():
        named = [rival for rival in group.values() if name_key(rival.label) in asked]
        in_hectares = [rival for rival in group.values() if rival.meaning.unit == "ha" and not rival.meaning.rest]
        chosen.add(name_key(choose(named or in_hectares or list(group.values()), None).meaning.text))
    if not chosen:
        raise Unusable(Message("read.holds_parts", columns=[f"“{label.text}”" for label in labels[:8]]), weight=4)
    is_chosen = np.array([name_key(label.text) in chosen for label in labels])
    return np.where(is_chosen[codes], codes, -1), labels


def _unheaded_places(body: Body, periods: np.ndarray, rows: np.ndarray) -> list[int]:
    """A column of text is taken for places if only it tells apart rows of one time, and its labels recur."""
    block, stubs = body.block, body.stubs
    distinct = len(np.unique(periods[rows]))
    if distinct == rows.sum() or stubs.breakdowns:
        return []
    for column in stubs.others:
        cells = block.cells(column)
        codes = _carried_down(cells.codes % len(cells.labels), cells.map(is_blank, bool))
        recurs = distinct == 1 or np.median(np.bincount(periods[rows])[np.unique(periods[rows])]) > 1
        if recurs and len(np.unique(numbered(periods, codes)[rows])) >= 0.9 * rows.sum():
            if body.context.says("breakdown") and not body.context.says_by_place():
                stubs.breakdowns.append(column)
                return []
            if not body.context.says_by_place():
                body.notes.append(Message("read.column_as_regions", place=block.grid.place, column=block.label(column)))
            return [column]
    return []


def _total_labels(cells: Cells) -> np.ndarray:
    def is_total(label: object) -> bool:
        found = meaning(cell_text(label))
        return found.has("total") and not (found.unknown or found.is_part or found.is_derived)

    return cells.map(is_total, bool)


def _check_breakdowns_have_totals(body: Body, times: when.Times, live: np.ndarray) -> None:
    """Refuse a breakdown at once, before any fault in its rows can be blamed."""
    stubs = body.stubs
    if not stubs.breakdowns or body.options.as_totals:
        return
    labels = [body.block.cells(column).codes for column in stubs.places]
    keys = numbered(times.year, times.month, times.day, *labels)
    if stubs.measure is None and not any(body.block.cells(c).map(is_blank, bool).any() for c in stubs.places):
        for column in stubs.breakdowns:
            if not _slices_seasons(body, column):
                _whole_rows(body, column, keys, live & (times.year >= 0))


def _slices_seasons(body: Body, column: int) -> bool:
    return column == body.stubs.season or meaning(body.block.name(column)).has("slice")


def _whole_slices(body: Body, column: int, keys: np.ndarray, rows: np.ndarray) -> np.ndarray | None:
    """For weeks, quarters or halves with no total: the rows of the seasons that have them all, once each."""
    cells = body.block.cells(column)
    if not _slices_seasons(body, column) or body.options.as_totals or _total_labels(cells)[rows].any():
        return None
    sizes = np.bincount(keys[rows], minlength=keys.max() + 1)
    is_half = fold(body.block.name(column)).startswith("semest")
    needed = 52 if sizes.max() > 4 else 2 if is_half else 4
    if not needed <= sizes.max() <= 53 or len(np.unique(numbered(keys, cells.codes)[rows])) < rows.sum():
        return None
    steps = np.diff(body.glance(body.stubs.values[:40], np.flatnonzero(keys == sizes.argmax())), axis=0)
    if needed > 4 and ((steps >= 0).all(axis=0) & ((steps > 0).sum(axis=0) > 4)).any():
        return None  # running totals
    body.details.append(Message("read.slices_added", column=body.block.label(column)))
    if len(short := np.flatnonzero(rows & (sizes[keys] < needed))):
        body.notes.append(Message("read.slices_missing", where=body.block.where(short[0], column), count=needed))
    return np.asarray(sizes[keys] >= needed)


def _whole_rows(body: Body, column: int, keys: np.ndarray, rows: np.ndarray) -> np.ndarray | None:
    """The rows that cover every cause, hour or the like. None if all rows are to be summed."""
    cells = body.block.cells(column)
    is_total = _total_labels(cells)
    if is_total[rows].any():
        return is_total
    labels = [cell_text(label) for label in cells.labels[pd.unique(cells.codes[rows])]]
    splits = len(np.unique(numbered(keys, cells.codes)[rows])) > len(np.unique(keys[rows]))
    if not splits and not (len(labels) == 1 and meaning(labels[0]).is_part):
        return np.ones(len(rows), dtype=bool)
    if body.options.as_totals:
        return None
    listed = [f"“{label[:30]}”" for label in labels[:4]]
    raise Unusable(Message("read.holds_breakdown", column=body.block.label(column), labels=listed), weight=5)
