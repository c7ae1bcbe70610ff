"""Rolling origins: forecast from each past season's end with that past alone, and keep what then happened."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.core.workers import each
from chilefire.evaluate.scores import PROBABILITIES, pinball
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.regions import forecast_regions
from chilefire.forecasts.risk import exceed_column, odds
from chilefire.forecasts.run import forecast_series
from chilefire.forecasts.single import Recipe, check_horizon
from chilefire.read.figures import TOTAL, season_of
from chilefire.series.history import FEWEST_VALUES, History
from chilefire.series.regions import REST, RegionTable

REFERENCE = "climatology"
_PREFERRED_PAST = 15
_PATHS = 2_000  # enough for odds that are then averaged over many forecasts
Rows = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Trial:
    """What is forecast at each origin.

    Attributes:
        subject: One series, or a table of regions.
        only: With a table, the one region to score.
        totals: With months, the seasons' totals.
        thresholds: With None, no odds are worked out.
    """

    subject: History | RegionTable
    horizon: int
    only: str | None = None
    totals: pd.Series | None = None
    thresholds: tuple[float, ...] | None = None

    @property
    def history(self) -> History:
        return self.subject.total if isinstance(self.subject, RegionTable) else self.subject

    def origins(self, most: int) -> list[int]:
        """How many steps lie behind each origin: 15 seasons or more, or in a short series half of it."""
        if not isinstance(most, Integral) or most < 1:
            raise ChilefireError("backtest.bad_origins", given=most)
        history, stride = self.history, self.history.steps_a_year
        check_horizon(self.horizon, stride)
        seasons_behind = np.cumsum(~np.isnan(history.values)) / stride
        needed = max(FEWEST_VALUES, min(_PREFERRED_PAST, seasons_behind[-1] // 2))
        usable = ~np.isnan(history.values) & (seasons_behind >= needed)
        if stride > 1:
            usable &= ((history.index + 1).asfreq("M", "start").month - history.season_start) % 12 < 12 // stride
        return [int(at) + 1 for at in np.flatnonzero(usable[:-1])[-most:]]

    def run(self, recipes: Sequence[Recipe], most_origins: int, jobs: int | None) -> tuple[pd.DataFrame, list[Message]]:
        """The long table, and a note for each model that could not be fitted somewhere."""
        tasks = [
            (known, replace(recipe, path_count=_PATHS)) for known in self.origins(most_origins) for recipe in recipes
        ]
        outcomes = list(each(partial(_rows_or_reason, self), tasks, jobs=jobs, label=Message("backtest.running")))
        rows = [block for outcome in outcomes if isinstance(outcome, list) for block in outcome]
        failures: dict[str, list[Message]] = {}
        for (_, recipe), outcome in zip(tasks, outcomes, strict=True):
            if isinstance(outcome, Message):
                failures.setdefault(recipe.name, []).append(outcome)
        notes = [
            Message("backtest.failed", model=name, title=self.history.title, count=len(reasons), reason=reasons[-1])
            for name, reasons in failures.items()
        ]
        table = pd.DataFrame({name: np.concatenate([block[name] for block in rows]) for name in (rows or [{}])[0]})
        return (table[table.actual.notna()].reset_index(drop=True) if rows else table), notes

    def latest(self, recipe: Recipe) -> Forecast | None:
        """The forecast from the last origin, if there is one and the model can be fitted there."""
        with suppress(ChilefireError):
            for known in self.origins(1):
                for made, _ in self.forecasts(known, recipe):
                    return made
        return None

    def forecasts(self, known: int, recipe: Recipe) -> Iterator[tuple[Forecast, Floats]]:
        """The forecasts from one origin, each with what then happened."""
        # Values after the origin are a scenario, and no part of what could have been known.
        recipe = replace(recipe, drivers=recipe.drivers and replace(recipe.drivers, future=False))
        if isinstance(self.subject, History):
            made = forecast_series(self.subject.first(known), self.horizon, recipe, totals=self.totals)
            yield made, self.subject.on(made.index)
            return
        origin = self.history.index[known - 1]
        if recipe.model == REFERENCE:  # what anyone could quote for a region, with no total to keep to
            regions = {TOTAL: self.history.first(known)} | self.subject.as_of(origin)[0]
            wanted = {code: past for code, past in regions.items() if self.only in (None, code)}
            made_for = {code: recipe.forecast(past, self.horizon) for code, past in wanted.items()}
        else:
            made_for = dict(forecast_regions(self.subject, self.horizon, recipe, origin=origin, jobs=1).forecasts)
        for code, made in made_for.items():
            if self.only in (None, code) and code != REST and made.index[0] == origin + 1:
                yield made, self.subject.outcome(code, origin, made.index)


def _rows_or_reason(trial: Trial, task: tuple[int, Recipe]) -> list[Rows] | Message:
    try:
        return [_rows(made, actual, trial.thresholds) for made, actual in trial.forecasts(*task)]
    except ChilefireError as error:
        return error.message


def _rows(made: Forecast, actual: Floats, thresholds: tuple[float, ...] | None) -> Rows:
    quantiles = made.quantile_array(PROBABILITIES)
    last = made.index[0] - 1
    origin = season_of(last.year, last.month, made.history.season_start) if isinstance(last, pd.Period) else last
    rows = made.columns() | {
        "origin": np.full(len(actual), origin),
        "horizon": np.arange(1, len(actual) + 1),
        "actual": actual,
        "pinball": pinball(quantiles, actual),
        # The middle of any tie, so that a zero among many forecast zeros is not read as the lowest of all.
        "rank": ((made.paths < actual).mean(axis=0) + (made.paths <= actual).mean(axis=0)) / 2,
    }
    return rows if thresholds is None else rows | _events(made, actual, thresholds)


def _events(made: Forecast, actual: Floats, thresholds: tuple[float, ...]) -> Rows:
    """For each event that `risk` gives odds on: its chance as `p_NAME`, and whether it came about as `was_NAME`."""
    stated = odds(made, thresholds)
    running, inside = np.cumsum(actual), np.full(len(actual), made.level / 100)
    known_total = np.where(np.isnan(running), np.nan, 1.0)
    events = {
        "record": (stated["p_record"], actual > stated["record"]),
        "record_by": (stated["p_record_by"], np.logical_or.accumulate(actual > stated["record"]) * known_total),
        "below": (stated["p_below"], actual < stated["normal_from"]),
        "near": (stated["p_near"], (actual >= stated["normal_from"]) & (actual <= stated["normal_to"])),
        "above": (stated["p_above"], actual > stated["normal_to"]),
        "one_in_10": (np.full(len(actual), 0.1), actual > stated["one_in_10"]),
        "one_in_20": (np.full(len(actual), 0.05), actual > stated["one_in_20"]),
        "total_inside": (
            inside,
            ((running >= stated["total_lower"]) & (running <= stated["total_upper"])) * known_total,
        ),
    }
    for threshold in thresholds:
        name = exceed_column(threshold)
        events[name.removeprefix("p_")] = (stated[name], actual > threshold)
        events[f"{name}_by".removeprefix("p_")] = (
            stated[f"{name}_by"],
            np.logical_or.accumulate(actual > threshold) * known_total,
        )
    return {
        f"{prefix}_{name}": np.asarray(values, dtype=float)
        for name, pair in events.items()
        for prefix, values in zip(("p", "was"), pair, strict=True)
    }
