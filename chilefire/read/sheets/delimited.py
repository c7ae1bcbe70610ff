"""CSV and other text, with any usual separator."""

import csv
import re
from itertools import islice

from chilefire.core.errors import ChilefireError
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from chilefire.read.numbers import is_number
from chilefire.read.periods import day_of, season_label_of
from chilefire.read.sheets.grid import HEAD_ROWS, Grid, grid_of_rows
from chilefire.read.sheets.long_text import fetch_columns

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_SEPARATORS = "\t;|,"
_SPACES = " "
_SNIFFED_LINES, _SNIFFED_CHARACTERS = 60, 600
_QUOTED_OR_WORD = re.compile(r'"([^"]*)"|(\S+)')
_MARKUP = re.compile(r'\s*(?:[<{]|\[\s*[\[{"\]]|\[[\d.,\s]+\]\s*$)')
_JOINED_KEYS = re.compile(r"(?:\w+,)+\w+\\time\w*\t", re.IGNORECASE)
_QUOTED_LINES = re.compile(r'(?:"[^"\n,;]*[,;](?:[^"\n]|"")*"\r?\n){3}"[^"\n]*\d')
_WIDE_GAP = re.compile(r"\s{2,}")


def text_grid(file: str, content: bytes) -> Grid:
    from charset_normalizer import from_bytes

    decoded = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    text = str(decoded or "\0").lstrip("\ufeff").rstrip("\x1a")
    if decoded is None or "\0" in text:
        raise ChilefireError("read.not_text", file=file)
    if not text or text.isspace():
        raise ChilefireError("read.empty", file=file)
    if _MARKUP.match(text):
        raise ChilefireError("read.wrong_kind", file=file, kind="HTML/XML" if "<" in text[:200] else "JSON")
    if _JOINED_KEYS.match(text):  # Eurostat puts commas between its labels, and tabs between its figures
        text = text.replace(",", "\t").replace("\\", " ", 1)
    if _QUOTED_LINES.match(text):  # a spreadsheet took each line for one cell
        text = re.sub(r'(?m)^"|"(?=\r?$)', "", text).replace('""', '"')
    line_count = text.count("\n") or text.count("\r")
    if line_count > MOST_ROWS:
        raise ChilefireError("read.too_many_rows", file=file, most=MOST_ROWS)

    lines = re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text)
    head = [line[0] for line in islice(lines, HEAD_ROWS + 1)]
    separator = _separator(head)
    about = {"separator": separator, "encoding": decoded.encoding.replace("_", "-")}
    if separator == _SPACES:
        return grid_of_rows(file, "", _with_corner(_split_on_spaces(text.splitlines())), **about)
    is_long = len(head) > HEAD_ROWS
    rows = _with_corner(_with_whole_titles(head, _split(file, head, separator, whole=not is_long)))
    width = max(map(len, rows))
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        raise ChilefireError("read.too_many_cells", place=file, most=MOST_CELLS, columns=MOST_COLUMNS)
    _check_last_line(file, text, rows, separator, line_count)
    if not is_long:
        return grid_of_rows(file, "", rows, **about)

    # One spare column catches a row that is longer than the rest.
    body = (separator.join(map(str, range(width + 1))) + "\n" + text).encode()
    grid: Grid = grid_of_rows(
        file, "", rows[:-1], fetch=lambda wanted, top: fetch_columns(grid, body, wanted, top), **about
    )
    return grid


def _separator(lines: list[str]) -> str:
    """The separator that leaves the most of the text as whole numbers and dates."""
    filled = [line[:_SNIFFED_CHARACTERS].rstrip("\r\n") for line in lines if not line.isspace()]
    sample = filled[:_SNIFFED_LINES] + filled[_SNIFFED_LINES:][-10:]

    def score(rows: list[list[str]]) -> float:
        cells = (cell for row in rows if len(row) > 1 for cell in row)
        figures = sum(len(cell) for cell in cells if is_number(cell) or season_label_of(cell) or day_of(cell))
        return figures + sum(len(row) > 1 for row in rows)

    scores = {
        mark: score([next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in sample])
        for mark in _SEPARATORS
    }
    if _commas_only_group_digits(sample):
        scores[","] = 0
    scores[_SPACES] = score([line.split() for line in sample]) / 2
    return max(scores, key=scores.__getitem__)


def _commas_only_group_digits(lines: list[str]) -> bool:
    """As in `2019   1,250   4,664`, which a comma would cut into pieces that look like figures."""
    with_commas = [line.split() for line in lines if "," in line]
    spaced = sum(len(words) > 1 and all(is_number(word) for word in words if "," in word) for words in with_commas)
    header = next((line for line in reversed(lines[:10]) if not any(map(str.isdigit, line)) and line.strip(" -=")), "")
    return spaced * 2 > len(with_commas) and "," not in header


def _split(file: str, lines: list[str], separator: str, *, whole: bool) -> list[list[str]]:
    end = "\0"  # a line of its own, unless an open quote swallows it
    reader = csv.reader([*lines, end], delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        rows.extend([cell.strip() for cell in row] for row in reader)
    except csv.Error as error:
        raise ChilefireError("read.open_quote", file=file, line=len(rows) + 1) from error
    if whole and rows[-1] != [end]:
        raise ChilefireError("read.open_quote", file=file, line=len(rows))
    return rows[:-1] or [[""]]


def _with_whole_titles(lines: list[str], rows: list[list[str]]) -> list[list[str]]:
    """The commas of a title, unlike the separators of the header below it, have a space after them."""
    for at, line in enumerate(lines[: min(len(rows), 20) - 1]):
        if '"' in line or sum(map(bool, rows[at])) > 1 + line.count(", "):
            break
        if ", " in line:
            header = next((row for row in range(at + 1, len(rows)) if ", " not in lines[row] and rows[row][1:]), None)
            if header is None or not any(cell.isalpha() or " " in cell for cell in rows[header][:2]):
                break
            if any(is_number(cell) and not season_label_of(cell) for cell in rows[header]):
                break
            rows[at] = [", ".join(filter(None, rows[at]))]
    return rows


def _with_corner(rows: list[list[str]]) -> list[list[str]]:
    """R's `write.table` gives no header to its row names, so every header stands one column too far left."""
    header, body = rows[0], [row for row in rows[1:200] if row]
    if len(header) < 2 or len(body) < 2 or any(len(row) != len(header) + 1 or not row[-1] for row in body):
        return rows
    is_numbered = all(row[0] == str(number) for number, row in enumerate(body, 1))
    is_by_season = meaning(header[0]).measure and not meaning(header[0]).names_a_dimension
    is_by_season = is_by_season and all(season_label_of(row[0]) for row in body)
    return [["", *header], *rows[1:]] if is_numbered or is_by_season else rows


def _split_on_spaces(lines: list[str]) -> list[list[str]]:
    """Columns lined up with spaces. Names of several words survive where columns are two or more spaces apart."""
    narrow = [[quoted or word for quoted, word in _QUOTED_OR_WORD.findall(line)] for line in lines]
    wide = [_WIDE_GAP.split(line.strip()) for line in lines]
    figures = [at for at, row in enumerate(narrow[:HEAD_ROWS]) if row and is_number(row[-1])]
    sample = figures[len(figures) // 2 :] or [0]
    width = len(narrow[sample[0]])
    if figures and figures[0] == 1 and lines[0][:1] == " " and len(narrow[0]) == width - 1:
        narrow[0].insert(0, "")  # a printed DataFrame has no header for its index
    above = [row for at in range(sample[0]) if at not in figures for row in (narrow[at], wide[at])]
    fits = all(len(narrow[at]) == width for at in sample) and (not above or width in map(len, above))
    if not fits and all(len(wide[at]) > 1 for at in sample):
        width, narrow, wide = len(wide[sample[0]]), wide, narrow

    def fields(first: list[str], second: list[str], line: str) -> list[str]:
        if len(first) == width or len(second) == width:
            return first if len(first) == width else second
        is_split = first and (is_number(first[0]) or all(map(is_number, first[1:])) or line.count('"') > 2)
        return first if is_split else [line.strip()]

    return list(map(fields, narrow, wide, lines))


def _check_last_line(file: str, text: str, rows: list[list[str]], separator: str, line_count: int) -> None:
    """A download that broke off ends with no line break, short of the fields that every row before it has."""
    if text[-1] in "\r\n" or len(rows) < 3:
        return
    last = next(csv.reader([text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]], delimiter=separator))
    before = rows[-4:-1]
    is_note = len(last) == 1 and not last[0][:1].isdigit()
    if len(last) < min(map(len, before)) and not is_note:
        raise ChilefireError("read.truncated", file=file, line=line_count + 1)
