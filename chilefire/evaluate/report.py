"""Everything that the outlook report says, worked out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd

from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.evaluate.briefing import Brief, Briefing, brief_on, trial_of
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.from_figures import regional
from chilefire.forecasts.regions import RegionalForecast
from chilefire.forecasts.risk import Risk, risk
from chilefire.forecasts.season import SeasonStatus, season_status
from chilefire.forecasts.single import Recipe
from chilefire.prepare.diagnosis import Diagnosis, diagnose
from chilefire.read.figures import TOTAL, Figures
from chilefire.read.load import load


@dataclass(frozen=True, eq=False)
class Chapter:
    """One measure.

    Attributes:
        previous: The forecast that the same model gives from one season earlier, if there are seasons enough.
        headline: The odds that page one gives: the season's outlook once it has begun, and until then `risk`.
        regions: None in one region's report, or if the figures have no regions.
    """

    brief: Brief
    risk: Risk
    previous: Forecast | None
    regions: RegionalForecast | None
    diagnosis: Diagnosis
    headline: Risk


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """Write it with `chilefire.save(report, "outlook.pdf")`."""

    topic = "report"
    briefing: Briefing
    chapters: tuple[Chapter, ...]
    under_way: SeasonStatus | None
    notes: tuple[Message, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        return pd.concat([chapter.risk.to_frame() for chapter in self.chapters], ignore_index=True)


def report(
    figures: Figures | None = None,
    *,
    horizon: int = 6,
    measures: Sequence[str] | None = None,
    region: str = TOTAL,
    model: str = "auto",
    level: float = 90,
    exceed: float | Iterable[float] | None = (),
    through: str | date | None = None,
    fires: float | None = None,
    hectares: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Report:
    """The outlook for a director, on these figures or the bundled ones.

    It covers the season under way if the figures end inside one, or if its totals so far are given: `fires` and
    `hectares` as of `through`. A `through` in the past gives the report as it would have stood then.
    """
    figures = load() if figures is None else figures
    recipe, code = Recipe(model, level=level, seed=seed), figures.region_code(region)
    under_way = None
    if figures.through or through or fires is not None or hectares is not None:
        measure = measures[0] if measures and len(measures) == 1 else None
        under_way = season_status(
            figures,
            through,
            fires=fires,
            hectares=hectares,
            measure=measure,
            region=code,
            level=level,
            exceed=exceed,
            seed=seed,
        )
        figures = figures.until(min(outlook.index[0] for outlook in under_way.outlooks.values()) - 1)
    briefing = brief_on(figures, list(measures or figures.measures), code, horizon, recipe, jobs, in_full=True)
    chapters, notes = [], [*figures.notes, *briefing.notes]
    for brief in briefing.briefs:
        made = brief.forecast
        measure = made.history.measure
        has_regions = code == TOTAL and figures.by_region(measure).shape[1] > 1
        regions = regional(figures, measure, horizon, recipe, jobs) if has_regions else None
        notes += regions.notes if regions else ()
        previous = trial_of(figures, made).latest(recipe)
        odds = risk(made, exceed)
        begun = under_way and measure in under_way.outlooks and under_way[measure].through
        headline = under_way.odds(measure) if under_way and begun else odds
        chapters.append(Chapter(brief, odds, previous, regions, diagnose(made.history), headline))
    return Report(
        briefing, tuple(chapters), under_way, tuple(dict.fromkeys([*notes, *(under_way.notes if under_way else ())]))
    )
