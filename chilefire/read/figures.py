"""Fire statistics in one tidy table, whatever they were read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.read.account import Account

TOTAL = "total"
COLUMNS = ["region", "measure", "season", "month", "value"]


@dataclass(frozen=True, eq=False, repr=False)
class Figures(Result):
    """What was read. `series`, `monthly` and `by_region` give the inputs of a forecast.

    Attributes:
        table: `region, measure, season, month, value`. `month` is missing on a season's total. There is always a
            region "total". An unknown value has no row.
        season_start: The month in which a season begins.
        regions: Display names by region code, in the order to show them, without the total.
        split_from: For a region carved out of another, its parent and its own first season.
        provisional: Seasons whose figures are not final.
        through: The last day covered, if the last season is unfinished.
        source: Whom to credit, or the files' names.
        account: Which cells were read and how, what was skipped, what does not add up and what was replaced.
    """

    topic = "figures"
    table: pd.DataFrame
    season_start: int = 1
    regions: Mapping[str, str] = field(default_factory=dict)
    split_from: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    provisional: frozenset[int] = frozenset()
    through: date | None = None
    source: str = ""
    notes: tuple[Message, ...] = ()
    account: Account = field(default_factory=Account)

    @property
    def measures(self) -> list[str]:
        return sorted(self.table.measure.unique(), key=lambda measure: measure != "fires")

    @property
    def unfinished(self) -> int | None:
        """The season under way, if the figures end inside one."""
        return season_of(self.through.year, self.through.month, self.season_start) if self.through else None

    def to_frame(self) -> pd.DataFrame:
        return self.table[COLUMNS].copy()

    def region_code(self, name: str) -> str:
        """The code of a region given by code or by name, in any letter case, with or without accents."""
        if name == TOTAL or name in self.regions:
            return name
        from chilefire.read.lookup import find_region

        return find_region(str(name), self.regions, self.account.other_levels)

    def until(self, season: int) -> "Figures":
        """As they stood when that season ended."""
        table = self.table[self.table.season <= season].reset_index(drop=True)
        if not (table.region == TOTAL).any():
            first = season_label(int(self.table.season.min()), self.season_start)
            raise ChilefireError("read.until_too_early", given=season, first=first)
        present = set(table.region.unique())
        is_cut = self.unfinished is not None and self.unfinished > season
        return replace(
            self,
            table=table,
            regions={code: name for code, name in self.regions.items() if code in present},
            split_from={code: origin for code, origin in self.split_from.items() if code in present},
            provisional=frozenset(year for year in self.provisional if year <= season),
            through=None if is_cut else self.through,
            notes=tuple(note for note in self.notes if note.values.get("year", season) <= season),
            account=replace(
                self.account,
                mismatches=[row for row in self.account.mismatches if row.season <= season],
                changes=[row for row in self.account.changes if row.season <= season],
            ),
        )

    def series(self, measure: str, region: str = TOTAL) -> pd.Series:
        """Whole seasons' totals, by the year in which each ends. An unfinished season is left out."""
        code = self.region_code(region)
        rows = self._whole_seasons(measure)
        return self._described(rows[rows.region == code].set_index("season").value.sort_index(), measure, code)

    def by_region(self, measure: str) -> pd.DataFrame:
        """Whole seasons' totals with a column for each region, and "total" first."""
        wide = self._whole_seasons(measure).pivot(index="season", columns="region", values="value")
        wide = wide.reindex(columns=[TOTAL, *(code for code in self.regions if code in wide)])
        wide.attrs = {**self._described(wide[TOTAL], measure, TOTAL).attrs, "regions": dict(self.regions)}
        wide.attrs["split_from"] = dict(self.split_from)
        return wide

    def monthly(self, measure: str, region: str = TOTAL) -> pd.Series:
        """Months on a PeriodIndex; empty if there are none. The last is partial if `through` falls inside it."""
        code = self.region_code(region)
        rows = self.table[(self.table.measure == measure) & (self.table.region == code) & self.table.month.notna()]
        month = rows.month.astype(int)
        year = rows.season - ((month >= self.season_start) & (self.season_start > 1))
        index = pd.PeriodIndex.from_fields(year=year, month=month, freq="M")
        return self._described(pd.Series(rows.value.to_numpy(), index).sort_index(), measure, code)

    def _whole_seasons(self, measure: str) -> pd.DataFrame:
        if measure not in self.measures:
            raise ChilefireError("core.bad_choice", what="measure", given=measure, choices=self.measures)
        rows = self.table[(self.table.measure == measure) & self.table.month.isna()]
        return rows[rows.season != self.unfinished]

    def _described(self, series: pd.Series, measure: str, code: str) -> pd.Series:
        series = series.rename(measure)
        series.attrs = {
            "measure": measure,
            "region": code,
            "region_name": self.regions.get(code, code),
            "season_start": self.season_start,
            "provisional": sorted(self.provisional),
            "through": self.through,
        }
        return series


def season_of(year: Any, month: Any, season_start: int) -> Any:
    """The season of a month, named by the year in which it ends.

    >>> season_of(2016, 7, season_start=7), season_of(2016, 7, season_start=1)
    (2017, 2016)
    """
    return year + ((month >= season_start) & (season_start > 1))


def season_label(season: int, season_start: int) -> str:
    """
    >>> season_label(2027, season_start=7), season_label(2027, season_start=1)
    ('2026-27', '2027')
    """
    return f"{season - 1}-{season % 100:02d}" if season_start > 1 else str(season)


def figure_title(region: str, measure: str, season: int, month: int, season_start: int) -> Message:
    """Names one figure. `month` is 0 for the season's total."""
    key = "read.figure_of_month" if 1 <= month <= 12 else "read.figure_of_season"
    label = season_label(season, season_start)
    return Message(key, measure=Message(f"terms.{measure}"), region=region, season=label, month=month)
