"""What runs across a table's header: seasons, months or places."""

from collections import Counter
from dataclasses import dataclass

from chilefire.core.words import Message
from chilefire.read.facts import NO_MONTH, WHOLE_SEASON
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.meaning import HINTED, Meaning, joint_meaning, meaning, without_measure
from chilefire.read.knowledge.places import codes_among, is_place
from chilefire.read.layout.blocks import Block
from chilefire.read.layout.context import Context
from chilefire.read.layout.unusable import Unusable
from chilefire.read.periods import Season, day_of, month_number, season_label_of, seasons_in
from chilefire.read.sheets.grid import column_letter
from chilefire.read.text import fold, name_key


@dataclass
class Heading:
    """A column of figures. `levels` keeps the rows of its header that have not been taken for a time or a place."""

    column: int
    levels: list[str]
    season: Season | None = None
    month: int | None = None
    region: str | None = None
    is_dated: bool = False
    is_category: bool = False

    @property
    def meaning(self) -> Meaning:
        return joint_meaning(self.levels)


def headings_of(block: Block, columns: list[int]) -> list[Heading]:
    """Each with its merged cells spread: a blank above a filled cell continues the cell to its left."""
    headings: list[Heading] = []
    left: list[str] = []
    for column in block.columns:
        levels = list(block.header[column])
        first = next((at for at, text in enumerate(levels) if text), 0)
        if left and column >= columns[0]:
            levels[:first] = left[:first]
        left = levels if column >= columns[0] - 1 and any(levels) else left
        if column < columns[0]:
            left = []
        headings.append(Heading(column, list(levels)))
    wanted = set(columns)
    return [heading for heading in headings if heading.column in wanted]


def take_seasons(headings: list[Heading]) -> list[Heading]:
    """If seasons or dates run across, the columns that have one. Totals and averages over seasons have none."""
    for level in range(len(headings[0].levels)):
        labels = list(dict.fromkeys(heading.levels[level] for heading in headings))
        seasons = {label: season for label in labels if (season := season_label_of(label))}
        days = {label: day for label in labels if (day := day_of(label))}
        if len(days) > len(seasons):
            if all(day.day == 1 and day.month == 1 for day in days.values()):
                seasons = {label: Season(day.year) for label, day in days.items()}
            elif all(day.unordered and day.month == 1 for day in days.values()):
                days = {label: day._replace(month=day.day) for label, day in days.items()}
        if len(days) > len(seasons):
            dated = [heading for heading in headings if heading.levels[level] in days]
            for heading in dated:
                day = days[heading.levels[level]]
                heading.season, heading.month, heading.is_dated = Season(day.year), day.month, True
                heading.levels[level] = ""
            return dated
        within = {label: found[0] for label in labels if len(found := seasons_in(label)) == 1 and found[0]}
        if seasons or len(set(within.values())) > 1 or (within and len(within) == len(labels)):
            for heading in headings:
                label = heading.levels[level]
                heading.season = seasons.get(label) or within.get(label)
                heading.levels[level] = "" if label in seasons else label
            _check_run(headings, level, [heading.season.year if heading.season else None for heading in headings])
            return [heading for heading in headings if heading.season]
    return headings


def _spell_out_initials(headings: list[Heading], level: int) -> None:
    """J, F, M and so on, in turn from any month."""
    initials = [heading for heading in headings if len(heading.levels[level]) == 1 and heading.levels[level].isalpha()]
    letters = "".join(heading.levels[level] for heading in initials).upper().replace("E", "J")  # enero
    if len(letters) == 12 and (first := ("JFMAMJJASOND" * 2).find(letters)) >= 0:
        for at, heading in enumerate(initials, first):
            heading.levels[level] = str(at % 12 + 1)


def take_months(headings: list[Heading]) -> None:
    for level in range(len(headings[0].levels)):
        _spell_out_initials(headings, level)
        labels = [label for label in dict.fromkeys(heading.levels[level] for heading in headings) if label]
        months = {label: month for label in labels if (month := month_number(label))}
        numbered = {label: int(digits) for label in labels if (digits := label.lstrip("Mm")).isdecimal()}
        if len(numbered) >= 6 and all(1 <= month <= 12 for month in numbered.values()):
            months |= numbered
        within = {label: month for label in labels if (month := month_number(without_measure(label)))}
        is_alone = not any(meaning(label).unknown for label in labels if label not in months | within)
        if len({*months.values(), *within.values()}) < (min(3, max(len(labels) - 1, 1)) if is_alone else 3):
            continue
        for heading in headings:
            label, found = heading.levels[level], heading.meaning
            heading.month = months.get(label) or within.get(label)
            if heading.month:
                heading.levels[level] = "" if label in months else label.replace(without_measure(label), "")
            elif meaning(label).has("unspecified"):
                heading.month, heading.levels[level] = NO_MONTH, ""
            elif found.is_total or found.measure or (found.kinds and not found.rest):
                heading.month = WHOLE_SEASON
        _check_run(headings, level, [heading.month for heading in headings])
        _check_no_months_lost(headings, level)
        headings[:] = [heading for heading in headings if heading.month is not None]
        return


def _check_run(headings: list[Heading], level: int, times: list[int | None]) -> None:
    """A header that stands just where a year or a month is missing is that one, misspelt."""
    for before, heading, own, after in zip(times, headings[1:], times[1:], times[2:], strict=False):
        if before and after and own is None and abs(after - before) == 2 and not heading.meaning.is_derived:
            about = {"column": column_letter(heading.column), "label": heading.levels[level]}
            raise Unusable(Message("read.broken_run", **about), ambiguous=True)


def _check_no_months_lost(headings: list[Heading], level: int) -> None:
    """Without a total, a column such as "Oct-Dec" would go missing from the season's sum."""
    read = {heading.month for heading in headings}
    for label in (heading.levels[level] for heading in headings if heading.month is None):
        if WHOLE_SEASON not in read and set(map(month_number, fold(label).split())) - {None} - read:
            raise Unusable(Message("read.several_months", label=label), weight=6)


def take_places(headings: list[Heading], context: Context, *, asked: bool) -> bool | None:
    """Give each column its region, if a row of the header lists places. Says whether that is sure, or None if no
    row does. A row that lists causes or kinds of vegetation marks its columns as categories.
    """
    best: tuple[int, int, dict[str, str], bool] | None = None
    for level in reversed(range(len(headings[0].levels))):
        others = [joint_meaning(heading.levels[:level] + heading.levels[level + 1 :]) for heading in headings]
        uses = Counter(
            heading.levels[level]
            for heading, other in zip(headings, others, strict=True)
            if not other.is_derived and not other.has("threshold")
        )
        names = _names([label for label in uses if label])
        distinct = set(map(name_key, names.values()))
        if not distinct:
            continue
        known = sum(map(is_place, list(names.values())[:100])) * 2 >= min(len(names), 100)
        known &= len(distinct) > 1 or (len(min(distinct)) > 4 and len(names) == len(uses))
        is_part = sum(uses[label] * (1 if meaning(label).is_part else -1) for label in names) >= 0
        if not known and (is_part or (context.says("breakdown") and not context.says_by_place() and not asked)):
            for heading in headings:
                label = heading.levels[level]
                heading.is_category |= label in names and (meaning(label).is_part or len(distinct) > 1)
            continue
        is_sure = known or _are_places(names, uses, headings, context, level, asked=asked)
        if is_sure is not None and (len(distinct) > 1 or known) and (best is None or len(distinct) > best[0]):
            best = len(distinct), level, names, is_sure
    if best is None:
        return None
    _, level, names, is_sure = best
    spellings: dict[str, str] = {}
    for heading in headings:
        label = heading.levels[level]
        if label in names:
            heading.region = spellings.setdefault(names[label].casefold(), names[label])
            heading.levels[level] = label.replace(names[label], "")
        elif heading.meaning.is_total or (label and meaning(label).measure):
            heading.region = TOTAL
    headings[:] = [heading for heading in headings if heading.region]
    return is_sure


def _names(labels: list[str]) -> dict[str, str]:
    """For each label that could name a place, the name without any words of measure around it."""
    names = {}
    for label in labels:
        found = meaning(label)
        if found.has("portion"):
            continue
        if found.kinds and (found.rest or not found.measure or len(labels) > 3) and is_place(label):
            names[label] = label
        elif (found.is_derived and (not found.unknown or found.measure or "%" in label or len(labels) < 30)) or (
            found.has("total", "subtotal") and "total" in label.lower()
        ):
            continue
        elif found.measure and found.rest and (found.unit or found.has("fire", "burned", "occurrence", "area")):
            names[label] = without_measure(label)
        elif found.rest or not (found.measure or found.is_total or found.has("value", "unit", "provisional")):
            names[label] = label
    plain = [label for label, name in names.items() if name == label]
    if len(plain) > len(names) / 2 and any(map(is_place, plain[:100])):  # among them, "Southern Area" is one more
        names |= {label: label for label in names if not (meaning(label).unit or meaning(label).has("fire", "burned"))}
    codes = codes_among(labels)
    names |= {label: label for label in labels if label in codes}
    if len(names) >= 8:  # among so many names, a short word such as AC or E is one more
        names |= {label: label for label in labels if len(label) <= 2 and label != "%" and label.isupper()}
    return {label: name for label, name in names.items() if name}


def _are_places(
    names: dict[str, str], uses: Counter[str], headings: list[Heading], context: Context, level: int, *, asked: bool
) -> bool | None:
    """For names that are not known places: True if the table shows that they are, False if it is only likely."""
    others = [meaning(label) for label in uses if label and label not in names]
    measured = [label for label, name in names.items() if name != label]
    if any(label.certainty >= HINTED and not label.is_total and not label.is_derived for label in others):
        return None  # "Year, Fires, Lightning days, Crews": the measure has a column of its own
    if measured and len(measured) * 2 < len(names) < 30:
        return None
    totals = [
        heading.meaning for heading in headings if heading.meaning.is_total and heading.levels[level] not in names
    ]
    if totals and len({total.measure for total in totals}) == 1 and (not measured and totals[0].certainty > HINTED):
        return None if len(names) < 3 else False
    if asked or context.says_by_place() or all(meaning(name).has("place") for name in names.values()):
        return True
    if totals:
        return False
    distinct = len(set(names.values()))
    return False if distinct >= 3 and (not measured or len(measured) >= 2 * distinct or distinct > 5) else None
