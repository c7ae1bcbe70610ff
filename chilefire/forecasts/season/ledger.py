"""One series as it was known on a day of a season. Nothing later gets in, so no later step can leak it."""

from dataclasses import dataclass
from datetime import date
from numbers import Real

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.forecasts.season.origin import month_end, months_into, season_after, season_end, usable_day
from chilefire.read.figures import season_of
from chilefire.series.history import FEWEST_VALUES, LARGEST_VALUE, History, as_history

MOST_SEASONS_UNSEEN = 10


@dataclass(frozen=True, eq=False)
class Ledger:
    """Attributes:
    history: The totals of the seasons before this one.
    past: Those seasons' months in the season's order, with a row for each from the first up to the last before.
    covered: For each of this season's months, the part that `so_far` covers, from 0 to 1.
    months: This season's figures by month, 0 where not covered. None if only their sum is known.
    through: The last day covered. None before the season, or with no figures for it.
    """

    history: History
    season: int
    past: Floats
    covered: Floats
    so_far: float
    months: Floats | None
    through: date | None
    notes: tuple[Message, ...] = ()

    @property
    def seasons(self) -> pd.Index:
        """The seasons of the rows of `past`."""
        return pd.RangeIndex(self.season - len(self.past), self.season, name="season")

    @property
    def elapsed(self) -> float:
        """How many months into the season `through` is."""
        return months_into(self.through, self.season, self.history.season_start) if self.through else 0.0

    def past_sums(self, weights: Floats) -> Floats:
        """Each past season's weighted sum of months, NaN if it lacks one that counts."""
        return self.past[:, weights > 0] @ weights[weights > 0]


def open_ledger(
    monthly: pd.Series,
    season_start: int,
    totals: pd.Series | None,
    through: date | None,
    so_far: float | None = None,
    *,
    fewest: int = FEWEST_VALUES,
) -> Ledger:
    months, whole = _checked(monthly, season_start, 12), _checked(totals, season_start, 1)
    ending = _last_day_of(months, monthly.attrs.get("through"))
    notes: tuple[Message, ...] = ()
    if so_far is not None:
        if through is None:
            raise ChilefireError("season.needs_through")
        if not isinstance(so_far, Real) or not 0 <= float(so_far) <= LARGEST_VALUE:
            raise ChilefireError("season.bad_so_far", given=str(so_far))
        season, known_to = season_of(through.year, through.month, season_start), through
    else:
        known_to = through = through or _default_day(months, whole, ending, season_start)
        season = season_after(through, season_start)
        if ending:
            unfinished = bool(monthly.attrs.get("through")) or ending != season_end(season, season_start)
            known_to, notes = usable_day(through, ending, unfinished)

    grid = _by_season(months, whole, season, season_start)
    history = _past_totals(grid[:-1], whole, season, season_start, monthly, fewest)
    if season - history.index[-1] > MOST_SEASONS_UNSEEN:
        raise ChilefireError("season.too_far", through=through, last=history.label(history.index[-1]))
    past = grid[history.index[0] - season - 1 : -1]
    covered = np.clip(months_into(known_to, season, season_start) - np.arange(12), 0, 1)
    if so_far is not None:
        return Ledger(history, season, past, covered, float(so_far), None, through)

    covered[np.isnan(grid[-1])] = 0
    current = np.where(covered > 0, grid[-1], 0)
    if not covered.any():
        return Ledger(history, season, past, covered, 0.0, current, None, notes)
    last = int(np.flatnonzero(covered)[-1])
    period = pd.Period(season_end(season, season_start), "M") - 11 + last
    known_to = min(known_to, month_end(date(period.year, period.month, 1)))
    if known_to < through and not notes:
        notes += (Message("season.ends_earlier", title=history.title, asked=through, used=known_to),)
    if holes := [(season_start - 1 + at) % 12 + 1 for at in range(last) if not covered[at]]:
        notes += (Message("season.holes", title=history.title, months=holes),)
    return Ledger(history, season, past, covered, float(current.sum()), current, known_to, notes)


def _checked(series: pd.Series | None, season_start: int, steps_a_year: int) -> History | None:
    if series is None or (np.ndim(series) == 1 and not np.any(pd.notna(series))):
        return None
    history = as_history(series, season_start=season_start, fewest=1)
    if history.steps_a_year != steps_a_year:
        raise ChilefireError("season.not_months" if steps_a_year == 12 else "season.not_seasons")
    return history


def _last_day_of(months: History | None, stated: date | None) -> date | None:
    if months is None:
        return None
    end = month_end(date(months.index[-1].year, months.index[-1].month, 1))
    return stated if stated and month_end(stated) == end else end


def _default_day(months: History | None, whole: History | None, ending: date | None, season_start: int) -> date:
    """Where the months end; or later, past seasons that they list as empty and whose totals are known."""
    last_total = season_end(whole.index[-1], season_start) if whole else None
    if not months or not ending:
        if not last_total:
            raise ChilefireError("series.too_short", count=0, needed=FEWEST_VALUES)
        return last_total
    listed = months.index[-1] + months.skipped + 1
    last_listed = season_end(season_of(listed.year, listed.month, season_start) - 1, season_start)
    return max(ending, min(last_total, last_listed)) if months.skipped >= 12 and last_total else ending


def _by_season(months: History | None, whole: History | None, season: int, season_start: int) -> Floats:
    """A row of months for each season from the first on record to this one."""
    firsts = [season, *([whole.index[0]] if whole else [])]
    if months is None:
        return np.full((season - min(firsts) + 1, 12), np.nan)
    count = season - min(*firsts, season_of(months.index[0].year, months.index[0].month, season_start)) + 1
    return months.on(pd.period_range(end=season_end(season, season_start), periods=12 * count, freq="M")).reshape(
        -1, 12
    )


def _past_totals(
    past: Floats, whole: History | None, season: int, season_start: int, monthly: pd.Series, fewest: int
) -> History:
    """A published total wins over the sum of the months, as it does in `forecast`."""
    seasons, sums = pd.RangeIndex(season - len(past), season), past.sum(axis=1)
    published = whole.on(seasons) if whole else sums
    totals = pd.Series(np.where(np.isnan(published), sums, published), seasons, name=monthly.name)
    totals.attrs = {**monthly.attrs, "through": None}
    if totals.count() < fewest:
        raise ChilefireError("season.too_few_seasons", count=int(totals.count()), needed=fewest)
    return as_history(totals.loc[: totals.last_valid_index()], season_start=season_start, fewest=fewest)
