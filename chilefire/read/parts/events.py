"""Records that list more than wildfires: planned burns, false alarms, floods."""

import numpy as np

from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import Meaning, meaning
from chilefire.read.parts.body import Body
from chilefire.read.sheets.grid import HEAD_ROWS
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
