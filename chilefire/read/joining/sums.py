"""Regions that are sums of other regions, and that only the figures give away."""

import numpy as np
import pandas as pd

from chilefire.core.words import Message
from chilefire.read.facts import KEY, UNASSIGNED
from chilefire.read.figures import TOTAL
from chilefire.read.joining.naming import rename
from chilefire.read.knowledge.places import is_country
from chilefire.read.limits import MOST_CELLS
from chilefire.read.parts.part import Part
from chilefire.read.parts.rivals import adds_up

_FEWEST_FIGURES = 3  # fewer could add up by chance
_TOLERANCE = 0.002


def drop_named_subtotals(part: Part) -> None:
    """A group such as "Norte" or "EU27" that stands right above or below its members would count them twice."""
    facts = part.facts[part.facts.region != TOTAL]
    regions, labels = pd.factorize(facts.region)
    if part.is_records or len(labels) < 4:
        return
    periods = facts.groupby(KEY[1:], sort=False).ngroup().to_numpy()
    if len(labels) * (periods.max() + 1) > MOST_CELLS:
        return
    table = np.zeros((len(labels), periods.max() + 1))
    table[regions, periods] = facts.value.fillna(0)
    groups = {*_group_heads(table), *(len(table) - 1 - at for at in _group_heads(table[::-1]))}
    if names := [labels[at] for at in sorted(groups)]:
        part.facts = part.facts[~part.facts.region.isin(names)]
        part.reading.details.append(Message("read.named_subtotals", names=names))


def _group_heads(table: np.ndarray) -> list[int]:
    """The rows that are the sum of some, but not all, of the rows that follow them."""
    sizes = table.sum(axis=1)
    running = sizes.cumsum()
    lasts = np.searchsorted(running, running + sizes * (1 - _TOLERANCE)).clip(max=len(table) - 1)
    members = lasts - np.arange(len(table))
    is_near = np.isclose(running[lasts] - running, sizes, rtol=_TOLERANCE) & (members > 1) & (members < len(table) - 1)
    groups = {int(at): table[at + 1 : lasts[at] + 1] for at in np.flatnonzero(is_near)}
    groups = {at: rows for at, rows in groups.items() if np.allclose(rows.sum(axis=0), table[at], _TOLERANCE)}
    covered = {row for at in groups for row in range(at, lasts[at] + 1)}
    if len(groups) > 1 and len(table) - 1 <= len(covered) == sum(len(rows) + 1 for rows in groups.values()):
        return list(groups)  # the whole table falls into groups, but for the country's row
    return [at for at, rows in groups.items() if _is_beyond_chance(rows)]


def _is_beyond_chance(members: np.ndarray) -> bool:
    sums = members.sum(axis=0)[(members > 0).sum(axis=0) > 1]
    return bool(len(np.unique(sums)) >= _FEWEST_FIGURES and sums.sum() >= 100 and _shares_vary(members))


def _shares_vary(members: np.ndarray) -> bool:
    """Fixed shares such as 50%, 30% and 20% add up in every season, and prove no more than one season does."""
    filled = members[:, members.sum(axis=0) > 0]
    shares, rounding = filled / filled.sum(axis=0), 1.5 / filled.sum(axis=0)
    return bool(filled.size and (np.abs(shares - np.median(shares, axis=1, keepdims=True)) > rounding).any())


def find_named_total(part: Part) -> None:
    """A total may go by its country's name, or by none: it is the one that the other regions add up to."""
    facts = part.facts
    labels = facts.region.unique()
    if part.is_records or len(labels) < 3 or TOTAL in labels:
        return
    facts = facts[facts.measure == facts.measure.iloc[0]]
    largest = facts.groupby("region", sort=False).value.sum().idxmax()
    is_it = facts.region == largest
    periods = pd.factorize(facts.season * 14 + facts.month)[0]
    values = facts.value.fillna(0).to_numpy()
    own, others = np.bincount(periods, values * is_it), np.bincount(periods, values * ~is_it)
    is_only_country = is_country(largest) and sum(map(is_country, labels[:100])) * 2 < len(labels)
    is_evident = is_only_country or largest == UNASSIGNED or len(labels) > 5
    is_a_sum = is_only_country or np.median(np.bincount(periods, (values > 0) & ~is_it)[own > 0].tolist() or 0) > 1
    if not is_a_sum or not adds_up(others, own, 0.1 if is_only_country else _TOLERANCE):
        return
    members = facts[~is_it].assign(period=periods[~is_it])
    if is_evident or (
        (own > 0).sum() >= _FEWEST_FIGURES
        and _shares_vary(members.pivot_table("value", "region", "period", "sum", fill_value=0).to_numpy())
    ):
        rename(part, {largest: TOTAL})
        if largest != UNASSIGNED:
            part.reading.details.append(Message("read.named_total", name=largest))
    else:
        part.notes.append(Message("read.may_be_total", place=part.place, name=largest))
