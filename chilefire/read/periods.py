"""Month names, season labels and dates, as people write them."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from chilefire.read.knowledge import consult
from chilefire.read.text import cell_text, plain

FIRST_YEAR, LAST_YEAR = 1800, 2200
MONTHS = {name: number for number, names in enumerate(consult("vocabulary")["months"], 1) for name in names.split()}

_ROMAN_MONTHS = {
    name: at for at, name in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"], 1)
}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_NOTE_MARK = re.compile(r"^[*†‡]+\s*|\s+\d/$|\s*(\*+|[†‡¹²³⁴⁵⁶⁷⁸⁹]+|\([^()]*\)|\[[^\[\]]*\])$")
_PREFIX = (
    r"(?:(?:fire )?season|temporada(?: de incendios)?|temp\.?|periodo?|year|ano|annee|saison|campa[ng]+[ae]|epoca"
    r"|summer|verano|verao|ete|gestion|fy|[txy])?[ _]?"
)
_QUARTER = re.compile(r"(\d{4})[ -]?[qt][1-4]|[qt][1-4][ /-](\d{4})", re.IGNORECASE)
_GROUPED_YEAR = re.compile(r"([12])[., ](\d{3})")
_FROM_TO = re.compile(r"(.{6,}?)(?: ?- ?| (?:to|a|al|au) )(.{6,})")
_SEASON = re.compile(
    _PREFIX + r"(\d{4}|\d\d)(?:[.,]0+)?(?:(?: ?[-/_] ?| (?:a|to) |(?<=\d{4}) ?(?=\d{4}))(\d{4}|\d\d))?(?: ?([a-z]+))?"
)
_SEASON_SUFFIXES = {None, "p", "e", "r", "a", "b", "prov", "provisional", "provisorio", "preliminar", "preliminary"}
_SEASON_SUFFIXES |= {"season", "ytd", "parcial"}
_IN_TEXT = re.compile(
    r"(?<![\d/.-])(?:(\d{4})(?:(?: ?[-/_] ?| (?:a|al|to|y|and|e|et) )(\d{4}|\d\d))?|(\d\d) ?[-/] ?(\d\d))(?![\d/]|-\d)"
)
_CLOCK = r"(?:(?:,? |t)\d.*)?"
_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:$|[ T]\d)")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/._ ]| ?m)(\d\d?)(?:[-/.](\d\d?)" + _CLOCK + ")?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)" + _CLOCK)
_MONTH_YEAR = re.compile(r"(\d\d?)(?:[-/]|(?<=\d\d)\.)(\d{4})")
_COMPACT = re.compile(r"(\d{4})(\d\d)(?:(\d\d)(?:t?\d{4,6}z?)?)?")
_DAY, _GAP = r"(\d\d?)(?:st|nd|rd|th|er|o)?", r"[-/ .,]*(?:del? |of )?"
_DAY_NAME = re.compile(rf"(?:[a-z-]+\.?,? )??(?:{_DAY}{_GAP})?([a-z]{{3,}}){_GAP}'?(\d{{4}}|\d\d){_CLOCK}")
_NAME_DAY = re.compile(rf"(?:[a-z]+,? )?([a-z]{{3,}})\.?[ -]{_DAY}(?:,? |-)(\d{{4}}){_CLOCK}")
_YEAR_NAME = re.compile(r"(\d{4})[-/_ ]*([a-z]{3,})\.?(?:[-/ ](\d\d?))?")


class Season(NamedTuple):
    """`year` is the one in which it ends. `spans` if the label names two years; `marked` if it carries a footnote."""

    year: int
    spans: bool = False
    marked: bool = False


class Day(NamedTuple):
    """`day` is 0 for a whole month. If `unordered`, the month and the day may be the other way round."""

    year: int
    month: int
    day: int = 0
    unordered: bool = False


def roman_month(cell: object) -> int | None:
    """Only for a column headed as months: elsewhere these numerals are Chile's regions."""
    return _ROMAN_MONTHS.get(str(cell).strip(" .").upper())


def month_number(cell: object) -> int | None:
    """The month that a name or an abbreviation stands for, in any of the reader's languages.

    >>> month_number("Août"), month_number("sept."), month_number("07 - Julio"), month_number("Maule")
    (8, 9, 7, None)
    """
    if not isinstance(cell, str):
        return None
    names = plain(_unmarked(cell)).lstrip("0123456789.-_) ").split("/")
    months = {MONTHS.get(name.strip(" .")) for name in names}
    return months.pop() if len(months) == 1 else None


@lru_cache(maxsize=4096)
def season_label_of(cell: object, *, short: bool = False) -> Season | None:
    """A cell that is a season and nothing else. With `short`, so are two digits alone, and "2.017".

    >>> season_label_of("Jul 2016 - Jun 2017")[:2], season_label_of("2017-Q3").year
    ((2017, True), 2017)
    """
    text = cell_text(cell)
    bare = _unmarked(text)
    line = plain(bare).translate(_DASHES).lstrip("'`´’ ").rstrip("'.:г ").zfill(2)
    if year := _QUARTER.fullmatch(line) or (short and _GROUPED_YEAR.fullmatch(line)):
        return _season("".join(year.groups("")), None)
    if not (found := _SEASON.fullmatch(line)):
        return _season_between(line)
    if found[3] not in _SEASON_SUFFIXES or (len(found[1]) == 2 and not found[2] and not short):
        return None
    season = _season(found[1], found[2])
    return season and season._replace(marked=bare != text or found[3] not in (None, "season"))


def is_quarter(cell: object) -> bool:
    return bool(_QUARTER.fullmatch(cell_text(cell)))


def _season_between(text: str) -> Season | None:
    """From one date to another, twelve months in all."""
    found = _FROM_TO.fullmatch(text) if len(text) < 60 and text[-1].isdigit() else None
    first, last = map(day_of, found.groups()) if found else (None, None)
    if first and last and (last.year - first.year) * 12 + last.month - first.month == 11:
        return Season(last.year, spans=last.year > first.year)
    return None


def parse_season(label: object) -> int | None:
    """The year in which a season ends, or None if the label is not one.

    >>> [parse_season(label) for label in (2017, "2016-17", "2016/2017", "16-17", "99-00", "2010-2019")]
    [2017, 2017, 2017, 2017, 2000, None]
    """
    season = season_label_of(label)
    return season.year if season else None


def seasons_in(text: str) -> list[Season | None]:
    """The seasons that a title names, with None for a range of several."""
    seasons = []
    for year, end, short, short_end in _IN_TEXT.findall(plain(text).translate(_DASHES)):
        season = _season(year or short, end or short_end)
        if season or (year and end and _season(year, None)):
            seasons.append(season)
    return seasons


def day_of(cell: object) -> Day | None:
    """A date or a month of some year, without its time of day.

    >>> day_of("2022-08-11 05:42"), day_of("ene-17")[:2], day_of("3 de mayo de 2020")[:3], day_of(200001)[:2]
    (Day(year=2022, month=8, day=11, unordered=False), (2017, 1), (2020, 5, 3), (2000, 1))
    """
    if isinstance(cell, date):
        return Day(cell.year, cell.month, cell.day)
    if isinstance(cell, str) and (found := _ISO_DAY.match(cell)):
        return _day(found[1], int(found[2]), found[3])
    text = plain(_unmarked(cell_text(cell))).translate(_DASHES)
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _day(found[1], int(found[2]), found[3])
    if found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        day = _day(found[3], second, found[1]) or _day(found[3], first, found[2])
        return day and Day(day.year, second, first, unordered=True)
    if found := _MONTH_YEAR.fullmatch(text):
        return _day(found[2], int(found[1]), None)
    if found := _NAME_DAY.fullmatch(text):
        return _day(found[3], MONTHS.get(found[1], 0), found[2])
    if found := _DAY_NAME.fullmatch(text):
        return _day(found[3], MONTHS.get(found[2], 0), found[1])
    if found := _YEAR_NAME.fullmatch(text):
        return _day(found[1], MONTHS.get(found[2], 0), found[3])
    return None


def serial_day(cell: object) -> Day | None:
    """A spreadsheet's date that lost its format: days since 1899-12-30, from 1954 to 2064. Or a map server's:
    milliseconds since 1970."""
    if re.fullmatch(r"[1-9]\d{11}|[1-3]\d{12}", cell_text(cell)):
        return day_of(date(1970, 1, 1) + timedelta(milliseconds=int(cell_text(cell))))
    found = re.fullmatch(r"([2-5]\d{4})(?:[.,]\d+)?", cell_text(cell))
    return day_of(date(1899, 12, 30) + timedelta(int(found[1]))) if found else None


def _unmarked(text: str) -> str:
    return _NOTE_MARK.sub("", text.strip())


def _full_year(digits: str) -> int:
    """Two digits are read as 1950 to 2049."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 50 else 2000)


def _season(first: str, last: str | None) -> Season | None:
    year = _full_year(first)
    if not FIRST_YEAR <= year <= LAST_YEAR:
        return None
    if not last:
        return Season(year)
    return Season(year + 1, spans=True) if int(last) == (year + 1) % 10 ** len(last) else None


def _day(year: str, month: int, day: str | None) -> Day | None:
    try:
        checked = date(_full_year(year), month, int(day or 1))
    except ValueError:
        return None
    return Day(checked.year, month, int(day or 0)) if FIRST_YEAR <= checked.year <= LAST_YEAR else None
