"""Records whose rows are not one wildfire each: planned burns, false alarms, floods, and fires listed twice."""

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import Meaning, meaning
from chilefire.read.layout.regions import numbered
from chilefire.read.layout.times import Times
from chilefire.read.numbers import is_blank
from chilefire.read.parts.body import Body
from chilefire.read.sheets.grid import HEAD_ROWS, Cells
from chilefire.read.text import cell_text

_MOST_TYPES = 100


def leave_out_other_events(body: Body, kept: np.ndarray) -> np.ndarray:
    """The rows that are wildfires, where a column of types shows that some are not."""
    block, stubs = body.block, body.stubs
    for column in () if body.options.as_totals else (*stubs.breakdowns, *stubs.others):
        header = meaning(block.name(column))
        if not header.has("event") or header.has("cause") or header.unknown:
            continue
        seen = [meaning(cell_text(cell)) for cell in set(block.sample(column, HEAD_ROWS))]
        if len(seen) > _MOST_TYPES or not any(_is_other(kind, seen) for kind in seen):
            continue
        cells = block.cells(column)
        is_other = np.array([_is_other(meaning(cell_text(label)), seen) for label in cells.labels])
        dropped = is_other[cells.codes] & kept
        labels = [f"“{cell_text(label)[:30]}”" for label in cells.labels[np.unique(cells.codes[dropped])[:4]]]
        if labels:
            body.notes.append(Message("read.other_events", place=block.grid.place, count=dropped.sum(), labels=labels))
        kept = kept & ~dropped
    return kept


def _is_other(kind: Meaning, seen: list[Meaning]) -> bool:
    """Where no type is a wildfire, the types may be causes, and "vehicle" one of them."""
    if not any(map(_is_wildfire, seen)):
        return kind.has("false_alarm")
    if any(other.has("other_hazard") for other in seen):
        return not _is_wildfire(kind)
    return kind.has("no_wildfire", "false_alarm")


def _is_wildfire(kind: Meaning) -> bool:
    return kind.has("fire") and not kind.has("no_wildfire", "false_alarm")


def fires_by_row(body: Body, times: Times, rows: np.ndarray) -> np.ndarray | None:
    """A number for each row's fire, if some rows share an ID and a date, as when a fire crosses a border."""
    block = body.block

    def fires(cells: Cells, rows: np.ndarray, *periods: np.ndarray) -> np.ndarray:
        is_unnamed = cells.map(lambda cell: is_blank(cell) or cell in (0, "0"), bool)[rows]
        ids = np.where(is_unnamed, len(cells.labels) + rows, cells.codes[rows])
        return numbered(ids, *(period[rows] for period in periods))

    head = block.grid.cells[block.top : block.bottom]
    early, dates = rows[rows < len(head)], (times.year, times.month, times.day)
    for column in block.columns if len(early) and not body.options.as_totals else ():
        if not _identifies_fires(meaning(block.name(column))):
            continue
        cells = Cells.of(head[:, column])
        by_year, by_date = (len(early) - fires(cells, early, *by).max() - 1 for by in (dates[:1], dates))
        # Numbers that start again in each place, or that code something else, also recur on other dates.
        if 0.8 * by_year < by_date <= len(early) * (0.8 if times.has_days else 0.3):
            found = fires(block.cells(column), rows, *dates)
            about = {"place": block.grid.place, "column": block.label(column)}
            body.notes.append(Message("read.same_fire", count=len(rows) - int(found.max()) - 1, **about))
            return found
    return None


def _identifies_fires(header: Meaning) -> bool:
    is_id = (header.has("id") and not header.has("code")) or (header.has("id", "count") and header.has("fire"))
    return is_id and not header.unknown and not header.has("place", "breakdown", "start")


def counted_once(body: Body, area: Floats, fires: np.ndarray) -> Floats:
    """Rows of one fire hold its pieces, unless nearly every such fire has one area in all its rows."""
    rows = pd.DataFrame({"fire": fires, "area": area})
    later, same = rows.duplicated("fire") & (area > 0), rows.duplicated() & (area > 0)
    if not later.any() or same.sum() < 0.9 * later.sum():
        return area
    body.notes.append(Message("read.same_area", place=body.block.grid.place))
    return np.where(same, 0, area)
