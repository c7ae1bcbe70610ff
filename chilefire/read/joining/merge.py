"""Joining tables and files, and what happens where they overlap."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, Text
from chilefire.read.account import Account, Difference, Skipped
from chilefire.read.facts import KEY, UNASSIGNED, WHOLE_SEASON
from chilefire.read.figures import TOTAL, figure_title
from chilefire.read.parts.part import Part
from chilefire.read.parts.rivals import adds_up
from chilefire.read.rounding import differ
from chilefire.read.text import name_key


def overlap(kept: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """The figures that both know: KEY, `value` from the first, `other`, and whether they `differ` beyond rounding."""
    other = other[other.value.notna()][[*KEY, "value"]].rename(columns={"value": "other"})
    both = kept[kept.value.notna() & kept.season.isin(other.season.unique())].merge(other, on=KEY)
    return both.assign(differ=differ(both.value, both.other, both.measure.to_numpy(dtype=object)))


def differences(kind: Text, both: pd.DataFrame) -> list[Difference]:
    rows = both[both.differ][[*KEY, "value", "other"]]
    return [Difference(kind, *row) for row in rows.itertuples(index=False)]


def first_known(*tables: pd.DataFrame) -> pd.DataFrame:
    """Each figure from the first table that knows it. Regions keep the order in which they were met."""
    if len(tables) == 1:
        return tables[0]
    facts = pd.concat(tables, ignore_index=True)
    return facts.iloc[np.argsort(facts.value.isna().to_numpy(), kind="stable")].drop_duplicates(KEY).sort_index()


@dataclass
class Merger:
    account: Account
    season_start: int

    def tables(self, parts: list[Part]) -> tuple[list[Part], pd.DataFrame]:
        """The tables of one file that are used, and their figures. Of two that nearly agree, the first wins."""
        used: list[Part] = []
        facts: list[pd.DataFrame] = []
        seasons: list[set[tuple[str, int]]] = []
        for part in parts:
            own = set(zip(*(part.facts[["measure", "season"]].drop_duplicates()[key] for key in KEY[1:3]), strict=True))
            near = [at for at, theirs in enumerate(seasons) if own & theirs]
            if near and (reason := self._repeats(part, [used[at] for at in near])):
                reading = part.reading
                self.account.skipped.append(Skipped(reading.file, reading.sheet, reading.cells, reason))
                continue
            used.append(part)
            facts.append(part.facts)
            seasons.append(own)
        return used, first_known(*facts)

    def _repeats(self, part: Part, earlier: list[Part]) -> Message | None:
        """Why a table adds nothing, or None if it does. One that contradicts an earlier table is refused."""
        kept = first_known(*(other.facts for other in earlier))
        both = overlap(kept, part.facts)
        known = part.facts[part.facts.value.notna()]
        is_covered = len(both) == len(known)
        far = (both.value - both.other).abs() > 0.01 * both[["value", "other"]].max(axis=1)
        if (both.differ & far).sum() * 5 > (both.value + both.other > 0).sum():
            is_aside = part.reading.sheet == earlier[0].reading.sheet
            is_aside &= part.titles != earlier[0].titles
            is_smaller = (both.other <= both.value).mean() > 0.9 and earlier[0].says_total
            if is_aside and (is_smaller or (is_covered and len(known) * 4 < len(kept))):
                return Message("read.other_figures", cells=earlier[0].reading.cells)
            row = both[both.differ & far].iloc[0]
            other = next(other for other in earlier if len(overlap(other.facts, pd.DataFrame([row]))))
            raise self._clash("read.tables_disagree", _cells_of(other), _cells_of(part), row, int(both.differ.sum()))
        if _lists_other_places(known, kept):
            return Message("read.other_places")
        if is_covered and not both.differ.any():
            return Message("read.repeats")
        if any(
            len(same := overlap(other.facts, part.facts)) == len(known) and not same.differ.any() for other in earlier
        ):
            return Message("read.repeats")  # the twin, in another language, of a table that lost
        if len(both) > 0.9 * len(known):
            part.mismatches = []  # hardly any of its figures is used
        self.account.changes += differences(Message("read.over_table", place=part.place), both)
        return None

    def files(self, names: list[str], tables: list[pd.DataFrame], prefer: str | None) -> pd.DataFrame:
        order = _by_preference(names, prefer)
        kept = tables[order[0]]
        for position, at in enumerate(order[1:], 1):
            both = overlap(kept, tables[at])
            is_named = prefer not in (None, "first", "last")
            for rival in order[is_named:position] if prefer is None or is_named else ():
                clash = overlap(tables[rival], tables[at])
                if is_named:
                    settled = overlap(tables[order[0]], clash)[KEY].assign(settled=True)
                    clash = clash[clash.merge(settled, on=KEY, how="left").settled.isna().to_numpy()]
                if clash.differ.any():
                    row = clash[clash.differ].iloc[0]
                    raise self._clash("read.files_disagree", names[rival], names[at], row, int(clash.differ.sum()))
            if _divides_the_same_total(tables[at], kept):
                raise ChilefireError(
                    "read.files_divide_apart",
                    first=names[order[0]],
                    second=names[at],
                    one=_strangers(kept, tables[at])[:3],
                    other=_strangers(tables[at], kept)[:3],
                )
            self.account.changes += differences(Message("read.over", place=names[at]), both)
            kept = first_known(kept, tables[at])
        return kept

    def _clash(self, key: str, first: Text, second: Text, row: pd.Series, count: int) -> ChilefireError:
        figure = figure_title(row.region, row.measure, int(row.season), int(row.month), self.season_start)
        return ChilefireError(
            key, first=first, second=second, figure=figure, one=row.value, other=row.other, count=count
        )


def _cells_of(part: Part) -> Message:
    return Message("read.cells_of", place=part.place, cells=part.reading.cells)


def _strangers(facts: pd.DataFrame, others: pd.DataFrame) -> list[str]:
    known = {TOTAL, UNASSIGNED, *others.region.unique()}
    return [region for region in facts.region.unique() if region not in known]


def _divides_the_same_total(facts: pd.DataFrame, kept: pd.DataFrame) -> bool:
    """Whether two files give the same figures for places of other names, so that joining them would count twice."""
    own, theirs = _strangers(facts, kept), _strangers(kept, facts)
    if len(own) < 2 or len(theirs) < 2:
        return False
    sums = pd.concat([_by_season(facts, own), _by_season(kept, theirs)], axis="columns").dropna().to_numpy()
    return len(sums) > 2 and adds_up(sums[:, 0], sums[:, 1], 0.02)


def _by_season(facts: pd.DataFrame, regions: list[str]) -> pd.Series:
    """The sum of these regions, from their totals or their months, whichever is the fuller."""
    rows = facts[facts.region.isin(regions)]
    sums = rows.groupby(["measure", "season", rows.month == WHOLE_SEASON]).value.sum()
    return sums.groupby(level=["measure", "season"]).max()


def _lists_other_places(facts: pd.DataFrame, kept: pd.DataFrame) -> bool:
    """Whether a table brings new regions where the others already add up to the total: parks after provinces."""
    if not _strangers(facts, kept):
        return False
    sums = kept.pivot_table("value", KEY[1:], kept.region == TOTAL, "sum")
    if sums.shape[1] < 2:
        return False
    complete = sums.index[np.isclose(sums[False], sums[True], rtol=0.02)]
    return bool(pd.MultiIndex.from_frame(facts[KEY[1:]]).isin(complete).mean() >= 0.5)


def _by_preference(names: list[str], prefer: str | None) -> list[int]:
    order = list(range(len(names)))
    if prefer in (None, "first", "last"):
        return order[::-1] if prefer == "last" else order
    given = str(prefer).replace("\\", "/")
    matches = [at for at in order if names[at] == given or given.endswith(f"/{names[at]}")]
    matches = matches or [at for at in order if name_key(names[at]) == name_key(given)]
    if len(matches) != 1:
        raise ChilefireError("core.bad_choice", what="--prefer", given=prefer, choices=["first", "last", *names])
    return [*matches, *(at for at in order if at not in matches)]
