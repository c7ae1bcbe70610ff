"""One measure's figures laid out by region, season and month, with the totals that follow from them."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, first_and_last
from chilefire.read.account import Difference
from chilefire.read.facts import NO_MONTH, WHOLE_SEASON
from chilefire.read.figures import TOTAL, season_label
from chilefire.read.knowledge.publishers import Publisher
from chilefire.read.limits import MOST_CELLS
from chilefire.read.rounding import differ

MONTHS = slice(1, 13)
_RECENT_SEASONS, _MATERIAL_SHARE = 3, 0.05
_MOST_UNDATED = 0.25


def slot_of(month: np.ndarray | int, season_start: int) -> np.ndarray:
    """1 for a season's first month, and 12 for its last. A total and an unknown month stay as they are."""
    return np.where((month > WHOLE_SEASON) & (month < NO_MONTH), (month - season_start) % 12 + 1, month)


@dataclass
class Cube:
    """`values` is regions x seasons x slots, with the total as region 0, and NaN where unknown.

    `listed` marks the figures that had a cell, be it blank, and `due` the months that have passed.
    """

    measure: str
    regions: list[str]
    seasons: np.ndarray
    season_start: int
    values: np.ndarray
    listed: np.ndarray
    due: np.ndarray
    mismatches: list[Difference] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    @classmethod
    def of(cls, measure: str, facts: pd.DataFrame, regions: list[str], season_start: int) -> "Cube":
        seasons, at_season = np.unique(facts.season.to_numpy(), return_inverse=True)
        month = facts.month.to_numpy()
        shape = (len(regions) + 1, len(seasons), NO_MONTH + 1 if month.any() else 1)
        if np.prod(shape) > MOST_CELLS:
            raise ChilefireError("read.too_many_figures", regions=len(regions), seasons=len(seasons), most=MOST_CELLS)
        at = pd.Index([TOTAL, *regions]).get_indexer(facts.region), at_season, slot_of(month, season_start)
        values, listed = np.full(shape, np.nan), np.zeros(shape, dtype=bool)
        values[at], listed[at] = facts.value.to_numpy(), True
        return cls(measure, [TOTAL, *regions], seasons, season_start, values, listed, np.ones((len(seasons), 12), bool))

    @property
    def has_months(self) -> bool:
        return self.values.shape[2] > 1

    @property
    def totals(self) -> np.ndarray:
        return self.values[:, :, WHOLE_SEASON]

    @property
    def months(self) -> np.ndarray:
        return self.values[:, :, MONTHS]

    def month_sums(self) -> np.ndarray:
        return np.nansum(self.values[:, :, 1:], axis=2)

    def leaves_out_quiet_months(self) -> bool:
        """Whether most seasons lack the row of some month, as when an agency lists only the months with fires."""
        listed = self.listed[:, :, MONTHS]
        has_any = np.array(listed.any(axis=2))
        has_any[:, [0, -1]] &= len(self.seasons) == 1
        if has_any.sum() < 2:
            has_any = np.array(listed.any(axis=2))
            is_inner = (
                np.maximum.accumulate(listed, axis=2) & np.maximum.accumulate(listed[..., ::-1], axis=2)[..., ::-1]
            )
            is_alike = has_any.sum() > 1 and (listed[has_any] == listed[has_any][0]).all() and not listed[has_any].all()
            return bool(is_alike or (is_inner & ~listed).sum() >= 3)
        return bool((~listed & self.due)[has_any].any(axis=1).mean() > 0.5)

    def fill_quiet_months(self) -> None:
        listed = self.listed[:, :, MONTHS]
        is_quiet = ~listed & self.listed[:, :, 1:].any(axis=2, keepdims=True) & self.due
        if len(self.regions) > 2 and len(self.seasons) > _RECENT_SEASONS:
            # A region that stops short of months in which it always matters has not reported them yet.
            recent = np.nan_to_num(self.months[1:, -1 - _RECENT_SEASONS : -1])
            matters = (recent > _MATERIAL_SHARE * recent.sum(axis=0)).all(axis=1) & listed[1:, :-1].all(axis=1)
            has_stopped = ~np.maximum.accumulate(listed[1:, -1, ::-1], axis=1)[:, ::-1]
            is_quiet[1:, -1] &= ~(matters & has_stopped)
        self.months[is_quiet] = 0

    def fill_undated(self) -> None:
        """A season whose only figure has no month is complete. Zeros let it be summed, until `forget_undated`."""
        undated, has_months = self.values[:, :, NO_MONTH], np.asarray(self.listed[:, :, MONTHS].any(axis=2))
        # So is a region that has only its total, where the others' months are to give the country's.
        is_summed = has_months[1:].any(axis=0) & ~has_months[0] & self.due.all(axis=1)
        np.copyto(undated[1:], self.totals[1:], where=is_summed & ~has_months[1:] & np.isnan(undated[1:]))
        self.months[(~np.isnan(undated) & ~has_months)[:, :, None] & self.due] = 0

    def forget_undated(self) -> None:
        """Months that leave out much of their season are unknown, however many of them are listed."""
        undated, sums = self.values[:, :, NO_MONTH], self.month_sums()
        had_months = np.asarray(~np.isnan(self.months[0]).all(axis=1))
        is_vague = undated > _MOST_UNDATED * sums
        self.months[is_vague] = np.nan
        if (is_vague[0] & had_months).any():
            self.note("read.undated", self.seasons[is_vague[0] & had_months])
        if ((undated[0] > _MATERIAL_SHARE * sums[0]) & had_months & ~is_vague[0]).any():
            self.notes.append(Message("read.partly_undated"))

    def fill_proven_zeros(self) -> None:
        """A blank is zero where the other figures already add up to the printed total."""
        if self.has_months:
            proven = ~np.isnan(self.totals) & ~differ(self.totals, self.month_sums(), self.measure)
            proven &= self.listed[:, :, MONTHS].any(axis=2)
            self.months[np.isnan(self.months) & proven[:, :, None] & self.due] = 0
        whole, parts = self.totals[0], self.totals[1:]
        proven = ~np.isnan(whole) & ~differ(whole, np.nansum(parts, axis=0), self.measure)
        has_begun = np.maximum.accumulate(~np.isnan(parts), axis=1)
        parts[np.isnan(parts) & self.listed[1:, :, WHOLE_SEASON] & has_begun & proven] = 0

    def sum_months(self, rows: slice) -> None:
        if not self.has_months:
            return
        is_whole = (~np.isnan(self.months[rows]) | ~self.due).all(axis=2) & self.due.any(axis=1)
        sums, totals = np.nansum(self.values[rows, :, 1:], axis=2), self.totals[rows]
        for region, season in np.argwhere(is_whole & differ(totals, sums, self.measure, 12)):
            self._mismatch("read.of_months", region + rows.start, season, 0, sums[region, season])
        np.copyto(totals, sums, where=is_whole & np.isnan(totals))

    def sum_regions(self, publisher: Publisher | None) -> None:
        """The total is the regions' sum where none is printed, and unknown where a region is."""
        parts, whole = self.values[1:], self.values[0]
        known = ~np.isnan(parts)
        if not known.any():
            return
        needed = self._needed(known.any(axis=2), publisher)
        is_whole = (known | ~needed[:, :, None]).all(axis=0) & known.any(axis=0)
        sums = np.nansum(parts, axis=0)
        if self.has_months:
            is_whole[:, NO_MONTH] = known[:, :, NO_MONTH].any(axis=0) & np.isnan(whole[:, MONTHS]).all(axis=1)
        faulty = differ(whole, sums, self.measure, len(parts)) & known.any(axis=0) & (is_whole | (sums > whole))
        for season, slot in np.argwhere(faulty[:, :NO_MONTH]):
            self._mismatch("read.of_regions", 0, season, slot, sums[season, slot])
        if len(gaps := self.seasons[np.isnan(whole[:, 0]) & ~is_whole[:, 0] & known[:, :, 0].any(axis=0)]):
            self.note("read.total_unknown", gaps)
        np.copyto(whole, sums, where=is_whole & np.isnan(whole))

    def _needed(self, reported: np.ndarray, publisher: Publisher | None) -> np.ndarray:
        """The regions without which each season's total is unknown."""
        listed = self.listed[1:].any(axis=2)
        needed = np.broadcast_to(reported.any(axis=1, keepdims=True), reported.shape).copy()
        not_begun = ~np.maximum.accumulate(reported, axis=1)
        absent = ~listed & ~self._overdue(reported)
        if self.has_months and self.leaves_out_quiet_months():
            needed &= ~absent
        if publisher and publisher.regions:
            firsts = np.array([publisher.first_season(code) for code in self.regions[1:]])
            is_early = self.seasons < firsts[:, None]
            is_gap = listed & (reported & is_early).any(axis=1, keepdims=True)  # the file does cover its early seasons
            needed &= ~(not_begun & is_early & ~is_gap)
        seasons = reported.any(axis=0)
        # Regions that join late, or have no row in quiet seasons, must not leave most seasons without a total.
        for excused, key in ((not_begun, "read.late_regions"), (absent, "read.absent_regions")):
            is_too_few = np.isnan(self.totals[0]).all() and (reported | ~needed).all(axis=0)[seasons].mean() < 0.5
            if is_too_few and (short := (needed & excused).any(axis=0) & seasons).any():
                needed &= ~excused
                self.note(key, self.seasons[short])
        return needed

    def _overdue(self, reported: np.ndarray) -> np.ndarray:
        """The last few seasons of a region that had been a steady part of the total, and has yet to report them."""
        overdue = np.zeros_like(reported)
        sizes = np.nansum(self.values[1:], axis=2)
        matters = sizes > _MATERIAL_SHARE * sizes.sum(axis=0)
        end = len(self.seasons)
        for first in range(max(end - _RECENT_SEASONS, 2), end):
            recent = slice(max(first - _RECENT_SEASONS, 0), first)
            was_steady = reported[:, recent].all(axis=1) & matters[:, recent].any(axis=1)
            overdue[was_steady & ~reported[:, first:].any(axis=1), first:] = True
        return overdue

    def note(self, key: str, seasons: np.ndarray) -> None:
        labels = first_and_last([season_label(int(season), self.season_start) for season in seasons])
        self.notes.append(Message(key, measure=Message(f"terms.{self.measure}"), seasons=labels, year=int(seasons[0])))

    def _mismatch(self, key: str, region: int, season: int, slot: int, parts: float) -> None:
        month = int((slot + self.season_start - 2) % 12 + 1) if slot else WHOLE_SEASON
        about = self.regions[region], self.measure, int(self.seasons[season]), month
        self.mismatches.append(Difference(Message(key), *about, float(self.values[region, season, slot]), float(parts)))

    def facts(self) -> pd.DataFrame:
        """In the order in which they are shown: by region and season, the total and then the months as they pass."""
        region, season, slot = np.nonzero(~np.isnan(self.values[:, :, :NO_MONTH]))
        return pd.DataFrame({
            "region": pd.Index(self.regions).take(region),
            "measure": pd.Index([self.measure]).take(np.zeros(len(region), dtype=np.intp)),
            "season": self.seasons[season].astype(np.int64),
            "month": np.where(slot > 0, (slot + self.season_start - 2) % 12 + 1, WHOLE_SEASON),
            "value": self.values[region, season, slot],
        })  # fmt: skip
