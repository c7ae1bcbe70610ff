"""What a table's titles, sheet name and file name say about it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import AREA, FIRES, IMPLIED, STATED, TIME_KINDS, Meaning, meaning
from chilefire.read.knowledge.publishers import Publisher, named_in
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.unusable import Unusable
from chilefire.read.periods import Season, season_label_of, seasons_in
from chilefire.read.text import fold

_AFTER_BY = re.compile(r"\b(?:by|per|por|par|segun)(?: \w+ (?:and|y|e|et))? (\w+)")
_CLAUSE_END = re.compile(r" (?:and|with|y|con|e|com|et|avec|vs\.?) ", re.IGNORECASE)
_LONGEST_TITLE = 160  # a longer line is prose, which mentions too much to say what the table holds


@dataclass
class Context:
    """`corner` holds the headers of the label columns, where a wide table often says what it counts."""

    block: Block
    corner: list[str]

    @cached_property
    def titles(self) -> list[Meaning]:
        found = (meaning(line) for line in self.block.titles[:12] if len(line) <= _LONGEST_TITLE)
        return [title for title in found if not title.has("aside")]

    @cached_property
    def sources(self) -> list[Meaning]:
        """From the nearest to the furthest."""
        grid = self.block.grid
        corner = [found for text in self.corner if (found := meaning(text)).unit or found.has("fire", "burned")]
        outer = [meaning(line) for line in self.block.sheet_titles[:12] if len(line) <= _LONGEST_TITLE]
        return [*corner, *self.titles, meaning(grid.sheet), *outer, meaning(PurePath(grid.file).stem)]

    @cached_property
    def publisher(self) -> Publisher | None:
        block = self.block
        lines = [*block.titles, *block.sheet_titles, *block.footnotes[:10]]
        return named_in(lines, map(block.name, block.columns[:200]))

    def measure(self) -> tuple[str, bool] | None:
        """The measure of figures whose header names none, and whether that is sure."""
        for source in self.sources:
            names_it = source.measure == AREA or source.has("count", "occurrence") or " " not in fold(source.text)
            if source.certainty == STATED and names_it and _is_about_totals(source):
                return str(source.measure), True
        if any(source.has("area", "in_unit") for source in self.sources):
            return None
        return (FIRES, False) if any(source.certainty >= IMPLIED for source in self.sources) else None

    def unit(self) -> Meaning | None:
        footnotes = [meaning(line) for line in self.block.footnotes[:10] if len(line) <= _LONGEST_TITLE]
        return next(
            (source for source in [*self.sources, *footnotes] if source.unit and _is_about_totals(source)), None
        )

    def scale_of_fires(self) -> float:
        return max((title.scale for title in self.titles if title.measure == FIRES), default=1.0)

    def says(self, kind: str) -> bool:
        return any(source.has(kind) and not source.has("credit") for source in self.sources[:-1])

    def says_by_place(self) -> bool:
        """As "by state" does, and "in the United States" does not."""
        sources = [source for source in self.sources if not source.has("credit")]
        named = (source for source in sources if source.place_rank is not None and not source.has("area"))
        after_by = (word for source in sources for word in _AFTER_BY.findall(fold(source.text)))
        return any(not source.unknown for source in named) or any(meaning(word).has("place") for word in after_by)

    def check_holds_totals(self, columns: list[Meaning], *, as_totals: bool) -> None:
        """Refuse a table whose title says that it holds averages or only some fires, unless its columns tell apart
        what the title mentions from the rest."""
        for title in [*self.titles, meaning(self.block.grid.sheet)]:
            if _announces_averages(title) and not any(column.is_derived and column.measure for column in columns):
                raise Unusable(Message("read.holds_derived", title=title.text), weight=3)
            is_subset = title.has("threshold") or (title.has("subset") and title.has("fire", "area", "occurrence"))
            if is_subset and not as_totals and not any(column.has("subset", "threshold") for column in columns):
                raise Unusable(Message("read.holds_subset", title=title.text), weight=3)

    def check_holds_whole_seasons(self) -> None:
        for title in self.titles:
            if title.has("to_date"):
                raise Unusable(Message("read.holds_to_date", title=title.text), weight=3)

    def season(self) -> Season | None:
        """The one season that the table is about."""
        grid = self.block.grid
        lines = [*self.corner, *(title.text for title in self.titles)]
        for line in lines:
            found = seasons_in(line)
            is_about_time = meaning(line).has(*TIME_KINDS - {"date", "month"}) and not meaning(line).unknown
            if found == [None] and season_label_of(grid.sheet):
                break  # a slip in the title of a sheet that is named by its season
            if found and (is_about_time or season_label_of(line) or found[0] is None or found[0].spans):
                return found[0] if len(set(found)) == 1 else None
        about_fires = [line for line in lines if meaning(line).has("fire", "area", "occurrence", "in_unit")]
        for line in [grid.sheet, *about_fires, PurePath(grid.file).stem.replace("_", " - ")]:
            if found := seasons_in(line):
                return found[0] if len(set(found)) == 1 else None
        return None


def _announces_averages(title: Meaning) -> bool:
    opening = meaning(" ".join(fold(title.text).split()[:1]))
    return (title.has("ratio") and "%" not in title.text) or (opening.has("average") and title.has("average"))


def _is_about_totals(title: Meaning) -> bool:
    """As "Hectares burned, with the 10-year average" is."""
    return not title.is_derived or not meaning(_CLAUSE_END.split(title.text)[0]).is_derived
