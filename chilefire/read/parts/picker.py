"""Which columns hold the total of each measure."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import FIRES, STATED, VALUE, Meaning, meaning
from chilefire.read.layout.across import Heading
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.stubs import column_called, no_such_column
from chilefire.read.layout.unusable import Unusable
from chilefire.read.options import Options
from chilefire.read.parts.rivals import Rival, adds_up, choose
from chilefire.read.text import fold

_MOST_ADDENDS = 6
_NEGATION = re.compile(r"\b(?:(?:no|non|nao|hors) ?|des)")


@dataclass
class Pick:
    """A column that is read. Its `meaning` has no measure if neither its header nor its neighbours' name one."""

    heading: Heading
    meaning: Meaning


@dataclass
class Picker:
    """`values` gives the figures of some columns, for when their headers do not settle which is the total."""

    block: Block
    options: Options
    values: Callable[[list[int]], Floats]
    notes: list[Message] = field(default_factory=list)
    summed: bool = False

    def asked_for(self, headings: list[Heading]) -> list[Pick]:
        """The columns of `--value-column`, each given as NAME or MEASURE=NAME."""
        picks = []
        for option in self.options.value_column:
            prefix, _, name = option.partition("=")
            stated = meaning(prefix) if name and meaning(prefix).measure and not meaning(prefix).rest else None
            name = name if stated else option
            column = column_called(self.block, name)
            matches = [h for h in headings if h.column == column or name in (*h.levels, h.meaning.text)]
            if not matches and not self.options.several_files and len(self.options.value_column) == 1:
                raise no_such_column(self.block, name)
            for heading in matches:
                found = heading.meaning
                if stated:
                    found = replace(found, measure=stated.measure, unit=stated.unit or found.unit)
                picks.append(Pick(heading, found))
        if self.options.value_column and not picks and not self.options.several_files:
            raise no_such_column(self.block, self.options.value_column[0])
        return picks

    def best(self, headings: list[Heading], *, without: set[str | None], need_measure: bool = True) -> list[Pick]:
        """For each measure, region and time, the one column that holds its total."""
        picks = _with_neighbours_measures([Pick(heading, heading.meaning) for heading in headings])
        picks = self._without_addends([pick for pick in picks if not pick.meaning.is_derived])
        if need_measure and any(pick.meaning.measure for pick in picks):
            picks = [pick for pick in picks if pick.meaning.measure]
        groups = defaultdict(list)
        for pick in picks:
            if pick.meaning.measure not in without:
                season = pick.heading.season and pick.heading.season.year
                groups[pick.meaning.measure, pick.heading.region, season, pick.heading.month].append(pick)
        chosen, only_parts = [], []
        for group in groups.values():
            whole = [pick for pick in group if not pick.meaning.is_part and not pick.heading.is_category]
            if len(whole) == 1 and len(group) > 1 and self._is_one_more_part(whole[0], group):
                whole = []
            if len(whole) > 1:
                rivals = [Rival(p.heading.column, self.block.label(p.heading.column), p.meaning) for p in whole]
                column = choose(rivals, self.values).position
                whole = [pick for pick in whole if pick.heading.column == column]
            elif not whole and self.options.as_totals:
                whole, self.summed = [pick for pick in group if not pick.meaning.is_total] or group, True
            elif not whole and (whole := _halves(group)):
                self.summed = True
                columns = [self.block.label(pick.heading.column) for pick in whole]
                self.notes.append(Message("read.halves_added", place=self.block.grid.place, columns=columns))
            chosen += whole
            only_parts += [] if whole else group
        read = {pick.meaning.measure for pick in chosen}
        if lost := [self.block.label(pick.heading.column) for pick in only_parts if pick.meaning.measure not in read]:
            reason = Message("read.holds_parts", columns=lost[:8])
            if not chosen and not without:
                raise Unusable(reason, weight=4)
            self.notes.append(Message("read.at", place=self.block.grid.place, text=reason))
        return chosen

    def _is_one_more_part(self, pick: Pick, group: list[Pick]) -> bool:
        """Beside parts, "Forest area" or "Incendios" may be the whole or one of them. No part exceeds its whole."""
        found = pick.meaning
        others = [other for other in group if other is not pick and other.meaning.unit == found.unit]
        others = [other for other in others if not other.meaning.is_total]
        if found.is_total:
            return False
        if others and others[0] is group[0] and others[0].meaning.has("small") and "incendio" in fold(found.text):
            return True
        if found.has("forest") and found.measure != FIRES:
            if not found.measure or any(
                other.meaning.has("forest") and other.meaning.has("negation") for other in others
            ):
                return True
        else:
            others = [other for other in others if other.meaning.has("subset") and not other.meaning.has("no_wildfire")]
        if not others:
            return False
        table = self.values([other.heading.column for other in (pick, *others)])
        return bool((table[:, 1:] > table[:, :1]).any(axis=1).mean() > 0.25)

    def _without_addends(self, picks: list[Pick]) -> list[Pick]:
        """In "Conatos, Incendios, Total" only the figures show that "Incendios" is a part, and what "Total" is of."""
        if any(pick.heading.region or pick.heading.season or pick.heading.month for pick in picks):
            return picks
        counts = [pick for pick in picks if pick.meaning.measure == FIRES and not pick.meaning.is_part]
        for at, pick in enumerate(picks):
            found = pick.meaning
            is_bare_total = found.is_total and not found.measure and not found.rest
            if not (is_bare_total or (len(counts) > 1 and pick in counts)):
                continue
            sizes = range(2, _MOST_ADDENDS + 1)
            runs = [picks[at - size : at] for size in sizes if size <= at]
            for run in runs + [picks[at + 1 : at + 1 + size] for size in sizes if at + size < len(picks)]:
                named = [other.meaning for other in (pick, *run) if other.meaning.measure]
                if len({other.measure for other in named}) != 1:
                    continue
                table = np.nan_to_num(self.values([other.heading.column for other in (pick, *run)]))
                if table[:, 1:].any(axis=0).sum() > 1 and adds_up(table[:, 1:].sum(axis=1), table[:, 0]):
                    pick.meaning = _of_the_measure(found, named[0])
                    return [other for other in picks if other not in run]
        return picks


def _halves(parts: list[Pick]) -> list[Pick]:
    """Two columns that leave nothing out: "Conatos" and "Incendios", or "Forest" and "Non-forest"."""
    small = [pick for pick in parts if pick.meaning.has("small")]
    larger = [pick for pick in parts if pick.meaning.has("fire") and not pick.meaning.has("subset", "part", "portion")]
    if len(small) == len(larger) == 1 and not small[0].meaning.has("portion"):
        limits = {limit for pick in small + larger for limit in re.findall(r"(\d+) ?ha", pick.meaning.text.lower())}
        return small + larger if limits <= {"1"} else []
    if len(parts) != 2 or sum(pick.meaning.has("negation") for pick in parts) != 1:
        return []
    other, denied = (fold(pick.meaning.text) for pick in sorted(parts, key=lambda pick: pick.meaning.has("negation")))
    return parts if _NEGATION.sub("", denied) == other else []


def _of_the_measure(total: Meaning, other: Meaning) -> Meaning:
    return replace(total, measure=other.measure, certainty=STATED, unit=other.unit, scale=other.scale)


def _with_neighbours_measures(picks: list[Pick]) -> list[Pick]:
    """A bare "Total" is of the measure to its left, and bare regions or months are of their total's."""
    settled = {
        (pick.meaning.measure, pick.heading.region, pick.heading.month, pick.heading.season)
        for pick in picks
        if not (pick.meaning.rest or pick.meaning.is_part or pick.meaning.is_derived)
    }
    left = None
    for pick in picks:
        found, heading = pick.meaning, pick.heading
        is_bare_total = found.is_total and not found.measure and not found.rest
        if is_bare_total and left and (left.measure, heading.region, heading.month, heading.season) not in settled:
            pick.meaning = _of_the_measure(found, left)
        if not found.is_derived:
            left = found if found.measure else None
    spread = [pick for pick in picks if pick.heading.region not in (None, "total") or pick.heading.month]
    if spread and not any(pick.meaning.measure for pick in spread):
        totals = [p.meaning for p in picks if p.meaning.measure]
        for pick in spread:
            pick.meaning = replace(totals[0], text="") if len(totals) == 1 else replace(pick.meaning, measure=VALUE)
        if not any(pick.meaning.measure not in (None, VALUE) for pick in picks):
            for pick in spread:
                pick.meaning = replace(pick.meaning, measure=None)
        else:
            for pick in picks:
                if pick.meaning.is_total and not pick.meaning.measure:
                    pick.meaning = replace(pick.meaning, measure=VALUE)
    return picks
