"""A table of totals, long or wide, as a figure for each region, measure and time."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.account import Difference, Use
from chilefire.read.facts import KEY, WHOLE_SEASON
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.meaning import FIRES, Meaning, meaning
from chilefire.read.layout import times as when
from chilefire.read.layout.across import Heading
from chilefire.read.layout.unusable import Unusable
from chilefire.read.parts.body import Body
from chilefire.read.parts.columns import pick_columns, timed_headings
from chilefire.read.parts.part import Part
from chilefire.read.parts.picker import Pick
from chilefire.read.parts.records import last_day
from chilefire.read.parts.rows import Rows, sort_rows
from chilefire.read.parts.units import Units
from chilefire.read.rounding import differ
from chilefire.read.text import cell_text, fold

_MOST_REPEATS = 10
_YES = {"1", "1 0", "true", "yes", "y", "si", "sim", "oui", "x", "p", "provisional"}


def read_totals(body: Body, times: when.Times) -> Part:
    if not body.stubs.values:
        raise Unusable(Message("read.no_figures"))
    headings = timed_headings(body, times)
    live = body.filled([heading.column for heading in headings] if body.block.bottom else _likely(headings))
    if not times.month.any() and not any(heading.month for heading in headings) and not body.options.as_totals:
        body.context.check_holds_whole_seasons()
    rows = sort_rows(body, times, live)
    picks, summed = pick_columns(body, headings, rows)
    return _Table(body, times, rows, picks, summed).part()


def _likely(headings: list[Heading]) -> list[int]:
    named = [h.column for h in headings if h.meaning.measure and not h.meaning.is_derived and not h.meaning.is_part]
    return named or [heading.column for heading in headings]


@dataclass
class _Table:
    body: Body
    times: when.Times
    rows: Rows
    picks: list[Pick]
    adds_columns: bool

    def part(self) -> Part:
        body, times, rows, block = self.body, self.times, self.rows, self.body.block
        body.check_no_extra_fields(rows.kept)
        self.columns = [pick.heading.column for pick in self.picks]
        self.uses = body.label_uses(rows.places.column, with_season=body.stubs.date is None)
        self.mismatches: list[Difference] = []
        cells = self._cells()
        first_month = times.first_month
        if not times.from_dates:
            first_month = when.first_month_shown(cells.season.to_numpy(), cells.month.to_numpy(), spans=times.spans)
        facts = self._one_for_each_key(cells.dropna(subset="value") if self._lists_loosely() else cells)
        if facts.value.isna().all():
            raise Unusable(Message("read.no_figures"))
        self._check_total_row(facts)
        if times.date_order:
            body.details.append(Message(f"read.order_{times.date_order}"))
        stubs = body.stubs
        used = {*self.columns, *stubs.times, *rows.columns_used, stubs.measure, stubs.unit, stubs.provisional}
        used.add(stubs.multiplier)
        named = (
            block.name(stubs.season)
            if stubs.season is not None
            else " ".join([*block.titles, *block.header[self.columns[0]]])
        )
        by_season = times.spans or first_month is not None or meaning(named).has("season")
        return Part(
            facts,
            body.reading(self._layout(), self.uses, len(times.year), rows.skipped, {c for c in used if c is not None}),
            block.grid.place,
            by_calendar_year=times.from_dates or not by_season,
            spans=times.spans,
            first_month=first_month,
            last_day=last_day(times, rows.kept[~np.isnan(self.values).all(axis=1)]),
            provisional=times.marked | self._flagged(),
            members=rows.places.members,
            other_levels=body.other_levels(rows.places.column),
            mismatches=self.mismatches,
            notes=body.notes,
        )

    def _cells(self) -> pd.DataFrame:
        """A row for each cell, in reading order. Regions and measures are positions in `names` and `measures`."""
        times, rows, headings = self.times, self.rows.kept, [pick.heading for pick in self.picks]
        measure_codes = self._read_values()
        names = dict.fromkeys([*self.rows.places.names, *(heading.region for heading in headings if heading.region)])
        self.names = np.array(list(names), dtype=object)
        positions = {name: at for at, name in enumerate(names)}
        of_rows = np.array([positions[name] for name in self.rows.places.names])[self.rows.places.codes[rows]]

        def spread(down: np.ndarray, across: list[int]) -> np.ndarray:
            return (down[:, None] + np.array(across)).ravel()

        nothing = [0] * len(headings)
        cells = pd.DataFrame({
            "region": spread(of_rows, [positions[heading.region or TOTAL] for heading in headings]),
            "measure": measure_codes.ravel(),
            "season": spread(times.year[rows], [heading.season.year if heading.season else 0 for heading in headings]),
            "month": spread(times.month[rows], [heading.month or 0 for heading in headings]),
            "value": self.values.ravel(),
            "day": spread(times.day[rows], nothing),
        })  # fmt: skip
        places = self.rows.places
        if places.is_finer is not None and places.pieces is not None:
            cells["piece"] = spread(np.where(places.is_finer, places.pieces + 1, 0)[rows], nothing)
        return cells

    def _read_values(self) -> np.ndarray:
        """Parse and convert the figures, and give each cell's measure."""
        body, rows = self.body, self.rows
        units = Units(body.context, body.options)
        down = rows.measure_labels if rows.measures is not None else [Meaning()]
        of_rows = rows.measures[rows.kept] if rows.measures is not None else np.zeros(len(rows.kept), dtype=np.int64)
        across = defaultdict(list)
        for at, pick in enumerate(self.picks):
            across[
                replace(Meaning(), measure=pick.meaning.measure, unit=pick.meaning.unit, scale=pick.meaning.scale)
            ].append(at)
        groups = [
            (np.ix_(np.flatnonzero(of_rows == position), np.array(columns)), _joined(down[position], found), columns)
            for position in np.unique(of_rows)
            for found, columns in across.items()
        ]
        counts = np.zeros((len(rows.kept), len(self.picks)), dtype=bool)
        for cells, found, _ in groups:
            counts[cells] = units.measure(found) == FIRES and found.scale == 1 == body.context.scale_of_fires()
        self.values = body.numbers(self.columns, rows.kept, counts).copy()
        self.measures: list[str] = []
        self.factors = np.ones(len(self.picks))
        codes = np.zeros(counts.shape, dtype=np.int64)
        for cells, found, columns in groups:
            measure, factor = units.settle(found, self.values[cells])
            self.values[cells] *= factor
            self.factors[columns] = factor
            self.measures += [] if measure in self.measures else [measure]
            codes[cells] = self.measures.index(measure)
            self.uses.append(Use(body.columns_text([self.columns[at] for at in columns]), Message(f"terms.{measure}")))
        fractions = (self.values % 1 > 0) & counts
        if 0 < fractions.sum() <= 0.25 * counts.sum():
            row, column = np.argwhere(fractions)[0]
            body.notes.append(Message("read.fraction", where=body.block.where(rows.kept[row], self.columns[column])))
        body.notes += units.notes
        body.details += units.details
        return codes

    def _one_for_each_key(self, cells: pd.DataFrame) -> pd.DataFrame:
        key = [*KEY, "day", *(["piece"] if "piece" in cells else [])]
        repeated = cells.duplicated(key)
        if repeated.any() and not self.rows.summed:
            addend = cells.index % len(self.columns) if self.adds_columns else 0
            cells = self._without_repeats(cells.assign(addend=addend), [*key, "addend"])
        if "piece" in cells:
            cells = self._regions_from_pieces(cells)
        if self.times.has_days or repeated.any():
            cells = _summed(cells, KEY)
        facts = cells[[*KEY, "value"]]
        return facts.assign(
            region=self.names[facts.region], measure=np.array(self.measures, dtype=object)[facts.measure]
        )

    def _without_repeats(self, cells: pd.DataFrame, key: list[str]) -> pd.DataFrame:
        """A repeated label is refused, unless one of its rows is blank, or both are known to count."""
        by_worth = cells.iloc[np.argsort(cells.value.isna().to_numpy(), kind="stable")]
        cells = cells[~(by_worth.duplicated(key).sort_index() & cells.value.isna())]
        block, width, stubs = self.body.block, len(self.columns), self.body.stubs

        def where(at: int) -> object:
            return block.where(self.rows.kept[at // width], self.columns[at % width])

        repeated = cells.duplicated(key)
        is_log = repeated.mean() > 0.1 and cells.duplicated([*key, "value"]).sum() < 0.9 * repeated.sum()
        if self.times.has_days and is_log and repeated.sum() > _MOST_REPEATS:
            return cells  # several reports a day, each with its own count
        if repeated.any() and self._lists_loosely():
            self.body.details.append(
                Message("read.repeats_added", where=where(repeated.idxmax()), count=repeated.sum())
            )
            return cells
        for at in repeated.index[repeated][:_MOST_REPEATS]:
            first = cells.index[(cells[key] == cells.loc[at, key]).all(axis=1)][0]
            line = int(block.top + self.rows.kept[first // width] + 1)
            if cells.region[at] > 0 and repeated.sum() <= _MOST_REPEATS and self._both_count(cells, at):
                if at == repeated.idxmax():
                    self.body.notes.append(Message("read.repeat_summed", where=where(at), line=line))
                continue
            if stubs.breakdowns and not stubs.times:
                raise Unusable(Message("read.several_totals", column=block.label(stubs.breakdowns[0])), weight=5)
            labels = [column for column in [self.rows.places.column, *stubs.times] if column is not None]
            texts = [cell_text(block.cells(column).at(self.rows.kept[at // width])) for column in labels]
            label = " ".join(filter(None, texts)) or block.name(self.columns[at % width])
            raise ChilefireError("read.duplicate", where=where(at), label=label, line=line)
        return cells

    def _lists_loosely(self) -> bool:
        publisher = self.body.context.publisher
        return bool(publisher and publisher.loose_rows)

    def _both_count(self, cells: pd.DataFrame, at: int) -> bool:
        same = cells[(cells[KEY[1:]] == cells.loc[at, KEY[1:]]).all(axis=1)]
        is_piece = same.piece > 0 if "piece" in same and cells.piece[at] else same.region > 0
        total = same.value[same.region == 0].sum()
        return total > 0 and abs(same.value[is_piece].sum() - total) < 0.5 * cells.value[at] + 1e-4 * total * (
            not cells.value[at]
        )

    def _regions_from_pieces(self, cells: pd.DataFrame) -> pd.DataFrame:
        """A region's printed subtotal, or else the sum of its finer places."""
        printed, pieces = cells[cells.piece == 0], cells[cells.piece > 0]
        both = printed.merge(pieces.groupby(KEY, sort=False).value.sum().rename("parts").reset_index(), on=KEY)
        measures = np.array(self.measures)[both.measure]
        is_leftover = (both.value < 0.5 * both.parts).to_numpy()  # a row with no finer place, but no subtotal either
        for row in both[differ(both.value, both.parts, measures, 100) & ~is_leftover].itertuples():
            about = self.names[row.region], self.measures[row.measure], row.season, row.month
            self.mismatches.append(Difference(Message("read.of_places"), *about, row.value, row.parts))
        joined = [both.assign(value=both.value + both.parts)[is_leftover], printed.dropna(subset="value")]
        return (
            pd.concat([*joined, _summed(pieces, KEY), printed])
            .drop_duplicates(KEY)
            .sort_values("region", kind="stable")
        )

    def _check_total_row(self, facts: pd.DataFrame) -> None:
        """Compare a row that totals all the seasons with the rows above it."""
        rows = self.rows
        if len(rows.grand_totals) != 1 or rows.places.column is not None or rows.measures is not None:
            return
        printed = self.body.glance(self.columns, rows.grand_totals)[0] * self.factors
        parts = np.nansum(self.values, axis=0)
        for at, pick in enumerate(self.picks[:100]):
            measure = (
                self.measures[0]
                if len(self.measures) == 1
                else FIRES
                if pick.meaning.measure == FIRES
                else self.measures[-1]
            )
            if self.body.stubs.month is None and differ(
                printed[at], parts[at], measure, len(self.values) * max(self.factors[at], 1) ** 2
            ):
                about = pick.heading.region or TOTAL, measure, 0, pick.heading.month or WHOLE_SEASON
                self.mismatches.append(Difference(Message("read.of_seasons"), *about, printed[at], parts[at]))

    def _flagged(self) -> set[int]:
        if self.body.stubs.provisional is None:
            return set()
        flagged = self.body.block.cells(self.body.stubs.provisional).map(lambda cell: fold(cell) in _YES, bool)
        return set(self.times.year[flagged & (self.times.year > 0)].tolist())

    def _layout(self) -> Message:
        headings = [pick.heading for pick in self.picks]
        across = {
            "read.seasons": len({heading.season for heading in headings}) > 1,
            "read.months": any(heading.month for heading in headings),
            "read.regions": any(heading.region for heading in headings),
        }
        if not any(across.values()):
            return Message("read.layout_long")
        return Message("read.layout_wide", across=[Message(key) for key, runs in across.items() if runs])


def _joined(down: Meaning, across: Meaning) -> Meaning:
    measure = down.measure or across.measure
    return Meaning(measure=measure, unit=down.unit or across.unit, scale=max(down.scale, across.scale))


def _summed(cells: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """A sum with a blank among its terms is unknown."""
    sums = cells.assign(value=cells.value.fillna(np.inf)).groupby(key, sort=False).value.sum().reset_index()
    return sums.assign(value=sums.value.replace(np.inf, np.nan))
