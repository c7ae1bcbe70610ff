"""Where each row of a table is, given columns of places that may nest, be merged and have subtotals."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from chilefire.read.facts import UNASSIGNED
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.knowledge.places import codes_among, is_place
from chilefire.read.knowledge.publishers import owner_of
from chilefire.read.layout.blocks import Block
from chilefire.read.numbers import CODES_LIKE_BLANKS, is_blank
from chilefire.read.sheets.grid import Cells
from chilefire.read.text import cell_text, name_key

BLANK, SUM, NATION, SUMMARY = -1, -2, -3, -4  # in place of a name's position
UNLABELLED = "\0"  # begins the stand-in for a group's missing name, which another table may supply
_ESCAPED = ("'=", "'+", "'-", "'@")  # how CSV output keeps a name from being run as a formula


@dataclass
class Level:
    """A column of places. `codes` are positions in `names`, in which spellings of one name are one entry."""

    column: int
    codes: np.ndarray
    names: list[str]


@dataclass
class Places:
    """
    Attributes:
        codes: For each row, its region's position in `names`, where 0 is the total. Negative if the row is no region's.
        is_finer: Rows that are only a piece of their region, and `pieces` tells them apart.
    """

    codes: np.ndarray
    names: list[str]
    column: int | None = None
    is_finer: np.ndarray | None = None
    pieces: np.ndarray | None = None
    members: dict[str, set[str]] = field(default_factory=dict)


def level_of(column: int, cells: Cells) -> Level:
    positions: dict[str, int] = {}
    names: list[str] = []
    codes = codes_among(map(cell_text, cells.labels[:300]))

    def code(label: object) -> int:
        if is_blank(label) and label not in CODES_LIKE_BLANKS:
            return BLANK
        text = cell_text(label)
        if text not in codes and (special := _special(text)) is not None:
            return special
        text = text[1:] if text.startswith(_ESCAPED) else text.strip("* ") or text
        key = name_key(text).lstrip("0") if text.isdecimal() else spelling(text)
        if key not in positions:
            positions[key] = len(names)
            names.append(text)
        return positions[key]

    return Level(column, cells.map(code, np.int64), names)


def spelling(text: str) -> str:
    """Numbers keep their punctuation, since 1.11 is not 11.1."""
    return text.casefold() if any(map(str.isdigit, text)) else name_key(text)


def _special(text: str) -> int | None:
    found = meaning(text)
    if not found.kinds:
        return None
    opening = meaning(text.split()[0])
    if found.has("portion"):
        return SUMMARY
    if found.is_derived and not found.has("bound") and (not found.unknown or "%" in text) and not is_place(text):
        return SUMMARY
    if found.has("total", "subtotal") and (
        opening.has("total", "subtotal", "national") or text.lower().endswith("total")
    ):
        if found.unknown and not any(word in text.lower() for word in ("total", "totaux")):
            return None  # Todos los Santos, Sous-Parsat
        return NATION if found.has("national") else SUM
    return NATION if found.has("national") and not found.rest else None


def main_level(block: Block, columns: list[int], chosen: int | None) -> int:
    """The chosen level, or else the coarsest that tells rows apart or names a known publisher's region."""
    if chosen is not None:
        return columns.index(chosen)
    for at, column in enumerate(columns[:-1]):
        names = level_of(column, block.cells(column)).names
        if len(names) > 1 or owner_of(names):
            return at
    return len(columns) - 1


def record_places(block: Block, columns: list[int], chosen: int | None, periods: np.ndarray) -> Places:
    if not columns:
        return Places(np.zeros(len(periods), dtype=np.int64), [TOTAL])
    at = main_level(block, columns, chosen)
    level = level_of(columns[at], block.cells(columns[at]))
    if chosen is not None and at:
        level = _told_apart(level, level_of(columns[0], block.cells(columns[0])), periods)
    codes = np.where(level.codes == BLANK, len(level.names) + 1, np.where(level.codes < 0, SUMMARY, level.codes + 1))
    return Places(codes, [TOTAL, *level.names, UNASSIGNED], level.column)


def table_places(block: Block, columns: list[int], chosen: int | None, periods: np.ndarray, live: np.ndarray) -> Places:
    """`periods` numbers each row's time, and `live` marks the rows that have figures."""
    if not columns:
        return Places(np.zeros(len(periods), dtype=np.int64), [TOTAL])
    main = columns[main_level(block, columns, chosen)]
    levels = _nested(
        [level_of(column, block.cells(column)) for column in columns], main, keep_coarser=chosen is not None
    )
    at = [level.column for level in levels].index(main)
    depth = _depths(levels, periods)
    for position, level in enumerate(levels):
        if (level.codes[live] < 0).any():
            _fill_merged(level, depth, position, is_innermost=level is levels[-1], live=live)
    level = _told_apart(levels[at], levels[0], periods) if at else levels[at]
    codes = np.where(level.codes >= 0, level.codes + 1, len(level.names) + 1)
    codes[depth == 0] = 0
    is_finer = depth > at + 1
    codes[(depth < 0) | ((depth > 0) & (depth <= at)) | (is_finer & (depth < len(levels)))] = SUMMARY
    places = Places(codes, [TOTAL, *level.names, UNASSIGNED], main)
    if is_finer.any():
        places.is_finer = is_finer
        places.pieces = numbered(*(level.codes for level in levels[at + 1 :]))
        if any(name.startswith(UNLABELLED) for name in level.names) or len(codes) < 3000:
            finest = levels[-1]
            for code, piece in set(zip(codes[is_finer].tolist(), finest.codes[is_finer].tolist(), strict=True)):
                if code > 0 and piece >= 0:
                    places.members.setdefault(places.names[code], set()).add(name_key(finest.names[piece]))
    return places


def numbered(*columns: np.ndarray) -> np.ndarray:
    """One code for each combination of these codes."""
    joint = np.zeros(len(columns[0]), dtype=np.int64)
    for codes in columns:
        joint = pd.factorize(joint * (codes.max() + 5) + codes + 4)[0]
    return joint


def _nested(levels: list[Level], main: int, *, keep_coarser: bool) -> list[Level]:
    """Without the columns that only repeat another in codes or in a second language."""
    at = [level.column for level in levels].index(main)
    kept = [levels[0], levels[at]] if at and keep_coarser else [levels[at]]
    if len(kept) == 2 and len(kept[0].names) in (1, len(kept[1].names)) and not _splits(kept[0], kept[1]):
        kept.pop(0)
    for level in levels[at + 1 :]:
        if _splits(kept[-1], level):
            kept.append(level)
    return kept


def _splits(coarse: Level, fine: Level) -> bool:
    named = fine.codes >= 0
    if (coarse.codes[named] == BLANK).any() or ((coarse.codes >= 0) & ~named).any():
        return bool(named.any()) and len(fine.names) != len(coarse.names)
    return bool(named.any()) and numbered(coarse.codes[named], fine.codes[named]).max() >= len(set(coarse.codes[named]))


def _depths(levels: list[Level], periods: np.ndarray) -> np.ndarray:
    """How many levels each row names: 0 for the grand total, and -1 for an average or the like."""
    codes = np.array([level.codes for level in levels])
    depth = np.full(len(periods), len(levels))
    for position in reversed(range(len(levels))):
        depth[(codes[position] == SUM) | (codes[position] == NATION)] = position
        if position:
            depth[(codes[position:] == BLANK).all(axis=0) & (codes[position - 1] >= 0)] = position
    if len(levels) > 1:
        # "Total" in the first column closes its group if there are several, and is the grand total if it stands alone.
        sums = codes[0] == SUM
        several = np.bincount(periods[sums], minlength=periods.max() + 1)[periods] > 1
        follows_detail = np.r_[False, depth[:-1] > 1]
        depth[sums & several & follows_detail] = 1
    depth[(codes == SUMMARY).any(axis=0)] = -1
    return depth


def _fill_merged(level: Level, depth: np.ndarray, position: int, *, is_innermost: bool, live: np.ndarray) -> None:
    """Spread a name that is written once for its group of rows."""
    blank = level.codes == BLANK
    if is_innermost and (position > 0 or blank[live].mean() < 0.4):
        return
    closes = (depth >= 0) & (depth <= position + 1) & (level.codes < 0) & (not is_innermost)
    groups = np.r_[0, np.cumsum(closes)[:-1]]
    codes = pd.Series(np.where(level.codes >= 0, level.codes, np.nan))
    codes = codes.groupby(groups).ffill().groupby(groups).bfill()
    for group in np.unique(groups[codes.isna() & live & (depth > position + 1)]):
        codes[groups == group] = len(level.names)
        level.names.append(f"{UNLABELLED}{group}")
    level.codes = np.where(depth > position, codes.fillna(BLANK).to_numpy(dtype=np.int64), level.codes)


def _told_apart(level: Level, parent: Level, periods: np.ndarray) -> Level:
    """A name that two regions use at one time gets its region after it. One that only moved region does not."""
    rows = pd.DataFrame({"code": level.codes, "parent": parent.codes, "period": periods})
    rows = rows[(rows.code >= 0) & (rows.parent >= 0)].drop_duplicates()
    shared = rows.code[rows.duplicated(["code", "period"])]
    codes, names = level.codes.copy(), list(level.names)
    is_shared = np.isin(codes, shared) & (parent.codes >= 0)
    positions, pairs = pd.factorize(codes[is_shared] * len(parent.names) + parent.codes[is_shared])
    codes[is_shared] = len(names) + positions
    names += [f"{names[pair // len(parent.names)]} ({parent.names[pair % len(parent.names)]})" for pair in pairs]
    return Level(level.column, codes, names)
