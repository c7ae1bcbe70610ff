"""Which columns of a table of totals are read, and with what time and place."""

from chilefire.core.words import Message, first_few
from chilefire.read.figures import TOTAL, season_label
from chilefire.read.knowledge.meaning import AREA, FIRES, HECTARES, meaning
from chilefire.read.layout import times as when
from chilefire.read.layout.across import Heading, headings_of, take_months, take_places, take_seasons
from chilefire.read.layout.time_columns import numbered_seasons
from chilefire.read.layout.unusable import Unusable
from chilefire.read.parts.body import Body
from chilefire.read.parts.picker import Pick, Picker
from chilefire.read.parts.rows import Rows
from chilefire.read.parts.units import Units
from chilefire.read.periods import month_number
from chilefire.read.sheets.grid import column_letter


def timed_headings(body: Body, times: when.Times) -> list[Heading]:
    """The columns of figures, with whatever part of their time the rows do not give."""
    stubs = body.stubs
    headings = headings_of(body.block, stubs.values)
    if stubs.season is None and stubs.date is None:
        headings = take_seasons(headings)
        if not headings[0].season:
            season = body.context.season()
            if not season and (column := numbered_seasons(body.block)) is not None:
                raise Unusable(Message("read.numbered_seasons", column=body.block.label(column)))
            if not season:
                raise Unusable(Message("read.no_time"))
            body.details.append(Message("read.season_by_title", season=season_label(season.year, 1 + season.spans)))
            for heading in headings:
                heading.season = season
        times.spans = any(heading.season.spans for heading in headings if heading.season)
        times.marked = {heading.season.year for heading in headings if heading.season and heading.season.marked}
        times.from_dates = headings[0].is_dated
    if stubs.month is None and not times.from_dates:
        take_months(headings)
        if (month := month_number(body.block.grid.sheet)) and all(heading.month is None for heading in headings):
            for heading in headings:
                heading.month = month
    return headings


def pick_columns(body: Body, headings: list[Heading], rows: Rows) -> tuple[list[Pick], bool]:
    block, options, context = body.block, body.options, body.context
    picker = Picker(block, options, lambda columns: body.glance(columns, rows.kept))
    picks = picker.asked_for(headings)
    if not picks:
        own = [heading.meaning for heading in headings] + rows.measure_labels
        context.check_holds_totals(own, as_totals=options.as_totals)
    is_sure = None
    if rows.places.column is None and not picks:
        is_sure = take_places(headings, context, asked=options.by is not None)
    asked = {Units(context, options).measure(pick.meaning) for pick in picks}
    if not picks or (rows.measures is None and all(pick.meaning.measure for pick in picks)):
        rest = [heading for heading in headings if not picks or heading.meaning.measure]
        picks += picker.best(rest, without=set(asked), need_measure=rows.measures is None)
    if not picks:
        raise Unusable(Message("read.no_measure", columns=[block.label(h.column) for h in headings[:8]]), weight=2)
    names = list(dict.fromkeys(pick.heading.region for pick in picks if pick.heading.region != TOTAL))
    if is_sure is False and names:
        body.notes.append(Message("read.taken_as_regions", place=block.grid.place, names=first_few(names, 4)))
    elif is_sure is None and not options.value_column:
        for found in {
            pick.meaning for pick in picks if pick.meaning.measure and len(pick.meaning.unknown) and len(picks) < 3
        }:
            if len(headings) > len(picks) and meaning(found.text.split(" / ")[-1]).unknown:
                body.notes.append(Message("read.column_taken", place=block.grid.place, column=found.text))
    if rows.measures is None and not options.value_column:
        _note_missed_measure(body, headings, {pick.meaning.measure for pick in picks})
    body.notes += picker.notes
    return picks, picker.summed or len(options.value_column) > len(asked) > 0


def _note_missed_measure(body: Body, headings: list[Heading], read: set[str | None]) -> None:
    """With one measure in hand, a lone column whose header was not understood may well be the other."""
    if read not in ({FIRES}, {AREA}) or any(heading.region or heading.month for heading in headings):
        return
    unread = [
        heading.column
        for heading in headings
        if heading.meaning.measure not in read
        and not (heading.meaning.is_part or heading.meaning.has("average", "ratio", "other_thing"))
    ]
    if len(unread) == 1:
        option = f"{HECTARES if FIRES in read else FIRES}={column_letter(unread[0])}"
        about = {"place": body.block.grid.place, "column": body.block.label(unread[0])}
        body.notes.append(Message("read.column_unread", option=option, **about))
