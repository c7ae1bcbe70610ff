"""The main job: a forecast, with the paper's pipeline beside it and its own record behind it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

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
from chilefire.prepare.stationarity import Verdict, kpss, ljung_box
from chilefire.read.figures import TOTAL, Figures
from chilefire.series.history import FEWEST_VALUES
from chilefire.series.regions import RegionTable

if TYPE_CHECKING:
    from chilefire.models.search import Ranking

_MOST_REGIONS_REFITTED = 40


@dataclass(frozen=True, eq=False)
class Findings:
    """What the paper's pipeline made of a series."""

    forecast: Forecast
    outliers: Outliers
    level_test: Verdict

    @property
    def ranking(self) -> "Ranking | None":
        """None if the series never varies."""
        return getattr(self.forecast.fit, "ranking", None)

    def residual_checks(self) -> dict[str, Verdict]:
        """Ljung-Box on the one-step errors of the grid's best model and of the best smoother."""
        checks = {}
        if self.ranking and (arima := self.ranking.grid.best):
            checks[arima.name] = ljung_box(arima.residuals, sum(arima.order.lags))
        if self.ranking and (smoother := self.ranking.best_smoother):
            checks[smoother.name] = ljung_box(smoother.transform.forward(smoother.series.values) - smoother.fitted)
        return checks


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
    figures: Figures,
    measures: list[str],
    code: str,
    horizon: int,
    recipe: Recipe,
    jobs: int | None = 1,
    *,
    in_full: bool = False,
) -> Briefing:
    """The pipeline and the record come with the default model, and with any other only `in_full`."""
    briefs: list[Brief] = []
    notes: list[Message] = []
    for measure in measures:
        made = seasonal(figures, measure, code, horizon, recipe, jobs)
        notes += made.remarks()
        findings = record = None
        if (in_full or recipe.model in ("auto", "pipeline")) and len(made.history.known) >= FEWEST_VALUES:
            try:
                findings = _findings(made, recipe)
            except ChilefireError as error:
                notes.append(Message("briefing.no_pipeline", title=made.history.title, reason=error.message))
        if in_full or recipe.model == "auto" or recipe.drivers:
            record = record_of(_affordable(trial_of(figures, made), made), recipe, jobs)
        briefs.append(Brief(made, findings, record))
    return Briefing(tuple(briefs), figures.source, tuple(dict.fromkeys(notes)))


def trial_of(figures: Figures, made: Forecast) -> Trial:
    """The same question as `made` answers, to be put at earlier origins."""
    history = made.history
    if history.region == TOTAL:
        return Trial(history, len(made.index))
    return Trial(RegionTable(figures.by_region(history.measure)), len(made.index), history.region)


def _affordable(trial: Trial, made: Forecast) -> Trial:
    """Among very many regions, one is scored on its own forecast: its share needs all refitted at every origin."""
    table = trial.subject
    if isinstance(table, RegionTable) and len(table.regions) > _MOST_REGIONS_REFITTED and not table.split_from:
        return Trial(made.history, trial.horizon)
    return trial


def _findings(made: Forecast, recipe: Recipe) -> Findings:
    history = made.history
    already = recipe.model == "pipeline" and made.fit
    silent = made.index[0] - history.index[-1] - 1  # a region may report later than its total
    chosen = made if already else replace(recipe, model="pipeline").forecast(history, silent + len(made.index))
    assert chosen.fit is not None
    return Findings(chosen, find_outliers(history), kpss(chosen.fit.series.z))
