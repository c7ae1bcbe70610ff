"""Giving each column of a table its role."""

from chilefire.core.errors import ChilefireError
from chilefire.read.knowledge.meaning import STATED, joint_meaning, meaning
from chilefire.read.knowledge.places import codes_among
from chilefire.read.layout.blocks import NUMBER, TEXT, TIME, YEAR, Block
from chilefire.read.layout.label_columns import (
    add_text_column,
    choose_level,
    find_coded_labels,
    is_coded_place,
    place_order,
    settle_measure_column,
)
from chilefire.read.layout.samples import counts_rows, is_a_time, share_of
from chilefire.read.layout.stubs import Stubs, column_called, no_such_column
from chilefire.read.layout.time_columns import choose_season_column, drop_idle_times, time_role
from chilefire.read.numbers import is_number
from chilefire.read.options import Options
from chilefire.read.periods import is_quarter
from chilefire.read.text import cell_text


def find_stubs(block: Block, options: Options) -> Stubs:
    stubs = Stubs()
    times: dict[str, list[tuple[int, int]]] = {"season": [], "month": [], "day": [], "date": []}
    chosen_time = None if options.time_column is None else column_called(block, options.time_column)
    if options.time_column is not None and chosen_time is None:
        raise no_such_column(block, options.time_column)
    has_figures = False
    codes = codes_among(map(block.name, block.columns[1:]))
    for column in block.columns:
        header = meaning(block.name(column))
        counts = block.counts[:, column]
        is_text = counts[TEXT] + counts[TIME] > counts[YEAR] + counts[NUMBER] and not _holds_spoilt_figures(
            block, column
        )
        is_leading = not has_figures and not (times["season"] or times["date"])
        if time := time_role(block, column, header, is_leading=is_leading, is_chosen=column == chosen_time):
            times[time[0]].append((-time[1], column))
            if time[0] == "season" and share_of(block.sample(column, 20), is_quarter) > 0.5:
                stubs.breakdowns.append(column)
        elif column == chosen_time:
            raise ChilefireError("read.not_a_time_column", place=block.grid.place, column=block.label(column))
        elif header.has("provisional") and not header.measure and not header.rest:
            stubs.provisional = column
        elif header.has("multiplier"):
            stubs.multiplier = column
        elif is_text:
            add_text_column(stubs, block, column, header)
        elif is_coded_place(header, block, column):
            stubs.places.append(column)
        elif header.has("id") and not header.has("burned", "in_unit") and header.text not in codes:
            stubs.identifiers.append(column)
        elif (header.has("slice") or (header.has("breakdown") and not header.unknown)) and not (
            header.measure or header.is_derived or has_figures
        ):
            stubs.breakdowns.append(column)
        else:
            stubs.values.append(column)
            has_figures |= counts[NUMBER] > 0 and not counts_rows(block, column)
    for role, found in times.items():
        setattr(stubs, role, min(found)[1] if found else None)
    if chosen_time is None:
        drop_idle_times(stubs, block, times["date"])
    elif chosen_time != stubs.date:
        stubs.date = None
    if len(times["season"]) > 1 and stubs.date is None and chosen_time is None:
        choose_season_column(stubs, block, times["season"])
    find_coded_labels(stubs, block)
    settle_measure_column(stubs, block)
    stubs.values = [column for column in stubs.values if not _is_row_number(block, column)]
    if len(stubs.places) > 1:
        stubs.places.sort(key=lambda column: place_order(block, column))
    if options.by:
        choose_level(stubs, block, options.by)
    return stubs


def _is_row_number(block: Block, column: int) -> bool:
    if column != block.columns[0]:
        return False
    header = meaning(block.name(column))
    return header.certainty < STATED and not header.has("value") and counts_rows(block, column)


def _holds_spoilt_figures(block: Block, column: int) -> bool:
    """Such as "12 ha": they must be refused as figures, not passed over as labels."""
    header = joint_meaning(block.header[column])
    heads_figures = header.certainty == STATED and not header.rest and not header.has("breakdown")
    heads_figures |= column != block.columns[0] and is_a_time(block.name(column))
    if not heads_figures or block.counts[TIME, column] > block.counts[TEXT, column]:
        return False
    cells = block.sample(column)
    return (
        share_of(cells, is_number) >= 0.2 or share_of(cells, lambda c: any(map(str.isdigit, cell_text(c)[:3]))) >= 0.5
    )
