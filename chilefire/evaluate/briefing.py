"""The main job: a forecast, with the paper's pipeline beside it and its own record behind it."""

from dataclasses import dataclass, replace

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.evaluate.record import Record, record_of
from chilefire.evaluate.rolling import Trial
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.from_figures import seasonal
from chilefire.forecasts.single import Recipe
from chilefire.prepare.outliers import Outliers, find_outliers
from chilefire.prepare.stationarity import Verdict, kpss
from chilefire.read.figures import TOTAL, Figures
from chilefire.series.history import FEWEST_VALUES
from chilefire.series.regions import RegionTable


@dataclass(frozen=True, eq=False)
class Findings:
    """What the paper's pipeline made of a series."""

    forecast: Forecast
    outliers: Outliers
    level_test: Verdict


@dataclass(frozen=True, eq=False)
class Brief:
    """One measure. `findings` is None unless the pipeline was run, and `record` unless the model was backtested."""

    forecast: Forecast
    findings: Findings | None
    record: Record | None


@dataclass(frozen=True, eq=False, repr=False)
class Briefing(Result):
    topic = "briefing"
    briefs: tuple[Brief, ...]
    source: str
    notes: tuple[Message, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        return pd.concat([brief.forecast.to_frame() for brief in self.briefs], ignore_index=True)


def brief_on(
    figures: Figures, measures: list[str], code: str, horizon: int, recipe: Recipe, jobs: int | None = 1
) -> Briefing:
    briefs, notes = [], []
    for measure in measures:
        made = seasonal(figures, measure, code, horizon, recipe, jobs)
        notes += made.remarks()
        findings = record = None
        if recipe.model in ("auto", "pipeline") and len(made.history.known) >= FEWEST_VALUES:
            try:
                findings = _findings(made, recipe)
            except ChilefireError as error:
                notes.append(Message("briefing.no_pipeline", title=made.history.title, reason=error.message))
        if recipe.model == "auto" or recipe.drivers:
            subject = made.history if code == TOTAL else RegionTable(figures.by_region(measure))
            record = record_of(Trial(subject, len(made.index), None if code == TOTAL else code), recipe, jobs)
        briefs.append(Brief(made, findings, record))
    return Briefing(tuple(briefs), figures.source, tuple(dict.fromkeys(notes)))


def _findings(made: Forecast, recipe: Recipe) -> Findings:
    history = made.history
    already = recipe.model == "pipeline" and made.fit
    silent = made.index[0] - history.index[-1] - 1  # a region may report later than its total
    chosen = made if already else replace(recipe, model="pipeline").forecast(history, silent + len(made.index))
    assert chosen.fit is not None
    return Findings(chosen, find_outliers(history), kpss(chosen.fit.series.z))
