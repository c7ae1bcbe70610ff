"""Backtests: one long table of forecasts beside what happened, and its summaries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.evaluate.rolling import REFERENCE, Trial
from chilefire.evaluate.scores import PROBABILITIES, skill
from chilefire.forecasts.risk import Thresholds, checked_thresholds
from chilefire.forecasts.run import whole_steps
from chilefire.forecasts.single import Recipe, takes_drivers
from chilefire.models.registry import refuse_unused
from chilefire.prepare.prepared import errors_between
from chilefire.series.drivers import Drivers
from chilefire.series.history import FEWEST_VALUES, History
from chilefire.series.regions import RegionTable

DEFAULT_MODELS = ("auto", "pipeline", "naive")
_FORECAST = ["region", "origin", "horizon"]


@dataclass(frozen=True, eq=False, repr=False)
class Backtest(Result):
    """`table` has a row for each region, model, origin and horizon.

    Beside a forecast's columns it has `origin` (the last season known), `horizon`, `actual`, `pinball`, `rank` (the
    share of paths below the actual value), and for each event its stated chance `p_NAME` and its outcome `was_NAME`.

    Attributes:
        history: The series that was scored; with several regions, their total.
    """

    topic = "backtest"
    history: History
    table: pd.DataFrame
    level: float
    region_names: dict[str, str] | None = None
    notes: tuple[Message, ...] = ()

    @property
    def models(self) -> list[str]:
        return list(self.table.model.unique())

    def to_frame(self) -> pd.DataFrame:
        return self.table.copy()

    def summary(self, by: str | None = "horizon", reference: str = REFERENCE) -> pd.DataFrame:
        """Scores by region, model and `by` (None for all horizons together).

        `skill` is the share of the reference's pinball loss that a model saves on the same forecasts, with its 90%
        range. `coverage` is the share of actual values inside the range. `mape` is NaN if one of them is zero.
        """
        quoted = self.table.loc[self.table.model == reference, [*_FORECAST, "pinball"]]
        paired = self.table.merge(quoted.rename(columns={"pinball": "reference"}), on=_FORECAST)
        keys = ["region", "model", *([by] if by else [])]
        rows = [(*key, *self._scores(group)) for key, group in paired.groupby(keys, sort=False)]
        scores = ["count", "pinball", "mae", "rmse", "mape", "coverage", "above", "skill", "skill_low", "skill_high"]
        return pd.DataFrame(rows, columns=keys + scores)

    def odds(self) -> pd.DataFrame:
        """For each model and event, over all regions: the mean stated chance, how often it came about, and the
        Brier score (the mean squared gap between them, forecast by forecast)."""
        rows = []
        for model, group in self.table.groupby("model", sort=False):
            for event in [name.removeprefix("was_") for name in group if name.startswith("was_")]:
                chance, outcome = group[[f"p_{event}", f"was_{event}"]].dropna().to_numpy().T
                if len(chance):
                    rows.append(
                        (model, event, len(chance), chance.mean(), outcome.mean(), np.mean((chance - outcome) ** 2))
                    )
        return pd.DataFrame(rows, columns=["model", "event", "count", "stated", "happened", "brier"])

    def calibration(self) -> pd.DataFrame:
        """For each model (a column), the share of actual values at or below each forecast quantile (a row)."""
        ranks = self.table.groupby("model", sort=False)["rank"]
        shares = {model: (rank.to_numpy()[:, None] <= PROBABILITIES).mean(axis=0) for model, rank in ranks}
        return pd.DataFrame(shares, pd.Index(PROBABILITIES, name="quantile"))

    def _scores(self, rows: pd.DataFrame) -> tuple[float, ...]:
        actual, median, lower, upper, loss, reference, season = (
            rows[name].to_numpy() for name in ("actual", "median", "lower", "upper", "pinball", "reference", "season")
        )
        errors = errors_between(actual, median)
        inside, above = np.mean((actual >= lower) & (actual <= upper)), np.mean(actual > upper)
        saved = skill(loss, reference, season)
        return len(rows), loss.mean(), errors.mae, errors.rmse, errors.mape, inside, above, *saved


def backtest(
    y: Any,
    models: str | Sequence[str] = DEFAULT_MODELS,
    horizon: int = 6,
    *,
    origins: int = 20,
    level: float = 90,
    exceed: Thresholds = (),
    seed: int = 0,
    transform: str = "log",
    outliers: str = "keep",
    season_start: int | None = None,
    totals: pd.Series | None = None,
    drivers: Drivers | None = None,
    region: str | None = None,
    jobs: int | None = None,
    **settings: Any,
) -> Backtest:
    """Score models, and climatology beside them, from each of the last `origins` seasons' ends.

    Everything is refitted at each origin: the outlier rule, the transform, the differencing and the grid search.
    Forecasts are scored against the raw values. With `drivers`, each ARIMA model runs with and without them. With a
    table of regions, `region` picks one to score. The other arguments are those of `chilefire.forecast`.
    """
    names = [models] if isinstance(models, str) else list(models)
    if drivers and not any(map(takes_drivers, names)):
        names.append("arima")
    recipes = [Recipe(name, transform, outliers, level, seed, settings=settings) for name in names]
    recipes += [replace(recipe, drivers=drivers) for recipe in recipes if drivers and takes_drivers(recipe.model)]
    refuse_unused(names, settings)
    subject = RegionTable(y, season_start) if isinstance(y, pd.DataFrame) else whole_steps(y, season_start)[0]
    trial = Trial(subject, horizon, region, totals, checked_thresholds(exceed))
    result = run_trial(trial, recipes, origins, jobs)
    if result is None:
        raise ChilefireError("backtest.too_short", title=trial.history.title, needed=FEWEST_VALUES + 1)
    return result


def run_trial(trial: Trial, recipes: Sequence[Recipe], origins: int = 20, jobs: int | None = 1) -> Backtest | None:
    """None if there is no origin to forecast from. The reference always quotes the raw seasons."""
    reference = Recipe(REFERENCE, level=recipes[0].level, seed=recipes[0].seed) if recipes else Recipe(REFERENCE)
    distinct = {recipe.name: recipe for recipe in [*recipes, reference]}
    table, notes = trial.run(list(distinct.values()), origins, jobs)
    if table.empty:
        return None
    history, names = trial.history, None
    if isinstance(trial.subject, RegionTable):
        history = trial.subject.regions.get(trial.only or "", history)
        names = {code: region.region_name for code, region in trial.subject.regions.items()}
        notes += [
            Message("backtest.old_borders", parent=names[parent], child=names[child], season=history.label(first))
            for child, (parent, first) in trial.subject.split_from.items()
            if {child, parent} <= names.keys() and (table.origin[table.region == parent] < first).any()
        ]
    return Backtest(history, table, reference.level, names, (*history.notes, *notes))
