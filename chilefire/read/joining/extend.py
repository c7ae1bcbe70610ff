"""A user's figures laid over the bundled ones."""

from dataclasses import replace

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.bundled import bundled
from chilefire.read.facts import KEY, UNASSIGNED, WHOLE_SEASON, as_facts, as_table
from chilefire.read.figures import TOTAL, Figures, season_label
from chilefire.read.joining.merge import differences, first_known, overlap
from chilefire.read.knowledge.meaning import FIRES

_NEARLY_ALL = 0.95
_FEW_FIRES = 10


def extended(own: Figures, *, printed_totals: set[int], from_records: set[int], by_level: bool) -> Figures:
    """`printed_totals` are the seasons whose total the files state, as against one summed from their regions."""
    base = bundled()
    _check_fits(own, base, by_level=by_level)
    old, new = as_facts(base.table), as_facts(own.table)
    notes = list(own.notes)
    if own.regions and (share := _share_of_the_country(own, base)) < _NEARLY_ALL:
        summed = (new.region == TOTAL) & ~new.season.isin(printed_totals)
        is_broad = len(own.regions) > 1 and (share >= 0.5 or bool(from_records))
        taken = summed & (new.season > old.season.max()) & (is_broad and _others_may_be_quiet(own, base))
        for key, rows in (("read.some_regions", summed & ~taken), ("read.some_regions_summed", taken)):
            if rows.any():
                notes.append(Message(key, regions=list(own.regions)))
        new = new[~summed | taken]
    through, unfinished = own.through, own.unfinished
    if through and unfinished and unfinished <= old.season.max():
        partial_months = [WHOLE_SEASON, through.month] if unfinished in from_records else [WHOLE_SEASON]
        is_partial = (new.season == unfinished) & new.month.isin(partial_months)
        new, through = new[~is_partial], None
        notes = [note for note in notes if note.key != "read.unfinished"]
        notes.append(Message("read.kept_whole", season=season_label(unfinished, base.season_start), year=unfinished))

    changes = differences(Message("read.over", place="CONAF"), overlap(new, old))
    regions = {**base.regions, **own.regions}
    facts = first_known(new, old)
    order = pd.Index([TOTAL, *regions]).get_indexer(facts.region)
    slot = np.where(facts.month > 0, (facts.month - base.season_start) % 12 + 1, 0)
    facts = facts.iloc[np.lexsort((slot, facts.season, order, facts.measure != FIRES))]
    totals = new[(new.region == TOTAL) & (new.month == WHOLE_SEASON)].season.value_counts()
    # The provisional figures were summed from records, so more records, or the same figures again, close nothing.
    revised = {row.season for row in changes}
    closed = set(totals.index[totals == len(base.measures)]) & (revised - from_records)
    return replace(
        base,
        table=as_table(facts[[*KEY, "value"]]),
        regions=regions,
        provisional=base.provisional - closed | own.provisional,
        through=through,
        source=f"{base.source}; {own.source}",
        notes=tuple(notes),
        account=replace(own.account, changes=[*own.account.changes, *changes]),
    )


def _check_fits(own: Figures, base: Figures, *, by_level: bool) -> None:
    if strangers := [name for name in own.regions if name not in base.regions and name != UNASSIGNED]:
        if by_level:
            raise ChilefireError("read.finer_than_bundled", source=own.source)
        raise ChilefireError("read.not_chile", source=own.source, regions=strangers[:5])
    if own.season_start != base.season_start:
        raise ChilefireError("read.other_calendar", source=own.source, month=own.season_start)
    if set(own.measures) - set(base.measures):
        raise ChilefireError("read.which_measure", source=own.source)


def _others_may_be_quiet(own: Figures, base: Figures) -> bool:
    """Whether the regions that the files lack may have had no fire yet, this early in the season."""
    if not own.through or own.table.season.nunique() > 1:
        return False
    rows = base.table[(base.table.measure == FIRES) & base.table.month.notna()]
    is_past = (rows.month - base.season_start) % 12 < (own.through.month - base.season_start) % 12
    others = rows[is_past & ~rows.region.isin([TOTAL, *own.regions])]
    return others.empty or bool(others.groupby("season").value.sum().tail(10).min() < _FEW_FIRES)


def _share_of_the_country(own: Figures, base: Figures) -> float:
    """The share of recent fires that the files' regions had."""
    recent = base.by_region(FIRES).tail(10).drop(columns=TOTAL).sum()
    recent = recent.drop([code for code, (_, first) in base.split_from.items() if own.table.season.max() < first])
    return float(recent[recent.index.isin(own.regions)].sum() / recent.sum())
