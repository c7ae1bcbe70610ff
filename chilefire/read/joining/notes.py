"""The few notes that every command shows about what was read."""

from dataclasses import replace

from chilefire.core.words import Message
from chilefire.read.figures import TOTAL, Figures, figure_title

_MOST_CHANGES_NOTED = 10


def with_account_noted(figures: Figures) -> Figures:
    """Add notes of what was replaced and what does not add up, which every command then shows."""
    changes, mismatches = figures.account.changes, figures.account.mismatches
    notes = list(figures.notes)
    for row in sorted(changes, key=lambda row: (row.month != 0, row.region != TOTAL))[:_MOST_CHANGES_NOTED]:
        figure = figure_title(row.region, row.measure, row.season, row.month, figures.season_start)
        notes.append(Message("read.changed", figure=figure, kept=row.kept, other=row.other, kind=row.kind))
    if len(changes) > _MOST_CHANGES_NOTED:
        notes.append(Message("read.more_changes", count=len(changes) - _MOST_CHANGES_NOTED))
    if mismatches:
        notes.append(Message("read.mismatches", count=len(mismatches)))
    return replace(figures, notes=tuple(notes))
