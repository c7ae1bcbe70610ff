"""The reader's steps in order: tables, regions, calendar, merging, totals."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.account import Account
from chilefire.read.facts import as_table
from chilefire.read.figures import TOTAL, Figures
from chilefire.read.joining import naming
from chilefire.read.joining.calendar import choose_calendar, set_in_calendar
from chilefire.read.joining.complete import complete
from chilefire.read.joining.extend import extended
from chilefire.read.joining.merge import Merger
from chilefire.read.joining.running import refuse_running_totals
from chilefire.read.joining.sums import drop_named_subtotals, find_named_total
from chilefire.read.knowledge.meaning import AREA, HECTARES, hectares_in
from chilefire.read.knowledge.publishers import Publisher, conaf, owner_of
from chilefire.read.options import Options
from chilefire.read.parts.part import Part
from chilefire.read.parts.reader import read_parts
from chilefire.read.sheets.containers import name_of


def read_figures(files: Sequence[Any], options: Options, until: int | None = None) -> Figures:
    account = Account()
    names = _distinct_names(files)
    by_file = [read_parts(file, name, options, account) for file, name in zip(files, names, strict=True)]
    for parts in by_file:
        naming.name_unlabelled_groups(parts)
        naming.name_by_captions(parts, asked=options.by is not None)
    parts = [part for parts in by_file for part in parts]
    home = _home(parts, options)
    start, why = choose_calendar(parts, home, options.season_start)
    account.calendar = why
    for part in parts:
        set_in_calendar(part, start)
        if not options.as_totals:
            refuse_running_totals(part, start)
        _settle_unit(part, part.publisher if part.publisher and part.publisher.unit else home)
    is_cut = until is not None and _cut(by_file, until)
    parts = [part for parts in by_file for part in parts]
    for part in parts:
        drop_named_subtotals(part)
        find_named_total(part)
    if home:
        naming.use_codes(parts, home)
    naming.unify_spellings(parts)

    merger = Merger(account, start)
    nothing: tuple[list[Part], pd.DataFrame] = [], parts[0].facts[:0]
    used, tables = zip(*(merger.tables(parts) if parts else nothing for parts in by_file), strict=True)
    parts = [part for parts in used for part in parts]
    stated = merger.files(names, list(tables), options.prefer)
    _check_one_kind_of_area(parts, stated)
    present = dict.fromkeys(stated.region.unique())
    known = home.names if home else {}
    order = [code for code in known if code in present] + [name for name in present if name not in (TOTAL, *known)]
    done = complete(stated, parts, order, start, home, is_over=is_cut)

    account.readings += [part.reading for part in parts]
    for part in parts:
        for level, places in part.other_levels.items():
            account.other_levels.setdefault(level.capitalize(), []).extend(places)
    account.mismatches += [*(row for part in parts for row in part.mismatches), *done.mismatches]
    present = dict.fromkeys(done.facts.region.unique())
    figures = Figures(
        as_table(done.facts),
        season_start=start,
        regions={code: known.get(code, code) for code in order if code in present},
        split_from={code: old for code, old in home.split_from.items() if {code, old[0]} <= present.keys()}
        if home
        else {},
        provisional=frozenset(int(season) for part in parts for season in part.provisional)
        & set(done.facts.season.unique()),
        through=done.through,
        source=", ".join(names),
        notes=tuple(dict.fromkeys([*(note for part in parts for note in part.notes), *done.notes])),
        account=account,
    )
    if not options.extend:
        return figures
    printed = stated[(stated.region == TOTAL) & stated.value.notna()].season
    recorded = {int(season) for part in parts if part.is_records for season in part.facts.season.unique()}
    return extended(figures, printed_totals=set(printed.unique()), from_records=recorded, by_level=bool(options.by))


def _cut(by_file: list[list[Part]], until: int) -> bool:
    """Drop later seasons before gaps, zeros and totals are settled, so that they have no say in those.

    Says whether any were dropped. If nothing would be left, all stay, for `Figures.until` to deal with.
    """
    known = [part.facts.season[part.facts.value.notna()] for parts in by_file for part in parts]
    if not any((seasons <= until).any() for seasons in known):
        return False
    for parts in by_file:
        for part in parts:
            part.facts = part.facts[part.facts.season <= until]
        parts[:] = [part for part in parts if part.facts.value.notna().any()]
    return any((seasons > until).any() for seasons in known)


def _distinct_names(files: Sequence[Any]) -> list[str]:
    """Two files of one name are told apart by their folder, and two DataFrames by their position."""
    names = [name_of(file) for file in files]
    uses = Counter(names)
    return [
        name
        if uses[name] == 1
        else f"{Path(file).parent.name}/{name}"
        if isinstance(file, str | Path)
        else f"{name} {at}"
        for at, (file, name) in enumerate(zip(files, names, strict=True), 1)
    ]


def _home(parts: list[Part], options: Options) -> Publisher | None:
    """The publisher whose country the figures are of, if it has regions or a calendar of its own."""
    if options.extend:
        return conaf()
    named = (part.publisher for part in parts if part.publisher and part.publisher.regions)
    labels = naming.regions_of(parts)
    coarser = [label for part in parts for label in part.coarser]
    return next(named, None) or owner_of(labels) or (owner_of(set(coarser)) if coarser else None)


def _settle_unit(part: Part, publisher: Publisher | None) -> None:
    is_area = part.facts.measure == AREA
    if not is_area.any():
        return
    if not (publisher and publisher.unit):
        part.notes.append(Message("read.no_unit", file=part.reading.file))
        return
    factor = hectares_in(publisher.unit)
    part.facts = part.facts.assign(
        measure=part.facts.measure.mask(is_area, HECTARES),
        value=part.facts.value.mask(is_area, part.facts.value * factor),
    )
    part.mismatches = [row._replace(measure=HECTARES) if row.measure == AREA else row for row in part.mismatches]
    as_area = Message("terms.area")
    part.reading.uses = [
        use._replace(role=Message("terms.hectares")) if use.role == as_area else use for use in part.reading.uses
    ]
    part.reading.details.append(Message("read.unit_by_publisher", unit=publisher.unit, publisher=publisher.credit))


def _check_one_kind_of_area(parts: list[Part], stated: pd.DataFrame) -> None:
    if len(parts) > 1 and {AREA, HECTARES} <= set(stated.measure.unique()):
        place = next(part.place for part in parts if (part.facts.measure == AREA).any())
        raise ChilefireError("read.mixed_units", place=place)
