"""The season under way in a set of figures, for each measure and region: what `chilefire season` shows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.forecasts.risk import Thresholds, checked_thresholds, risk
from chilefire.forecasts.season.final import Outlook, outlook_of
from chilefire.forecasts.season.ledger import open_ledger
from chilefire.forecasts.season.origin import Through, last_day, month_end, season_end
from chilefire.forecasts.season.regions import before_the_season, during_the_season, regional_ledgers
from chilefire.forecasts.single import Recipe
from chilefire.read.bundled import bundled
from chilefire.read.figures import TOTAL, Figures
from chilefire.series.history import FEWEST_VALUES
from chilefire.series.totals import totals_of

ALL = "all"
_ENOUGH_TO_BE_CHILE = 10  # regions: a few Roman numerals could be any country's, and would not make Chile's total


@dataclass(frozen=True, eq=False, repr=False)
class SeasonStatus(Result):
    """Attributes:
    outlooks: By measure, for the total or the one region that was asked for.
    regions: By measure and then region code, where the figures have regions and the total was asked for.
    every_region: Whether `to_frame` has the regions' rows too.
    """

    topic = "season"
    outlooks: Mapping[str, Outlook]
    regions: Mapping[str, Mapping[str, Outlook]]
    thresholds: tuple[float, ...] = ()
    every_region: bool = False
    notes: tuple[Message, ...] = ()

    def __getitem__(self, measure: str) -> Outlook:
        return self.outlooks[measure]

    def to_frame(self) -> pd.DataFrame:
        rows = []
        for measure, whole in self.outlooks.items():
            for one in (whole, *(self.regions[measure].values() if self.every_region else ())):
                odds = risk(one, self.thresholds).table.reset_index(drop=True)
                over_several_seasons = odds.filter(regex="^total_|_by$").columns
                rows.append(one.to_frame().join(odds.drop(columns=over_several_seasons)))
        return pd.concat(rows, ignore_index=True)


def season_status(
    figures: Figures,
    through: Through | None = None,
    *,
    fires: float | None = None,
    hectares: float | None = None,
    measure: str | None = None,
    region: str = TOTAL,
    level: float = 90,
    exceed: Thresholds = (),
    seed: int = 0,
) -> SeasonStatus:
    """Where the season under way stands and where it will end. With no figures for one, the next season's outlook.

    Args:
        through: The month or the day that the figures run to. On a past season, this replays it.
        fires, hectares: The season's totals as of `through`, in place of its months.
        measure: Default: each one that has figures for the season, or every one if none has.
        region: A name or a code, or "all".
        exceed: Thresholds whose chance of being passed is wanted.
    """
    recipe, thresholds = Recipe(level=level, seed=seed), checked_thresholds(exceed)
    figures = with_a_past(figures)
    notes: list[Message] = []
    area = "area" if "area" in figures.measures and "hectares" not in figures.measures else "hectares"
    given = {name: value for name, value in {"fires": fires, area: hectares}.items() if value is not None}
    if given and through is None:
        raise ChilefireError("season.needs_through")
    if measure and (others := list(given.keys() - {measure})):
        raise ChilefireError("season.other_measure", given=others, measure=measure)
    day = last_day(through) if through is not None else figures.through or _end_of(figures)
    if through is not None and date.today() < day == month_end(date.today()):
        notes.append(Message("season.month_not_over", month=day.month))
    code = ALL if region.strip().lower() == ALL else figures.region_code(region)
    if code == ALL and not figures.regions:
        raise ChilefireError("regions.none")

    outlooks, regions = {}, {}
    remarks: dict[str, list[Message]] = {}
    for name in [measure] if measure else dict.fromkeys([*figures.measures, *given]):
        outlooks[name], regions[name], remarks[name] = _one_measure(figures, name, code, day, given.get(name), recipe)
    if given and not measure:
        outlooks = {name: one for name, one in outlooks.items() if one.through}
    for name, one in outlooks.items():
        notes += [*one.notes, *remarks[name]]
    return SeasonStatus(outlooks, regions, thresholds, code == ALL, tuple(dict.fromkeys([*figures.notes, *notes])))


def _one_measure(
    figures: Figures, measure: str, code: str, day: date, so_far: float | None, recipe: Recipe
) -> tuple[Outlook, dict[str, Outlook], list[Message]]:
    """The outlook that was asked for, the regions to show under it, and notes on them."""
    whole = code in (TOTAL, ALL)
    totals = totals_of(figures, measure)
    ledger = open_ledger(figures.monthly(measure), figures.season_start, totals, day, so_far)
    no_regional_figures = so_far is not None or (code == TOTAL and not ledger.through)
    if whole and (no_regional_figures or set(figures.table.region[figures.table.measure == measure]) == {TOTAL}):
        return outlook_of(ledger, recipe), {}, [Message("season.no_regions")] if code == ALL else []

    given = {} if so_far is None else {code: so_far}
    ledgers, notes = regional_ledgers(figures, measure, ledger.season, day, given)
    if not whole:
        if code not in ledgers:
            raise ChilefireError("season.region_without_past", region=figures.regions[code])
        notes = [note for note in notes if figures.regions[code] in map(note.values.get, ("parent", "child"))]
        if given or not np.array_equal(ledgers[code].covered, ledger.covered):
            return outlook_of(ledgers[code], recipe), {}, notes  # the total's figures do not hold this region's

    total = outlook_of(ledger, recipe)
    alike = {name: one for name, one in ledgers.items() if np.array_equal(one.covered, ledger.covered)}
    if whole and (others := [one.history.region_name for name, one in ledgers.items() if name not in alike]):
        notes.append(Message("season.regions_left_out", title=ledger.history.title, regions=others))
    regions = (
        during_the_season(total, alike, recipe) if ledger.through else before_the_season(figures, total, alike, recipe)
    )
    return (total, regions, notes) if whole else (regions[code], {}, notes)


def _end_of(figures: Figures) -> date:
    return season_end(int(figures.table.season.max()), figures.season_start)


def with_a_past(figures: Figures) -> Figures:
    """A file of Chile's latest seasons alone, such as a list of this season's fires, gets CONAF's earlier ones."""
    table = figures.table
    if len(figures.regions) < _ENOUGH_TO_BE_CHILE or table.season.nunique() > 2 * FEWEST_VALUES:
        return figures
    conaf = bundled()
    if figures.season_start != conaf.season_start or len(figures.regions.keys() & conaf.regions) < _ENOUGH_TO_BE_CHILE:
        return figures
    wanted = conaf.table.measure.isin(figures.measures) & (conaf.table.season < table.season.max())
    earlier = conaf.table[wanted & ~conaf.table.season.isin(table.season)]
    if earlier.empty:
        return figures
    return replace(
        figures,
        table=pd.concat([earlier, table], ignore_index=True),
        regions={**conaf.regions, **figures.regions},
        split_from=conaf.split_from,
        provisional=figures.provisional | (conaf.provisional & set(earlier.season)),
        notes=(*figures.notes, Message("season.past_added")),
    )
