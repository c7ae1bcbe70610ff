"""A series checked, sorted and laid on a regular calendar, with its gaps kept in place."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats, Ints
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, Text, first_and_last
from chilefire.read.figures import TOTAL, season_label, season_of

FEWEST_VALUES = 5
RECENT_SEASONS = 10
MOST_VALUES = 6_000
LARGEST_VALUE = 1e15
_STEPS_A_YEAR = {"Y": 1, "Q": 4, "M": 12}


@dataclass(frozen=True, eq=False)
class History:
    """What is known at a forecast's origin.

    Attributes:
        values: Oldest first, NaN in a gap. The first and the last are known.
        index: Integer seasons, or a quarterly or monthly PeriodIndex.
        estimated: Seasons whose total was worked out from only some of its regions.
        skipped: Empty steps that the input had after its last value.
        under_way: An unfinished season that was left out.
    """

    values: Floats
    index: pd.Index
    measure: str = "value"
    region: str = TOTAL
    region_name: str = TOTAL
    season_start: int = 1
    provisional: frozenset[int] = frozenset()
    estimated: frozenset[int] = frozenset()
    skipped: int = 0
    under_way: int | None = None

    def __len__(self) -> int:
        return len(self.values)

    @property
    def steps_a_year(self) -> int:
        return _STEPS_A_YEAR[self.index.freqstr[0]] if isinstance(self.index, pd.PeriodIndex) else 1

    @property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def recent(self) -> Floats:
        return self.known[-RECENT_SEASONS * self.steps_a_year :]

    @property
    def title(self) -> Text:
        """The measure with its unit, and the region unless it is the total."""
        name = measure_title(self.measure)
        return name if self.region == TOTAL else Message("terms.of_region", measure=name, region=self.region_name)

    @property
    def notes(self) -> tuple[Message, ...]:
        gaps = [self.label(step) for step in self.index[np.isnan(self.values)]]
        notes = []
        if gaps:
            notes.append(Message("series.gaps", title=self.title, count=len(gaps), steps=first_and_last(gaps)))
        if estimated := [self.label(season) for season in sorted(self.estimated) if season <= self.index[-1]]:
            notes.append(Message("series.estimated", title=self.title, steps=first_and_last(estimated)))
        if self.steps_a_year == 1 and self.under_way == self.index[-1] + 1:
            notes.append(Message("series.under_way", season=self.label(self.under_way)))
        if self.skipped:
            notes.append(Message("series.empty_end", title=self.title, last=self.label(self.index[-1])))
        if np.ptp(self.known) == 0:
            notes.append(Message("series.constant", title=self.title, value=self.values[0]))
        return tuple(notes)

    def label(self, step: Any) -> str:
        return season_label(int(step), self.season_start) if isinstance(step, Integral) else str(step)

    def future(self, horizon: int) -> pd.Index:
        return _steps(self.index[-1] + 1, horizon)

    def peers_of(self, step: Any) -> Floats:
        """The known values to compare a step with: every season, or the same month of every year."""
        if self.steps_a_year == 1:
            return self.known
        values = self.values[(step - self.index[0]).n % self.steps_a_year :: self.steps_a_year]
        if np.isnan(values).all():
            raise ChilefireError("series.no_peers", step=str(step))
        return values[~np.isnan(values)]

    def first(self, count: int) -> "History":
        """The history as it stood after `count` steps, less any gap at its end."""
        end = int(np.flatnonzero(~np.isnan(self.values[:count]))[-1]) + 1
        return replace(self, values=self.values[:end].copy(), index=self.index[:end], skipped=0, under_way=None)

    def holding(self, values: Floats) -> "History":
        """The same series with other values, which end at the same step."""
        return replace(self, values=values, index=_steps(self.index[-1] - len(values) + 1, len(values)))

    def on(self, steps: pd.Index) -> Floats:
        """The values at these steps, NaN where there is none."""
        at = _positions(steps) - _positions(self.index[:1])
        return np.where((at >= 0) & (at < len(self)), self.values.take(at, mode="clip"), np.nan)

    def to_series(self) -> pd.Series:
        return pd.Series(self.values, self.index, name=self.measure)


def measure_title(measure: str) -> Text:
    return Message(f"terms.{measure}") if measure in ("fires", "hectares", "area", "value") else measure


def as_history(y: Any, *, season_start: int | None = None, fewest: int = FEWEST_VALUES) -> History:
    """Check a Series (by year, period or date, in any order) or a plain sequence, and lay it on its calendar."""
    if isinstance(y, History):
        return y
    if np.ndim(y) != 1:
        raise ChilefireError("series.not_one_series")
    series = y if isinstance(y, pd.Series) else pd.Series(y)
    about = series.attrs
    measure = about.get("measure") or (series.name if isinstance(series.name, str) else "value")
    values = _checked_values(series)
    known = ~np.isnan(values)
    if known.sum() < fewest:
        raise ChilefireError("series.too_short", count=int(known.sum()), needed=fewest)

    index = _calendar(series.index)
    if index.has_duplicates:
        raise ChilefireError("series.duplicate", step=str(index[index.duplicated()][0]))
    positions = _positions(index)
    first, last = positions[known].min(), positions[known].max()
    if last - first >= MOST_VALUES:
        raise ChilefireError("series.too_long", count=int(last - first + 1), most=MOST_VALUES)
    regular = np.full(last - first + 1, np.nan)
    regular[positions[known] - first] = values[known]

    start = season_start if season_start is not None else about.get("season_start", 1)
    if start not in range(1, 13):
        raise ChilefireError("series.bad_season_start", given=start)
    return History(
        regular,
        _steps(index[int(np.flatnonzero(positions == first)[0])], len(regular)),
        measure=measure,
        region=about.get("region", TOTAL),
        region_name=about.get("region_name", TOTAL),
        season_start=int(start),
        provisional=frozenset(about.get("provisional", ())),
        estimated=frozenset(about.get("estimated", ())),
        skipped=int(positions.max() - last),
        under_way=season_of(through.year, through.month, start) if (through := about.get("through")) else None,
    )


def _steps(first: Any, count: int) -> pd.Index:
    if isinstance(first, pd.Period):
        return pd.period_range(first, periods=count, name="period")
    return pd.RangeIndex(first, first + count, name="season")


def _positions(index: pd.Index) -> Ints:
    return np.asarray(index.asi8 if isinstance(index, pd.PeriodIndex) else index, dtype=np.int64)


def _checked_values(series: pd.Series) -> Floats:
    numeric = series if series.dtype.kind in "fiu" else pd.to_numeric(series, errors="coerce")
    values = numeric.to_numpy(dtype=float, na_value=np.nan)
    faults = {
        "series.not_a_number": np.isnan(values) & pd.notna(series.to_numpy()),
        "series.negative": values < 0,
        "series.too_large": values > LARGEST_VALUE,
    }
    for key, faulty in faults.items():
        if faulty.any():
            at = int(faulty.argmax())
            raise ChilefireError(key, step=str(series.index[at]), value=str(series.iloc[at]), most=LARGEST_VALUE)
    return values


def _calendar(index: pd.Index) -> pd.Index:
    """Integer years, or quarterly or monthly periods."""
    if index.inferred_type in ("date", "datetime", "datetime64"):
        index = pd.DatetimeIndex(index).tz_localize(None).to_period("M")
        spacing = np.gcd.reduce(np.diff(np.sort(index.asi8)))
        if spacing % 3 == 0 and spacing:
            index = index.asfreq("Y" if spacing % 12 == 0 else "Q")
    if isinstance(index, pd.PeriodIndex):
        if index.freqstr[0] not in _STEPS_A_YEAR or index.hasnans:
            raise ChilefireError("series.bad_index", example=str(index[0]))
        return pd.Index(index.year, dtype="int64") if index.freqstr[0] == "Y" else index
    if index.dtype.kind == "i" and not index.hasnans:
        return index
    years = np.asarray(pd.to_numeric(index.to_flat_index(), errors="coerce"), dtype=float)
    if not (years == np.round(years)).all():
        raise ChilefireError("series.bad_index", example=str(index[years != np.round(years)][0]))
    return pd.Index(years.astype("int64"))
