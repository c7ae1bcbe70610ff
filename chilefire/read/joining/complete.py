"""From the figures that files state to all that follow: totals, zeros, and where the last season stands."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.account import Difference
from chilefire.read.figures import TOTAL, season_label, season_of
from chilefire.read.joining.cube import Cube
from chilefire.read.knowledge.meaning import FIRES
from chilefire.read.knowledge.publishers import Publisher
from chilefire.read.parts.part import Part
from chilefire.read.rounding import differ

_MATERIAL_SHARE, _MATERIAL_FIRES = 0.1, 10


@dataclass
class Completed:
    facts: pd.DataFrame
    through: date | None
    mismatches: list[Difference] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


def complete(
    facts: pd.DataFrame,
    parts: list[Part],
    regions: list[str],
    start: int,
    publisher: Publisher | None,
    *,
    is_over: bool,
) -> Completed:
    """`is_over` if the last season is known to have ended, because the files went on past it."""
    by_measure = sorted(facts.groupby("measure", sort=False), key=lambda pair: (pair[0] != FIRES, pair[0]))
    cubes = [Cube.of(str(measure), rows, regions, start) for measure, rows in by_measure if rows.value.notna().any()]
    records = [part for part in parts if part.is_records]
    recorded = {int(season) for part in records for season in part.facts.season.unique()}
    last = max(int(cube.seasons[~np.isnan(cube.values).all(axis=(0, 2))][-1]) for cube in cubes)
    reach = 12 if is_over else _months_reached(cubes, last, is_records=last in recorded)
    notes: list[Message] = []
    opening = _opening(cubes[0], recorded, notes) if recorded else 0
    for cube in cubes:
        cube.due[cube.seasons > last] = False
        cube.due[cube.seasons == last, reach:] = False
        if cube.has_months:
            cube.months[:, ~cube.due] = np.nan
            cube.fill_undated()
        _fill_records(cube, records, opening, publisher)
        cube.fill_proven_zeros()
        if cube.has_months and not np.isin(cube.seasons, list(recorded)).all() and cube.leaves_out_quiet_months():
            cube.fill_quiet_months()
            notes.append(Message("read.quiet_months"))
        cube.sum_months(slice(1, len(cube.regions)))
        if len(cube.regions) > 1 and np.isnan(cube.totals[0]).any() and cube.has_months:
            is_whole = (~np.isnan(cube.months[0]) | ~cube.due).all(axis=1) & cube.due.any(axis=1)
            np.copyto(cube.totals[0], cube.month_sums()[0], where=is_whole & np.isnan(cube.totals[0]))
        had_months = ~np.isnan(cube.months[0]).all(axis=1) if cube.has_months else None
        cube.sum_regions(publisher)
        before = len(cube.mismatches)
        cube.sum_months(slice(0, 1))
        if had_months is not None:
            own = set(cube.seasons[had_months].tolist())
            cube.mismatches[before:] = [row for row in cube.mismatches[before:] if row.season in own]
            is_noted = any(note.key == "read.total_unknown" for note in cube.notes)
            short = cube.seasons[np.isnan(cube.totals[0]) & ~np.isnan(cube.months[0]).all(axis=1)]
            if len(short) and not is_noted:
                cube.note("read.months_missing", short)
            cube.forget_undated()
    table = pd.concat([cube.facts() for cube in cubes], ignore_index=True)
    if not (table.region == TOTAL).any():
        raise ChilefireError("read.no_total", place=parts[0].place)
    through = _through(parts, last, reach, start)
    if through:
        notes.append(Message("read.unfinished", season=season_label(last, start), through=through, year=last))
    mismatches = [row for cube in cubes for row in cube.mismatches]
    return Completed(table, through, mismatches, [*notes, *(note for cube in cubes for note in cube.notes)])


def _months_reached(cubes: list[Cube], last: int, *, is_records: bool) -> int:
    """How many of the last season's months have passed: 12 unless it is unfinished."""
    reached = [
        _reach(cube, int(np.searchsorted(cube.seasons, last)), is_records=is_records)
        for cube in cubes
        if cube.has_months and last in cube.seasons
    ]
    return max(filter(None, reached), default=12)


def _reach(cube: Cube, last: int, *, is_records: bool) -> int | None:
    known = ~np.isnan(cube.months).all(axis=0)
    if not known[last].any():
        return None
    ends = 12 - known[:, ::-1].argmax(axis=1)
    totals, sums = cube.totals[:, last], cube.month_sums()[:, last]
    has_months = ~np.isnan(cube.months[:, last]).all(axis=1)
    if is_records:
        return int(ends[last])
    if (differ(totals, sums, cube.measure, 12) & (totals > sums) & has_months)[
        0 if has_months[0] else slice(None)
    ].any():
        return 12  # the printed total covers more than the months listed
    earlier = known[:last].any(axis=1)
    if ends[last] < 12:
        return int(ends[last]) if not earlier.any() or ends[last] < np.median(ends[:last][earlier]) else 12
    # A template's formulas show zeros for months that are still to come.
    monthly = np.nansum(cube.months, axis=0)
    end = 12 - int((monthly[last, ::-1] > 0).argmax())
    usual = monthly[:last][earlier]
    is_telling = len(usual) >= 2 and (usual[:, end:].sum(axis=1) > _MATERIAL_SHARE * usual.sum(axis=1)).all()
    return end if end <= 10 and is_telling and (usual[:, end:] > 0).all() else 12


def _opening(fires: Cube, recorded: set[int], notes: list[Message]) -> int:
    """How many months of the first season came before the records began, if later seasons have many fires in them."""
    if not fires.has_months:
        return 0
    at = np.flatnonzero(np.isin(fires.seasons, list(recorded)))
    counts = np.nansum(fires.months[:, at], axis=0)
    skipped = int((counts[0] > 0).argmax())
    if len(at) == 1:
        if skipped > 3:
            notes.append(Message("read.late_records", month=(skipped + fires.season_start - 1) % 12 + 1))
        return 0
    early = float(np.median(counts[1:, :skipped].sum(axis=1)))
    usual = max(counts[0].sum(), float(np.median(counts[1:].sum(axis=1))))
    return skipped if early >= _MATERIAL_FIRES and early > _MATERIAL_SHARE * usual else 0


def _fill_records(cube: Cube, records: list[Part], opening: int, publisher: Publisher | None) -> None:
    """Where single fires are listed, a month or a region without any had none."""
    seasons = {
        int(s)
        for part in records
        for s in part.facts.season[(part.facts.measure == cube.measure) & part.facts.value.notna()].unique()
    }
    if not seasons:
        return
    is_listed = np.isin(cube.regions, list({region for part in records for region in part.facts.region.unique()}))
    covered = is_listed[:, None] & np.isin(cube.seasons, list(seasons))
    for code, (_, first) in publisher.split_from.items() if publisher else ():
        if code in cube.regions:
            at = cube.regions.index(code)
            covered[at] &= (cube.seasons >= first) | cube.listed[at].any(axis=1)
    if not cube.has_months:
        cube.totals[covered & np.isnan(cube.totals)] = 0
        return
    due = cube.due.copy()
    due[cube.seasons == min(seasons), :opening] = False
    cube.months[covered[:, :, None] & due & np.isnan(cube.months)] = 0


def _through(parts: list[Part], last: int, reach: int, start: int) -> date | None:
    if reach == 12:
        return None
    month = (start + reach - 2) % 12 + 1
    year = last - (season_of(last, month, start) > last)
    days = [
        part.last_day for part in parts if part.last_day and (part.last_day.year, part.last_day.month) == (year, month)
    ]
    return max(days, default=date(year, month, monthrange(year, month)[1]))
