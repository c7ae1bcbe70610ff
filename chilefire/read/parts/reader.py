"""From one file to the tables in it that hold totals."""

from typing import Any

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.account import Account, Skipped
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.finder import find_blocks
from chilefire.read.layout.regions import level_of
from chilefire.read.layout.roles import find_stubs
from chilefire.read.layout.times import row_times
from chilefire.read.layout.unusable import Unusable
from chilefire.read.options import Options
from chilefire.read.parts.body import Body
from chilefire.read.parts.part import Part
from chilefire.read.parts.records import lists_fires, prefetch, read_records
from chilefire.read.parts.totals import read_totals
from chilefire.read.sheets.containers import open_grids


def read_parts(file: Any, name: str, options: Options, account: Account) -> list[Part]:
    """Tables that give no totals go into the account. If there is no other, the most telling of them is the error."""
    parts: list[Part] = []
    refusals: list[tuple[Block, Unusable]] = []
    for grid in open_grids(file, options.sheet, name):
        for block in find_blocks(grid):
            try:
                parts.append(_read_block(block, options))
            except Unusable as unusable:
                refusals.append((block, unusable))
    if not parts and not refusals:
        raise ChilefireError("read.no_table", file=name)
    ambiguous = [(block, refusal) for block, refusal in refusals if refusal.ambiguous]
    if not parts or (ambiguous and not _covered(parts)):
        block, refusal = max(refusals, key=lambda pair: pair[1].weight)
        raise ChilefireError("read.at_cells", place=block.grid.place, cells=block.extent(), text=refusal.message)
    account.skipped += [Skipped(name, block.grid.sheet, block.extent(), why.message) for block, why in refusals]
    if doubtful := [block for block, refusal in refusals if refusal.ambiguous or _continues(block, parts)]:
        parts[0].notes.append(Message("read.table_skipped", place=doubtful[0].grid.place, cells=doubtful[0].extent()))
    return parts


def _covered(parts: list[Part]) -> bool:
    """With both measures in hand, an ambiguous table can be left aside."""
    return len({measure for part in parts for measure in part.facts.measure.unique()}) > 1


def _continues(block: Block, parts: list[Part]) -> bool:
    """Whether a table that was not understood has the very header of one that was, but for its title."""
    headers = {use.columns for part in parts for use in part.reading.uses}
    return not block.titles and any(block.label(column) in headers for column in block.columns[1:20])


def _read_block(block: Block, options: Options) -> Part:
    stubs = find_stubs(block, options)
    body = Body(block, stubs, options)
    prefetch(body)
    column = (stubs.times or stubs.places or stubs.values or block.columns)[0]
    rows = len(block.cells(column).codes) if stubs.times or stubs.places else len(body.cells([column]).codes)
    times = row_times(block, stubs, options, rows)
    if stubs.times and stubs.times[0] != stubs.month and not (times.year > 0).any():
        raise Unusable(Message("read.no_time"))
    part = read_records(body, times) if lists_fires(body, times) else read_totals(body, times)
    part.publisher = body.context.publisher
    part.captions = (block.titles[0] if block.titles else "", block.grid.sheet)
    if stubs.chosen_place is not None and stubs.places[0] != stubs.chosen_place:
        part.coarser = level_of(stubs.places[0], block.cells(stubs.places[0])).names
    part.titles = tuple(block.titles)
    part.says_total = any(
        title.has("total", "national") and title.has("fire", "occurrence", "area") for title in body.context.titles
    )
    return part
