"""A table of regions, made into parts that add up to its total."""

from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.figures import TOTAL, season_label
from chilefire.series.history import RECENT_SEASONS, History, as_history
from chilefire.series.totals import LONGEST_SILENCE, NEGLIGIBLE, completed

REST = "rest"
MOST_REGIONS = 50_000


class RegionTable:
    """Checked histories from a DataFrame with a row a season and a column a region, as `Figures.by_region` gives.

    A column "total" is the whole; without one, the regions' sum is. `completed` fills in what either lacks.

    Attributes:
        total: The whole.
        regions: By code, each with its own figures as published.
        split_from: For a region carved out of another, its parent and its own first season.
        notes: One for each column that could not be used.
    """

    def __init__(self, table: pd.DataFrame, season_start: int | None = None) -> None:
        if table.shape[1] > MOST_REGIONS:
            raise ChilefireError("regions.too_many", count=table.shape[1], most=MOST_REGIONS)
        codes = [str(code) for code in table.columns]
        if len(set(codes)) < len(codes):
            raise ChilefireError("series.duplicate", step=pd.Index(codes)[pd.Index(codes).duplicated()][0])
        about = dict(table.attrs)
        names = about.pop("regions", {})
        self.split_from: dict[str, tuple[str, int]] = about.pop("split_from", {})
        bare = table.copy(deep=False)
        bare.attrs = {}  # pandas deep-copies them for every column

        def history(column: pd.Series, code: str, **options: Any) -> History:
            column.attrs |= {"measure": "value"} | about | {"region": code, "region_name": names.get(code, code)}
            return as_history(column, season_start=season_start, **options)

        self.regions: dict[str, History] = {}
        self.notes: list[Message] = []
        for code, (_, column) in zip(codes, bare.items(), strict=True):
            if code != TOTAL:
                try:
                    self.regions[code] = history(column, code, fewest=1)
                except ChilefireError as error:
                    self.notes.append(Message("regions.failed", region=names.get(code, code), reason=error.message))
        if not self.regions:
            raise ChilefireError("regions.none")
        if any(region.steps_a_year > 1 for region in self.regions.values()):
            raise ChilefireError("regions.not_seasons")
        stated = [history(bare.iloc[:, codes.index(TOTAL)], TOTAL, fewest=1)] if TOTAL in codes else []
        every = [*stated, *self.regions.values()]
        seasons = pd.RangeIndex(min(one.index[0] for one in every), max(one.index[-1] for one in every) + 1)
        regions = np.array([region.on(seasons) for region in self.regions.values()])
        self.total = history(completed(regions, seasons, *(one.on(seasons) for one in stated)), TOTAL)

    def as_of(self, origin: int) -> tuple[dict[str, History], list[Message]]:
        """The regions as known at the end of a season, on that day's borders, with notes on any that are adjusted."""
        regions, notes = {}, []
        for code, region in self.regions.items():
            if region.index[0] <= origin:
                known = region.first(origin - region.index[0] + 1)
                if origin - known.index[-1] <= LONGEST_SILENCE:
                    regions[code] = known
                else:
                    notes.append(Message("regions.ended", region=known.region_name, last=known.label(known.index[-1])))
        for child, (parent, first) in self.split_from.items():
            if child in regions and parent in regions and regions[parent].index[0] < first == regions[child].index[0]:
                regions[parent], regions[child] = _carried_back(regions[parent], regions[child])
                if origin - first < 3 * RECENT_SEASONS:
                    names = {"child": regions[child].region_name, "parent": regions[parent].region_name}
                    notes.append(Message("regions.split", season=season_label(first, self.total.season_start), **names))
        return regions, notes

    def outcome(self, code: str, origin: int, seasons: pd.Index) -> np.ndarray:
        """What then happened inside the borders that a region had at the origin."""
        if code == TOTAL:
            return self.total.on(seasons)
        carved = [child for child, (parent, first) in self.split_from.items() if parent == code and first > origin]
        later = [np.nan_to_num(self.regions[child].on(seasons)) for child in carved if child in self.regions]
        return self.regions[code].on(seasons) + sum(later)


def remainder(total: History, regions: list[History]) -> History | None:
    """What the total holds beyond these regions, unless it has lately been negligible."""
    covered = _sum(regions, total.index) if regions else 0.0
    # A region that reports late is forecast, so its missing seasons are no part of the remainder.
    complete = total.index <= min((region.index[-1] for region in regions), default=total.index[-1])
    rest = pd.Series(np.maximum(total.values - covered, 0), total.index)[complete].dropna()
    share = rest.iloc[-RECENT_SEASONS:] / np.maximum(total.on(rest.index[-RECENT_SEASONS:]), 1e-300)
    if not (share.iloc[-3:].min() > NEGLIGIBLE or share.median() > NEGLIGIBLE):
        return None
    rest.attrs = {"measure": total.measure, "region": REST, "region_name": REST, "season_start": total.season_start}
    return as_history(rest, fewest=1)


def _sum(regions: list[History], seasons: pd.Index) -> np.ndarray:
    """NaN in a season for which no region has a figure."""
    values = np.array([region.on(seasons) for region in regions]).reshape(-1, len(seasons))
    return np.where(np.isnan(values).all(axis=0), np.nan, np.nansum(values, axis=0))


def _carried_back(parent: History, child: History) -> tuple[History, History]:
    """Seasons before a split, divided as the seasons since have been: or the parent would seem to collapse."""
    since = child.index
    both = ~np.isnan(parent.on(since) + child.values)
    together = (parent.on(since) + child.values)[both].sum()
    share = child.values[both].sum() / together if together else 0.5
    before = parent.values[: child.index[0] - parent.index[0]]
    kept = np.concatenate([(1 - share) * before, parent.values[len(before) :]])
    given = np.concatenate(
        [share * before, np.full(child.index[0] - parent.index[0] - len(before), np.nan), child.values]
    )
    return parent.holding(kept), child.holding(given)
