"""Which columns of a table label its rows, and with what: seasons, months, dates, places, measures or categories."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import AREA, STATED, TIME_KINDS, Meaning, joint_meaning, meaning
from chilefire.read.knowledge.places import codes_among, is_place
from chilefire.read.layout.blocks import NUMBER, TEXT, TIME, YEAR, Block
from chilefire.read.layout.unusable import Unusable
from chilefire.read.numbers import is_number, whole_number
from chilefire.read.options import Options
from chilefire.read.periods import day_of, is_quarter, month_number, roman_month, season_label_of, serial_day
from chilefire.read.sheets.grid import HEAD_ROWS, column_letter
from chilefire.read.text import cell_text, name_key


@dataclass
class Stubs:
    """Columns by their role. `places` run from the coarsest, and `others` are text of no known role.

    `spans` if a season's first and last years have a column each.
    """

    season: int | None = None
    month: int | None = None
    day: int | None = None
    date: int | None = None
    measure: int | None = None
    unit: int | None = None
    multiplier: int | None = None
    provisional: int | None = None
    places: list[int] = field(default_factory=list)
    breakdowns: list[int] = field(default_factory=list)
    identifiers: list[int] = field(default_factory=list)
    others: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    chosen_place: int | None = None
    spans: bool = False

    @property
    def times(self) -> list[int]:
        return [column for column in (self.date, self.season, self.month, self.day) if column is not None]


def column_called(block: Block, name: str) -> int | None:
    """The column with this header, whole or its lowest row, or else with this letter."""
    key = name_key(name)
    for matches in (
        lambda column: block.name(column) == name,
        lambda column: key in (name_key(block.name(column)), name_key(" ".join(block.header[column]))),
        lambda column: column_letter(column) == name.upper(),
    ):
        if (found := next(filter(matches, block.columns), None)) is not None:
            return found
    return None


def no_such_column(block: Block, name: str) -> Unusable:
    choices = [block.label(column) for column in block.columns[:30]]
    return Unusable(Message("read.no_such_column", given=name, choices=choices), weight=8)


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
        if time := _time_role(block, column, header, is_leading=is_leading, is_chosen=column == chosen_time):
            times[time[0]].append((-time[1], column))
            if time[0] == "season" and _share(block.sample(column, 20), is_quarter) > 0.5:
                stubs.breakdowns.append(column)
        elif column == chosen_time:
            raise ChilefireError("read.not_a_time_column", place=block.grid.place, column=block.label(column))
        elif header.has("provisional") and not header.measure and not header.rest:
            stubs.provisional = column
        elif header.has("multiplier"):
            stubs.multiplier = column
        elif is_text:
            _add_text(stubs, block, column, header)
        elif _is_coded_place(header, block, column):
            stubs.places.append(column)
        elif header.has("id") and not header.has("burned", "in_unit") and header.text not in codes:
            stubs.identifiers.append(column)
        elif (header.has("slice") or (header.has("breakdown") and not header.unknown)) and not (
            header.measure or header.is_derived or has_figures
        ):
            stubs.breakdowns.append(column)
        else:
            stubs.values.append(column)
            has_figures |= counts[NUMBER] > 0 and not _counts_rows(block, column)
    for role, found in times.items():
        setattr(stubs, role, min(found)[1] if found else None)
    if chosen_time is None:
        _drop_idle_times(stubs, block, times["date"])
    elif chosen_time != stubs.date:
        stubs.date = None
    if len(times["season"]) > 1 and stubs.date is None and chosen_time is None:
        _choose_season_column(stubs, block, times["season"])
    _find_coded_labels(stubs, block)
    _settle_measure_column(stubs, block)
    stubs.values = [column for column in stubs.values if not _is_row_number(block, column)]
    if len(stubs.places) > 1:
        stubs.places.sort(key=lambda column: _place_order(block, column))
    if options.by:
        _choose_level(stubs, block, options.by)
    return stubs


def _drop_idle_times(stubs: Stubs, block: Block, dates: list[tuple[int, int]]) -> None:
    """Columns of dates or months that do not say when a row is."""

    def months(column: int) -> list[int]:
        return [day.year * 12 + day.month for day in map(day_of, block.sample(column)) if day]

    if stubs.date is not None and stubs.season is not None:
        is_unheaded = min(dates)[0] > -2  # such as the day of the largest fire
        is_year_stamp = stubs.month is not None and len({month % 12 for month in months(stubs.date)}) == 1
        if is_unheaded or (is_year_stamp and len(set(block.sample(stubs.month or 0))) > 1):
            stubs.date = None
    elif len(dates) == 2:
        first, last = (months(column) for _, column in dates)
        if len(first) == len(last) and all(end - start == 11 for start, end in zip(first, last, strict=True)):
            stubs.date = dates[1][1]  # a season's first and last days, and it is named by the last
    if stubs.month is not None and stubs.season is not None and stubs.values and stubs.month > stubs.values[0]:
        seasons = block.sample(stubs.season)
        if len(set(seasons)) == len(seasons) == len(block.sample(stubs.month)) > 2:
            stubs.month = None  # each season's worst


def _find_coded_labels(stubs: Stubs, block: Block) -> None:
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


def _share(cells: Sequence[object], test: Callable[[object], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0.0


def _time_role(
    block: Block, column: int, header: Meaning, *, is_leading: bool, is_chosen: bool
) -> tuple[str, int] | None:
    """The role, and how strong its claim is against other columns'."""
    counts = block.counts[:, column]
    if not is_chosen and counts[TIME] <= counts[YEAR] and any(map(_is_a_time, block.header[column][-2:])):
        return None  # figures under a year or a month, however much they look like years
    # "Fire year" heads years, and "Fires per year" does not.
    heads_figures = header.measure is not None and (not is_leading or counts[NUMBER] > counts[YEAR] + counts[TIME])
    is_headed = is_chosen or (header.has(*TIME_KINDS, "day") and not heads_figures and not header.is_derived)
    is_headed |= header.has("date") and (counts[TIME] > 0 or header.has("start"))
    if not (is_headed or counts[TIME] or (is_leading and counts[YEAR])):
        return None
    cells = [cell for cell in block.sample(column) if not _is_summary(cell)]
    claim = 9 * is_chosen + 2 * is_headed + 2 * header.has("start") - 3 * header.has("end")
    claim -= header.has("entered")
    seasons, days = _share(cells, season_label_of), _share(cells, day_of)
    if days > max(seasons, 0.5) and (is_headed or counts[TIME]):
        return "date", claim + 2 * is_leading * (not is_headed)
    is_run = column == block.columns[0] and len(cells) > 2 and _counts_rows(block, column, either_way=True)
    if seasons >= 0.5 and (is_headed or counts[TIME] or is_run or not (header.measure or header.is_derived)):
        return "season", claim + (counts[TIME] > 0)
    if _share(cells, month_number) >= 0.5 and not header.has("place"):
        return "month", claim
    if not is_headed or (header.unknown and not is_chosen):
        return None
    numbers = [whole_number(cell_text(cell).lstrip("Mm")) for cell in cells]
    if header.has("month") and _share(cells, roman_month) >= 0.5:
        return "month", claim
    if (header.has("month") and _share(numbers, range(1, 13).__contains__) >= 0.5) or (
        header.has("period") and not is_leading and set(numbers) == set(range(1, 13))
    ):
        return "month", claim
    if header.has("day") and _share(cells, lambda cell: whole_number(cell) in range(1, 32)) >= 0.9:
        return "day", claim
    if (header.has("date") or is_chosen) and _share(cells, serial_day) >= 0.9:
        return "date", claim
    is_short = _share(cells, lambda cell: season_label_of(cell, short=True)) >= 0.9
    counts_from_one = _counts_rows(block, column) and whole_number(cells[0] if cells else "") in (0, 1)
    return (
        ("season", claim - 1)
        if is_short and (is_chosen or (header.has("season", "year") and not counts_from_one))
        else None
    )


def _is_a_time(text: str) -> bool:
    return bool(text and (season_label_of(text) or month_number(text) or day_of(text)))


def _is_summary(cell: object) -> bool:
    if not isinstance(cell, str) or cell[:1].isdigit():
        return False
    return not month_number(cell) and (meaning(cell).is_total or meaning(cell).is_derived)


def _counts_rows(block: Block, column: int, *, either_way: bool = False) -> bool:
    numbers = [number for cell in block.sample(column, 30) if (number := whole_number(cell)) is not None]
    numbers = numbers[::-1] if either_way and numbers[:1] > numbers[-1:] else numbers
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def numbered_seasons(block: Block) -> int | None:
    """A column that is headed as seasons, but only counts them."""
    headed = (column for column in block.columns if meaning(block.name(column)).has("season", "year"))
    return next((column for column in headed if _counts_rows(block, column)), None)


def _is_row_number(block: Block, column: int) -> bool:
    if column != block.columns[0]:
        return False
    header = meaning(block.name(column))
    return header.certainty < STATED and not header.has("value") and _counts_rows(block, column)


def _holds_spoilt_figures(block: Block, column: int) -> bool:
    """Such as "12 ha": they must be refused as figures, not passed over as labels."""
    header = joint_meaning(block.header[column])
    heads_figures = header.certainty == STATED and not header.rest and not header.has("breakdown")
    heads_figures |= column != block.columns[0] and _is_a_time(block.name(column))
    if not heads_figures or block.counts[TIME, column] > block.counts[TEXT, column]:
        return False
    cells = block.sample(column)
    return _share(cells, is_number) >= 0.2 or _share(cells, lambda c: any(map(str.isdigit, cell_text(c)[:3]))) >= 0.5


def _is_coded_place(header: Meaning, block: Block, column: int) -> bool:
    """A column of numbers under "Region" or "Département", as against one of figures for "Region 3"."""
    if (
        header.place_rank is None
        or header.unknown
        or header.has("area", "fire", "total", "national", "average", "derived")
    ):
        return False
    if len(header.text.split()[-1]) == 1 or _share(block.sample(column, 20), lambda c: whole_number(c) is None) > 0.5:
        return False
    return not any(map(str.isdigit, header.text.replace("NUTS2", "").replace("NUTS3", ""))) and not is_place(
        header.text
    )


def _add_text(stubs: Stubs, block: Block, column: int, header: Meaning) -> None:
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


def _place_order(block: Block, column: int) -> tuple[int, bool, bool, int]:
    """Coarser first, and of one level known places first, and names before codes."""
    header, counts = meaning(block.name(column)), block.counts[:, column]
    is_code = header.has("id", "count") or counts[NUMBER] > counts[TEXT] or header.place_rank is None
    labels = list(dict.fromkeys(map(cell_text, block.sample(column))))[:10]
    is_unknown = not any(map(is_place, labels))
    return (1 if header.place_rank is None else header.place_rank, bool(is_code), is_unknown, column)


def _choose_level(stubs: Stubs, block: Block, by: str) -> None:
    rank = meaning(by).place_rank
    same_rank = (column for column in stubs.places if rank is not None and _place_order(block, column)[0] == rank)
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


def _settle_measure_column(stubs: Stubs, block: Block) -> None:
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


def _choose_season_column(stubs: Stubs, block: Block, found: list[tuple[int, int]]) -> None:
    """Twin columns, as in two languages, are harmless, and so are a season's two years. Other rivals are not."""
    first, last = ([season_label_of(cell) for cell in block.sample(column, 20)] for _, column in found[:2])
    pairs = [(one.year, other.year) for one, other in zip(first, last, strict=False) if one and other]
    opens = meaning(block.name(found[0][1])).has("start") and meaning(block.name(found[1][1])).has("end")
    if opens and pairs and all(other == one + 1 for one, other in pairs):
        stubs.season, stubs.spans = found[1][1], True
        return
    rivals = [column for claim, column in found if claim == min(found)[0]]
    years = {tuple(filter(None, map(season_label_of, block.sample(column))))[:20] for column in rivals}
    if len(years) > 1:
        choices = [block.label(column) for column in rivals]
        raise Unusable(Message("read.rival_times", choices=choices), ambiguous=True)
