"""The few notes that every command shows about what was read. `chilefire data` has the whole account."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from chilefire.core.words import Message
from chilefire.read.account import Difference
from chilefire.read.figures import TOTAL, Figures, figure_title

_MOST_CHANGES_NOTED = 4
_MATERIAL_SHARE = 0.01


def with_account_noted(figures: Figures) -> Figures:
    notes = [*_each_once(figures.notes), *_changes(figures)]
    if mismatches := figures.account.mismatches:
        notes.append(Message("read.mismatches", count=len(mismatches)))
    return replace(figures, notes=tuple(notes))


def _each_once(notes: Iterable[Message]) -> list[Message]:
    """What holds for several sheets of a file is said of the first, and what holds for both measures is said once."""
    alike: dict[str, list[Message]] = {}
    for note in notes:
        values = {name: value for name, value in note.values.items() if name != "measure"}
        if isinstance(place := values.get("place"), Message):
            values["place"] = place.values["file"]
        alike.setdefault(repr((note.key, values)), []).append(note)
    return [
        Message(first.key, **{**first.values, "measure": Message("read.both_measures")})
        if others and "measure" in first.values
        else first
        for first, *others in alike.values()
    ]


def _changes(figures: Figures) -> Iterator[Message]:
    """The largest changes to another file's figures are named. A file's own small slips are not the user's doing."""
    own: list[Difference] = []
    others: list[Difference] = []
    for row in figures.account.changes:
        (own if isinstance(row.kind, Message) and row.kind.key == "read.over_table" else others).append(row)
    others.sort(key=lambda row: (row.month != 0, row.region != TOTAL, -_share(row)))
    for row in others[:_MOST_CHANGES_NOTED]:
        figure = figure_title(row.region, row.measure, row.season, row.month, figures.season_start)
        yield Message("read.changed", figure=figure, kept=round(row.kept, 2), other=round(row.other, 2), kind=row.kind)
    if len(others) > _MOST_CHANGES_NOTED:
        yield Message("read.more_changes", count=len(others) - _MOST_CHANGES_NOTED)
    if count := sum(_share(row) > _MATERIAL_SHARE for row in own):
        yield Message("read.tables_differ", count=count)


def _share(row: Difference) -> float:
    return abs(row.kept - row.other) / max(row.kept, row.other)
