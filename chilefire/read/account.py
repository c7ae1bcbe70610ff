"""How figures were read: what `chilefire data` shows, so that nothing is guessed in silence."""

from dataclasses import dataclass, field
from typing import NamedTuple

from chilefire.core.words import Message, Text


class Use(NamedTuple):
    """Columns, by letter and header, and what they were taken for."""

    columns: Text
    role: Text


@dataclass
class Reading:
    """One table that was used."""

    file: str
    sheet: str
    cells: str
    layout: Message
    uses: list[Use] = field(default_factory=list)
    details: list[Message] = field(default_factory=list)


class Skipped(NamedTuple):
    file: str
    sheet: str
    cells: str
    reason: Message


class Difference(NamedTuple):
    """Two values for one figure. `month` is 0 for a season's total, and `season` 0 for a total of all seasons."""

    kind: Text
    region: str
    measure: str
    season: int
    month: int
    kept: float
    other: float


@dataclass
class Account:
    """
    Attributes:
        mismatches: Printed totals (kept) that their parts do not add up to.
        changes: Figures that replaced others, from the bundled tables or another file or table.
        other_levels: The columns of places that `by` could choose instead, with the names in their first rows.
    """

    readings: list[Reading] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    mismatches: list[Difference] = field(default_factory=list)
    changes: list[Difference] = field(default_factory=list)
    other_levels: dict[str, list[str]] = field(default_factory=dict)
    calendar: Message | None = None
