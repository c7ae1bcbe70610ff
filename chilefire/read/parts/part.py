"""What one table yields, before it is set in a calendar and joined to others."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import pandas as pd

from chilefire.core.words import Message
from chilefire.read.account import Difference, Reading
from chilefire.read.knowledge.publishers import Publisher


@dataclass(eq=False)
class Part:
    """
    Attributes:
        facts: KEY and `value`, which is NaN for a blank cell.
        by_calendar_year: Whether `season` holds the calendar year of each month, and not yet its season.
        spans: Whether seasons are labelled with two years.
        first_month: The month with which its seasons begin, if the table shows it.
        is_records: Whether it counts single fires, so that a month without any had none.
        members: For each region, the finer places under it.
        coarser: The names of the level above its regions, which may show whose they are.
        other_levels: The columns of places that were not read, with the names in their first rows.
        captions: Its nearest title and its sheet's name, either of which may name its region.
        says_total: Whether a title calls it national or total.
    """

    facts: pd.DataFrame
    reading: Reading
    place: Any
    by_calendar_year: bool = False
    spans: bool = False
    first_month: int | None = None
    is_records: bool = False
    last_day: date | None = None
    provisional: set[int] = field(default_factory=set)
    publisher: Publisher | None = None
    members: dict[str, set[str]] = field(default_factory=dict)
    coarser: list[str] = field(default_factory=list)
    other_levels: dict[str, list[str]] = field(default_factory=dict)
    captions: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    says_total: bool = False
    mismatches: list[Difference] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
