"""Which columns say when a row is: its season, month, day or date."""

from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import TIME_KINDS, Meaning, meaning
from chilefire.read.layout.blocks import NUMBER, TIME, YEAR, Block
from chilefire.read.layout.samples import counts_rows, is_a_time, share_of
from chilefire.read.layout.stubs import Stubs
from chilefire.read.layout.unusable import Unusable
from chilefire.read.numbers import whole_number
from chilefire.read.periods import day_of, month_number, roman_month, season_label_of, serial_day
from chilefire.read.text import cell_text


def time_role(
    block: Block, column: int, header: Meaning, *, is_leading: bool, is_chosen: bool
) -> tuple[str, int] | None:
    """The role, and how strong its claim is against other columns'."""
    counts = block.counts[:, column]
    if not is_chosen and counts[TIME] <= counts[YEAR] and any(map(is_a_time, block.header[column][-2:])):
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
    seasons, days = share_of(cells, season_label_of), share_of(cells, day_of)
    if days > max(seasons, 0.5) and (is_headed or counts[TIME]):
        return "date", claim + 2 * is_leading * (not is_headed)
    is_run = column == block.columns[0] and len(cells) > 2 and counts_rows(block, column, either_way=True)
    if seasons >= 0.5 and (is_headed or counts[TIME] or is_run or not (header.measure or header.is_derived)):
        return "season", claim + (counts[TIME] > 0)
    if share_of(cells, month_number) >= 0.5 and not header.has("place"):
        return "month", claim
    if not is_headed or (header.unknown and not is_chosen):
        return None
    numbers = [whole_number(cell_text(cell).lstrip("Mm")) for cell in cells]
    if header.has("month") and share_of(cells, roman_month) >= 0.5:
        return "month", claim
    if (header.has("month") and share_of(numbers, range(1, 13).__contains__) >= 0.5) or (
        header.has("period") and not is_leading and set(numbers) == set(range(1, 13))
    ):
        return "month", claim
    if header.has("day") and share_of(cells, lambda cell: whole_number(cell) in range(1, 32)) >= 0.9:
        return "day", claim
    if (header.has("date") or is_chosen) and share_of(cells, serial_day) >= 0.9:
        return "date", claim
    is_short = share_of(cells, lambda cell: season_label_of(cell, short=True)) >= 0.9
    counts_from_one = counts_rows(block, column) and whole_number(cells[0] if cells else "") in (0, 1)
    return (
        ("season", claim - 1)
        if is_short and (is_chosen or (header.has("season", "year") and not counts_from_one))
        else None
    )


def _is_summary(cell: object) -> bool:
    if not isinstance(cell, str) or cell[:1].isdigit():
        return False
    return not month_number(cell) and (meaning(cell).is_total or meaning(cell).is_derived)


def drop_idle_times(stubs: Stubs, block: Block, dates: list[tuple[int, int]]) -> None:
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


def choose_season_column(stubs: Stubs, block: Block, found: list[tuple[int, int]]) -> None:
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


def numbered_seasons(block: Block) -> int | None:
    """A column that is headed as seasons, but only counts them."""
    headed = (column for column in block.columns if meaning(block.name(column)).has("season", "year"))
    return next((column for column in headed if counts_rows(block, column)), None)
