"""The columns that label a table's rows, and finding one by its name."""

from dataclasses import dataclass, field

from chilefire.core.words import Message
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.unusable import Unusable
from chilefire.read.sheets.grid import column_letter
from chilefire.read.text import name_key


@dataclass
class Stubs:
    """Columns by their role. `places` run from the coarsest, and `others` are text of no known role.

    `spans` if a season's first and last years have a column each.
    """

    season: int | None = None
    month: int | None = None
    day: int | None = None
    date: int | None = None
    measure: int | None = None
    unit: int | None = None
    multiplier: int | None = None
    provisional: int | None = None
    places: list[int] = field(default_factory=list)
    breakdowns: list[int] = field(default_factory=list)
    identifiers: list[int] = field(default_factory=list)
    others: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    chosen_place: int | None = None
    spans: bool = False

    @property
    def times(self) -> list[int]:
        return [column for column in (self.date, self.season, self.month, self.day) if column is not None]


def column_called(block: Block, name: str) -> int | None:
    """The column with this header, whole or its lowest row, or else with this letter."""
    key = name_key(name)
    for matches in (
        lambda column: block.name(column) == name,
        lambda column: key in (name_key(block.name(column)), name_key(" ".join(block.header[column]))),
        lambda column: column_letter(column) == name.upper(),
    ):
        if (found := next(filter(matches, block.columns), None)) is not None:
            return found
    return None


def no_such_column(block: Block, name: str) -> Unusable:
    choices = [block.label(column) for column in block.columns[:30]]
    return Unusable(Message("read.no_such_column", given=name, choices=choices), weight=8)
