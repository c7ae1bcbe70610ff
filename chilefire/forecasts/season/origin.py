"""The day from which a season is looked at."""

from calendar import monthrange
from datetime import date, timedelta
from typing import TypeAlias

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.figures import season_of
from chilefire.read.periods import day_of

Through: TypeAlias = str | date | pd.Period


def last_day(through: Through) -> date:
    """The last day of a month, or the day itself.

    >>> last_day("2024-02"), last_day("15/01/2027")
    (datetime.date(2024, 2, 29), datetime.date(2027, 1, 15))
    """
    day = day_of(through if isinstance(through, date) else str(through))
    if not day:
        raise ChilefireError("season.bad_through", given=str(through))
    if day.unordered and day.day <= 12 and day.day != day.month:
        raise ChilefireError("season.ambiguous_through", given=str(through))
    return date(day.year, day.month, day.day) if day.day else month_end(date(day.year, day.month, 1))


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def season_end(season: int, season_start: int) -> date:
    return month_end(date(season, (season_start - 2) % 12 + 1, 1))


def season_after(day: date, season_start: int) -> int:
    """The season that is under way, or about to begin, when this day is over."""
    morrow = day + timedelta(1)
    return season_of(morrow.year, morrow.month, season_start)


def months_into(day: date, season: int, season_start: int) -> float:
    """How much of a season is over at the end of a day: 0 to 12.

    >>> months_into(date(2026, 11, 15), 2027, season_start=7)
    4.5
    """
    end = season_end(season, season_start)
    whole = 11 + 12 * (day.year - end.year) + day.month - end.month
    return min(max(whole + day.day / month_end(day).day, 0.0), 12.0)


def usable_day(asked: date, ending: date, unfinished: bool) -> tuple[date, tuple[Message, ...]]:
    """The latest day up to `asked` whose figures are known, from monthly figures that run to `ending`.

    A day inside the last month of an unfinished season dates that month's figure. Any other month's figure holds
    fires from after the day, so it cannot be used.
    """
    if asked == month_end(asked) or month_end(ending) < asked:
        return min(asked, ending), ()
    if month_end(asked) == month_end(ending) and (ending <= asked or (unfinished and ending == month_end(ending))):
        return asked, ()
    before = asked.replace(day=1) - timedelta(1)
    return before, (Message("season.whole_months_only", asked=asked, used=before),)
