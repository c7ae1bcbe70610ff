"""The odds that planners ask for, all counted on one forecast's paths."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, overload

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.core.workers import tracked
from chilefire.forecasts.forecast import Forecast, range_probabilities
from chilefire.forecasts.regions import RegionalForecast

NORMAL_SEASONS = 30
Thresholds: TypeAlias = float | Iterable[float] | None


@dataclass(frozen=True, eq=False, repr=False)
class Risk(Result):
    """`table` has a row for each step of the forecast. Columns that end in `_by` or begin with `total_` run from the
    first step to that one, so their last row is the whole horizon's.

    Columns:
        record, p_record, p_record_by: The highest value so far, and the chance of passing it.
        normal_from, normal_to, p_below, p_near, p_above: The middle third of the last 30 seasons, and the chances.
        one_in_10, one_in_20: The values that are passed with chances of 10% and 5%.
        total_median, total_mean, total_lower, total_upper: The running total.
        p_exceed_X, p_exceed_X_by: The chance of passing each threshold X.
    """

    topic = "risk"
    forecast: Forecast
    thresholds: tuple[float, ...]
    table: pd.DataFrame

    def remarks(self) -> tuple[Message, ...]:
        return self.forecast.remarks()

    def to_frame(self) -> pd.DataFrame:
        return pd.concat([self.forecast.to_frame(), self.table.reset_index(drop=True)], axis="columns")


@dataclass(frozen=True, eq=False, repr=False)
class RegionalRisk(Result):
    """A `Risk` for "total" and for each region, by code."""

    topic = "risk"
    risks: Mapping[str, Risk]
    notes: tuple[Message, ...] = ()

    def __getitem__(self, code: str) -> Risk:
        return self.risks[code]

    def to_frame(self) -> pd.DataFrame:
        return pd.concat([one.to_frame() for one in self.risks.values()], ignore_index=True)


@overload
def risk(forecast: Forecast, exceed: Thresholds = ()) -> Risk: ...
@overload
def risk(forecast: RegionalForecast, exceed: Thresholds = ()) -> RegionalRisk: ...
def risk(forecast: Forecast | RegionalForecast, exceed: Thresholds = ()) -> Risk | RegionalRisk:
    """The odds of thresholds, of a record and of a normal season, the 1-in-10 and 1-in-20 season, and totals."""
    thresholds = checked_thresholds(exceed)
    if isinstance(forecast, RegionalForecast):
        parts = tracked(forecast.forecasts.items(), Message("risk.working"))
        return RegionalRisk({code: risk(made, thresholds) for code, made in parts}, forecast.notes)
    return Risk(forecast, thresholds, pd.DataFrame(odds(forecast, thresholds), forecast.index))


def odds(forecast: Forecast, thresholds: tuple[float, ...]) -> dict[str, Floats]:
    paths = forecast.paths
    past = [forecast.history.peers_of(step) for step in forecast.index]
    record = np.array([values.max() for values in past])
    low, high = np.array([np.quantile(values[-NORMAL_SEASONS:], [1 / 3, 2 / 3]) for values in past]).T
    one_in_10, one_in_20 = forecast.quantile_array(np.array([0.9, 0.95])).T
    totals = paths.cumsum(axis=1)
    bounds = np.insert(range_probabilities(forecast.level), 1, 0.5)
    total_quantiles = np.quantile(totals, bounds, axis=0)
    total_quantiles[:, 0] = forecast.quantile_array(bounds)[0]  # one step's total is that step, to the last digit

    def chances(name: str, limit: float | Floats) -> dict[str, Floats]:
        passed = paths > limit
        return {name: passed.mean(axis=0), f"{name}_by": np.logical_or.accumulate(passed, axis=1).mean(axis=0)}

    columns = {
        "record": record,
        **chances("p_record", record),
        "normal_from": low,
        "normal_to": high,
        "p_below": (paths < low).mean(axis=0),
        "p_near": ((paths >= low) & (paths <= high)).mean(axis=0),
        "p_above": (paths > high).mean(axis=0),
        "one_in_10": one_in_10,
        "one_in_20": one_in_20,
        "total_median": total_quantiles[1],
        "total_mean": totals.mean(axis=0),
        "total_lower": total_quantiles[0],
        "total_upper": total_quantiles[2],
    }
    for threshold in thresholds:
        columns |= chances(exceed_column(threshold), threshold)
    return columns


def checked_thresholds(exceed: Thresholds) -> tuple[float, ...]:
    given = exceed if isinstance(exceed, Iterable) else () if exceed is None else (exceed,)
    thresholds = tuple(dict.fromkeys(float(threshold) for threshold in given))
    for threshold in thresholds:
        if not 0 <= threshold < np.inf:
            raise ChilefireError("forecast.bad_threshold", given=str(threshold))
    return thresholds


def exceed_column(threshold: float) -> str:
    return f"p_exceed_{threshold:.15g}"
