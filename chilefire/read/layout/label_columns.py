"""Which columns say where a row is, or of what: places, measures, units and categories."""

from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import AREA, STATED, Meaning, meaning
from chilefire.read.knowledge.places import is_place
from chilefire.read.layout.blocks import NUMBER, TEXT, TIME, Block
from chilefire.read.layout.samples import share_of
from chilefire.read.layout.stubs import Stubs, column_called, no_such_column
from chilefire.read.layout.unusable import Unusable
from chilefire.read.numbers import whole_number
from chilefire.read.sheets.grid import HEAD_ROWS
from chilefire.read.text import cell_text


def add_text_column(stubs: Stubs, block: Block, column: int, header: Meaning) -> None:
    labels = [meaning(text) for text in dict.fromkeys(map(cell_text, block.sample(column)))][:60]
    labels = [label for label in labels if label.measure or not label.is_total] or labels
    measures = sum(label.certainty == STATED or label.text == "value" for label in labels)
    if header.has("unit") and not header.unknown and any(label.unit for label in labels):
        stubs.unit = column
    elif labels and all(label.has("status") for label in labels[:5]):
        return  # "Estado" heads whether a fire is out, as well as a state
    elif header.place_rank is not None and not header.has("breakdown", "other_thing") and not header.has("in_unit"):
        stubs.places.append(column)
    elif measures and _is_free(stubs, block, labels) and _names_measures(labels, measures, header):
        stubs.measure = column
    elif header.has("breakdown") or _are_categories(labels):
        stubs.breakdowns.append(column)
    elif header.has("id"):
        stubs.identifiers.append(column)
        stubs.others.append(column)
    elif any(len(label.text) > 1 for label in labels) and sum(is_place(label.text) for label in labels) >= 0.6 * len(
        labels
    ):
        stubs.places.append(column)
    else:
        stubs.others.append(column)


def _are_categories(labels: list[Meaning]) -> bool:
    has_cause = len(labels) <= 15 and any(label.has("subset") and not label.unknown for label in labels)
    return has_cause or sum(label.is_part for label in labels) * 2 >= len(labels) > 0


def _names_measures(labels: list[Meaning], measures: int, header: Meaning) -> bool:
    if header.has("measure") or len({label.measure for label in labels if label.measure and not label.rest}) > 1:
        return True
    return not header.has("breakdown", "name") and (measures * 2 >= len(labels) or not header.text)


def _is_free(stubs: Stubs, block: Block, labels: list[Meaning]) -> bool:
    """A column that says "Fires" in every row gives way to one that tells the measures apart."""
    return stubs.measure is None or len(set(block.sample(stubs.measure))) == 1 < len(labels)


def is_coded_place(header: Meaning, block: Block, column: int) -> bool:
    """A column of numbers under "Region" or "Département", as against one of figures for "Region 3"."""
    if (
        header.place_rank is None
        or header.unknown
        or header.has("area", "fire", "total", "national", "average", "derived")
    ):
        return False
    if len(header.text.split()[-1]) == 1 or share_of(block.sample(column, 20), lambda c: whole_number(c) is None) > 0.5:
        return False
    return not any(map(str.isdigit, header.text.replace("NUTS2", "").replace("NUTS3", ""))) and not is_place(
        header.text
    )


def find_coded_labels(stubs: Stubs, block: Block) -> None:
    """Numbers of no known meaning that come again, each once, in every period are labels: months, or places."""
    if stubs.season is None or stubs.date is not None or not stubs.values:
        return
    body = block.grid.cells[block.top : block.bottom]
    body = body[block.kinds[block.top : block.bottom, stubs.season] >= TIME]
    periods = list(map(tuple, body[:, stubs.times + stubs.places]))
    for column in [column for column in stubs.values[:3] + stubs.identifiers if column < stubs.values[-1]]:
        header, codes = meaning(block.name(column)), body[:, column].tolist()
        if header.measure or header.is_derived or header.has("count") or (header.text and not header.unknown):
            continue
        size, count = len(set(codes)), len(set(periods))
        if min(size, count) > 1 and len(set(zip(periods, codes, strict=True))) == len(codes) > 0.8 * size * count:
            (stubs.values if column in stubs.values else stubs.identifiers).remove(column)
            if len(header.text) < 3 and stubs.month is None and set(map(whole_number, codes)) == set(range(1, 13)):
                stubs.month = column
            else:
                stubs.others.append(column)
            return


def place_order(block: Block, column: int) -> tuple[int, bool, bool, int]:
    """Coarser first, and of one level known places first, and names before codes."""
    header, counts = meaning(block.name(column)), block.counts[:, column]
    is_code = header.has("id", "count") or counts[NUMBER] > counts[TEXT] or header.place_rank is None
    labels = list(dict.fromkeys(map(cell_text, block.sample(column))))[:10]
    is_unknown = not any(map(is_place, labels))
    return (1 if header.place_rank is None else header.place_rank, bool(is_code), is_unknown, column)


def choose_level(stubs: Stubs, block: Block, by: str) -> None:
    rank = meaning(by).place_rank
    same_rank = (column for column in stubs.places if rank is not None and place_order(block, column)[0] == rank)
    column = column_called(block, by)
    column = next(same_rank, None) if column is None else column
    if column is None or column in stubs.times:
        if stubs.places or rank is None:
            raise no_such_column(block, by)
        return
    for columns in (stubs.breakdowns, stubs.others, stubs.values, stubs.identifiers):
        if column in columns:
            columns.remove(column)
            stubs.places = []
    if column not in stubs.places:
        stubs.places.append(column)
    stubs.chosen_place = column


def settle_measure_column(stubs: Stubs, block: Block) -> None:
    """Rows name the measure only if the columns of figures do not. Then units alone may: "number", "ha"."""
    headers = [meaning(block.name(column)) for column in stubs.values]
    is_named = any(header.certainty == STATED and not header.rest for header in headers)
    if stubs.measure is not None and _names_events(block, stubs.measure, headers):
        stubs.breakdowns.append(stubs.measure)
        stubs.measure = None
    elif stubs.measure is not None and is_named and not meaning(block.name(stubs.measure)).has("measure"):
        if len(stubs.values) > 1 and any(header.unit for header in headers):
            stubs.breakdowns.append(stubs.measure)
            stubs.measure = None
    elif stubs.measure is None and stubs.unit is not None:
        units = {
            (found.unit, found.scale) for found in map(meaning, map(cell_text, block.sample(stubs.unit, HEAD_ROWS)))
        }
        if not is_named and (len(units) > 1):
            stubs.measure, stubs.unit = stubs.unit, None
        elif len(units) > 1:
            raise Unusable(Message("read.units_by_row", column=block.label(stubs.unit)), weight=6)


def _names_events(block: Block, column: int, headers: list[Meaning]) -> bool:
    """Beside a column of hectares, "Forest fire" says what happened, and not what the figures count."""
    labels = [meaning(cell_text(cell)) for cell in set(block.sample(column))]
    return any(header.unit for header in headers) and all(label.measure != AREA for label in labels)
