"""A table with a row for each fire, or each day, summed into months."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from chilefire.core.words import Message
from chilefire.read.account import Use
from chilefire.read.facts import NO_MONTH
from chilefire.read.knowledge.meaning import AREA, FIRES, HINTED, STATED, meaning
from chilefire.read.layout import times as when
from chilefire.read.layout.across import Heading, headings_of
from chilefire.read.layout.blocks import NUMBER
from chilefire.read.layout.regions import record_places
from chilefire.read.layout.unusable import Unusable
from chilefire.read.numbers import is_blank
from chilefire.read.parts.body import Body
from chilefire.read.parts.events import counted_once, fires_by_row, leave_out_other_events
from chilefire.read.parts.part import Part
from chilefire.read.parts.picker import Pick, Picker
from chilefire.read.parts.units import Units
from chilefire.read.periods import season_label_of
from chilefire.read.sheets.grid import Want
from chilefire.read.text import cell_text, fold

_FEWEST_ROWS_A_PERIOD = 3


def prefetch(body: Body) -> None:
    """Fetch in one pass the columns of a long sheet that will probably be needed."""
    block, stubs = body.block, body.stubs
    if block.bottom is not None:
        return
    is_dated = stubs.date is not None
    measured = [column for column in stubs.values if meaning(block.name(column)).measure]
    clean = [c for c in measured if not meaning(block.name(c)).is_part and not meaning(block.name(c)).is_derived]
    figures = [c for c in clean if meaning(block.name(c)).certainty > HINTED] if is_dated else clean
    labels = [
        *stubs.places[: 1 if is_dated else None],
        stubs.chosen_place,
        stubs.measure,
        stubs.unit,
        stubs.provisional,
    ]
    if not is_dated:
        labels += [*stubs.times, *stubs.breakdowns[:3]]
    elif stubs.season is not None and any((s := season_label_of(c)) and s.spans for c in block.sample(stubs.season, 5)):
        labels.append(stubs.season)
    wanted = dict.fromkeys((column for column in labels if column is not None), Want.LABELS)
    wanted |= dict.fromkeys(figures or ([] if is_dated else stubs.values), Want.NUMBERS)
    block.read(wanted | ({stubs.date: Want.DAYS} if stubs.date is not None else {}))


def lists_fires(body: Body, times: when.Times) -> bool:
    """Whether a row is one fire: no column counts fires, and rows have dates, or many share a period."""
    block, stubs = body.block, body.stubs
    if stubs.measure is not None or not stubs.times or (stubs.season is None and stubs.date is None):
        return False
    headings = headings_of(block, stubs.values) if stubs.values else []
    if any(_counts_fires(body, heading, times) for heading in headings):
        return False
    has_area = any(heading.meaning.measure == AREA for heading in headings)
    dated = times.year > 0
    if times.has_days:
        days = (times.year * 372 + times.month * 31 + times.day)[dated][:3000]
        distinct = np.unique(days)
        steps = np.diff(distinct)
        is_regular = len(distinct) >= 14 and (
            np.isin(steps, (1, 2, 4)).mean() > 0.95 or ((steps >= 7).all() and (steps <= 10).all())
        )
        return not (is_regular and _repeats(body, days, dated) == 1 and not stubs.identifiers)
    if not has_area and not body.options.value_column and not stubs.identifiers:
        return False
    periods = (times.year * 14 + times.month)[dated][:3000]
    is_named = any(_names_fires(body, column, times) for column in stubs.others)
    repeats = _repeats(body, periods, dated, every_label=not (is_named or stubs.identifiers))
    return repeats >= (1.01 if is_named or stubs.identifiers else _FEWEST_ROWS_A_PERIOD)


def _names_fires(body: Body, column: int, times: when.Times) -> bool:
    """Places come again each season, and the names of fires do not."""
    header, names = meaning(body.block.name(column)), body.block.sample(column)
    is_unique = len(set(names)) > 0.9 * len(names) and len(set(times.year[: len(names)].tolist())) > 2
    return header.has("name") + header.has("fire") + is_unique >= 2


def _repeats(body: Body, periods: np.ndarray, dated: np.ndarray, *, every_label: bool = True) -> float:
    """How many rows share a period and labels, on average, among the first ones."""
    block, stubs = body.block, body.stubs
    head = block.grid.cells[block.top : block.bottom]
    rows = np.flatnonzero(dated[: len(head)])[: len(periods)]
    columns = [*stubs.places, *([*stubs.breakdowns, *stubs.others] if every_label else [])]
    labels = pd.DataFrame(head[rows][:, columns]).replace("", None).ffill()
    keys = set(zip(periods.tolist(), *(labels[at].map(str) for at in labels), strict=False))
    return len(rows) / max(len(keys), 1)


def _counts_fires(body: Body, heading: Heading, times: when.Times) -> bool:
    """As against numbering them, as "Numéro" and "Fire number" do."""
    found = heading.meaning
    if any(option.startswith(f"{FIRES}=") for option in body.options.value_column):
        return True
    if found.measure != FIRES or found.is_derived:
        return False
    is_plural = any(
        word.endswith(("s", "x")) and meaning(word).has("fire", "occurrence") for word in fold(found.text).split()
    )
    if (is_plural and found.certainty == STATED) or "count" in fold(found.text).split():
        return True
    dated = times.year > 0
    periods = (times.year * 448 + times.month * 32 + times.day)[dated][:3000]
    if not times.has_days:
        return _repeats(body, periods, dated) < _FEWEST_ROWS_A_PERIOD
    # Numbering may start again each year and in each region, but only counts repeat within one.
    cells = body.block.grid.cells[body.block.top : body.block.bottom, [heading.column, *body.stubs.places[:1]]]
    sample = [(*row, year) for row, year in zip(cells, times.year[: len(cells)], strict=False) if not is_blank(row[0])]
    if {cell_text(row[0]) for row in sample} == {"0", "1"} and len(body.stubs.values) > 2:
        return False  # one of several yes-or-no columns
    return not found.rest and _repeats(body, periods, dated) == 1 and len(set(sample)) < 0.9 * len(sample)


def read_records(body: Body, times: when.Times) -> Part:
    block, stubs, options = body.block, body.stubs, body.options
    time_column = stubs.times[0]
    headings = headings_of(block, stubs.values) if stubs.values else []
    rows = np.flatnonzero(times.year > 0)
    picker = Picker(block, options, lambda columns: body.glance(columns, rows))
    areas = _final_areas(body, [heading for heading in headings if heading.meaning.measure == AREA])
    picks: list[Pick] = picker.asked_for(headings) or picker.best(areas, without={FIRES})
    columns = [pick.heading.column for pick in picks]
    body.context.check_holds_totals([pick.meaning for pick in picks], as_totals=options.as_totals)

    undated = times.year <= 0
    live = ~undated
    if undated.any():
        live = live | body.filled(columns or block.columns[-1:])
        body.check_labels(time_column, times.year, live, "read.not_a_date")
        _place_undated(body, times, live)
    if stubs.date is None and stubs.month is not None:
        body.check_labels(stubs.month, times.month, live, "read.not_a_month")
        times.month[times.month <= 0] = NO_MONTH
    places = record_places(block, stubs.places, stubs.chosen_place, np.maximum(times.year, 0))
    kept = leave_out_other_events(body, (times.year > 0) & (places.codes >= 0))
    rows = np.flatnonzero(kept)
    if not len(rows):
        raise Unusable(Message("read.no_figures"))
    body.check_no_extra_fields(rows)

    first_year = int(times.year[rows].min())
    years = int(times.year[rows].max()) - first_year + 1
    groups, keys = pd.factorize(((places.codes * years + times.year - first_year) * 14 + times.month)[rows], sort=True)
    fires = fires_by_row(body, times, rows)
    is_first = None if fires is None else ~pd.Series(fires).duplicated().to_numpy()
    sums = {FIRES: np.bincount(groups, is_first).astype(float)}
    uses = body.label_uses(places.column, with_season=stubs.date is None)
    units = Units(body.context, options)
    if picks:
        values = body.numbers(columns, rows)
        settled = [units.settle(replace(pick.meaning, measure=AREA), values[:, at]) for at, pick in enumerate(picks)]
        unknown = int(np.isnan(values).all(axis=1).sum())
        if unknown:
            body.notes.append(Message("read.no_area", place=block.grid.place, count=unknown))
        if unknown < len(rows):
            area = np.nan_to_num(values) @ [factor for _, factor in settled]
            sums[settled[0][0]] = np.bincount(groups, area if fires is None else counted_once(body, area, fires))
            if unknown:  # a year in which no fire has an area is unknown, not zero
                measured = np.unique(times.year[rows][~np.isnan(values).all(axis=1)])
                sums[settled[0][0]][~np.isin(keys // 14 % years + first_year, measured)] = np.nan
            uses.append(Use(body.columns_text(columns), Message(f"terms.{settled[0][0]}")))
    frame = pd.DataFrame({
        "region": np.array(places.names, dtype=object)[keys // 14 // years],
        "season": keys // 14 % years + first_year,
        "month": keys % 14,
    })  # fmt: skip
    facts = pd.concat([frame.assign(measure=measure, value=values) for measure, values in sums.items()])
    body.details += units.details
    if times.date_order:
        body.details.append(Message(f"read.order_{times.date_order}"))
    used = {time_column, *columns, *([] if stubs.date is not None else stubs.times), places.column or time_column}
    layout = Message("read.layout_records", count=len(rows))
    return Part(
        facts,
        body.reading(layout, uses, len(kept), np.flatnonzero(live & ~kept), used),
        block.grid.place,
        by_calendar_year=times.from_dates or not (times.spans or meaning(block.name(time_column)).has("season")),
        spans=times.spans,
        first_month=times.first_month,
        is_records=True,
        other_levels=body.other_levels(places.column),
        last_day=last_day(times, rows),
        notes=[*picker.notes, *units.notes, *body.notes],
    )


def _final_areas(body: Body, areas: list[Heading]) -> list[Heading]:
    """Without the area at discovery, and without a column that is mostly blank where another is not."""
    areas = [area for area in areas if not area.meaning.has("start") or area.meaning.has("burned")] or areas
    filled = body.block.counts[NUMBER]
    whole = [area for area in areas if not area.meaning.is_part and not area.meaning.is_derived]
    most = max((filled[area.column] for area in whole), default=0)
    return [area for area in areas if area not in whole or filled[area.column] * 2 >= most]


def last_day(times: when.Times, rows: np.ndarray) -> date | None:
    if not times.has_days or not len(rows):
        return None
    last = int(((times.year * 16 + times.month) * 32 + times.day)[rows[times.month[rows] < NO_MONTH]].max())
    try:
        return date(last // 512, last // 32 % 16, last % 32)
    except ValueError:
        return None


def _place_undated(body: Body, times: when.Times, live: np.ndarray) -> None:
    """A fire with no date still counts in its year, if a column gives that. Otherwise it is left out, with a note."""
    block, stubs = body.block, body.stubs
    undated = (times.year == when.BLANK) & live
    if undated.any() and stubs.date is not None and stubs.season is not None and not times.spans:
        years = block.cells(stubs.season).map(lambda cell: (season_label_of(cell) or (when.BLANK,))[0], np.int64)
        if (years == times.year)[times.year > 0].mean() > 0.99:
            times.year[undated], times.month[undated] = years[undated], NO_MONTH
    lost = np.flatnonzero((times.year == when.BLANK) & live)
    if len(lost) and lost[-1] == len(live) - 1 and block.bottom:
        first = cell_text(block.grid.cells[block.bottom - 1, block.columns[0]])
        lost = lost[:-1] if meaning(first).is_total else lost
    if len(lost):
        body.notes.append(Message("read.no_date", where=block.where(lost[0], stubs.times[0]), count=len(lost)))
