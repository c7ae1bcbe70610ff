"""Everything that the outlook report says, worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.evaluate.briefing import Brief, Briefing, brief_on, trial_of
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.from_figures import regional
from chilefire.forecasts.regions import RegionalForecast
from chilefire.forecasts.risk import Risk, Thresholds, risk
from chilefire.forecasts.season import Outlook, SeasonStatus, season_status
from chilefire.forecasts.season.status import with_a_past
from chilefire.forecasts.season.updated import updated, updated_regions
from chilefire.forecasts.single import Recipe, check_horizon
from chilefire.prepare.diagnosis import Diagnosis, diagnose
from chilefire.read.figures import TOTAL, Figures
from chilefire.read.load import load


@dataclass(frozen=True, eq=False)
class Chapter:
    """One measure.

    Attributes:
        previous: The forecast that the same model gives from one season earlier, if there are seasons enough.
        regions: None in one region's report, or if the figures have no regions.
        begun: The outlook of a season that has begun. It then stands in that season's place in `brief` and `risk`.
        regions_begun: Whether it does so in `regions` too.
    """

    brief: Brief
    risk: Risk
    previous: Forecast | None
    regions: RegionalForecast | None
    diagnosis: Diagnosis
    begun: Outlook | None = None
    regions_begun: bool = False

    @property
    def season(self) -> int:
        """The one that page one is about."""
        return self.begun.season if self.begun else self.brief.forecast.index[0]


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """Write it with `chilefire.save(report, "outlook.pdf")`."""

    topic = "report"
    source: str
    chapters: tuple[Chapter, ...]
    under_way: SeasonStatus | None
    notes: tuple[Message, ...] = ()

    @property
    def briefing(self) -> Briefing:
        return Briefing(tuple(chapter.brief for chapter in self.chapters), self.source)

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
    exceed: Thresholds = (),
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
    check_horizon(horizon)
    under_way = None
    notes: list[Message] = []
    if figures.through or through or fires is not None or hectares is not None:
        measure = measures[0] if measures and len(measures) == 1 else None
        figures = with_a_past(figures)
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
        outlooks = under_way.outlooks.values()
        horizon = max(horizon, *(outlook.season - outlook.history.index[-1] for outlook in outlooks))
        notes += under_way.notes
        figures = figures.until(min(outlook.season for outlook in outlooks) - 1)
    briefing = brief_on(figures, list(measures or figures.measures), code, horizon, recipe, jobs, in_full=True)
    chapters, notes = [], [*figures.notes, *briefing.notes, *notes]
    for brief in briefing.briefs:
        made = brief.forecast
        measure = made.history.measure
        has_regions = code == TOTAL and figures.by_region(measure).shape[1] > 1
        regions = regional(figures, measure, horizon, recipe, jobs) if has_regions else None
        notes += regions.notes if regions else ()
        previous = trial_of(figures, made).latest(recipe)
        chapter = Chapter(brief, risk(made, exceed), previous, regions, diagnose(made.history))
        chapters.append(_brought_up_to_date(chapter, under_way) if under_way else chapter)
    return Report(figures.source, tuple(chapters), under_way, tuple(dict.fromkeys(notes)))


def _brought_up_to_date(chapter: Chapter, under_way: SeasonStatus) -> Chapter:
    measure = chapter.brief.forecast.history.measure
    outlook = under_way.outlooks.get(measure)
    if outlook is None or not outlook.through:
        return chapter
    made = updated(chapter.brief.forecast, outlook)
    regions = chapter.regions and updated_regions(chapter.regions, outlook, under_way.regions[measure])
    return replace(
        chapter,
        brief=replace(chapter.brief, forecast=made),
        risk=risk(made, chapter.risk.thresholds),
        regions=regions or chapter.regions,
        begun=outlook,
        regions_begun=regions is not None,
    )
