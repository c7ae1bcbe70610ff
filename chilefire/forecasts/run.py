"""The front door: a series or a table of regions in, a forecast out."""

from dataclasses import replace
from typing import Any

import pandas as pd

from chilefire.core.words import Message
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.months import forecast_months
from chilefire.forecasts.regions import RegionalForecast, forecast_regions
from chilefire.forecasts.single import Recipe
from chilefire.models.registry import refuse_unused
from chilefire.series.drivers import Drivers
from chilefire.series.history import History, as_history
from chilefire.series.regions import RegionTable


def forecast(
    y: Any,
    horizon: int = 6,
    model: str = "auto",
    *,
    level: float = 90,
    seed: int = 0,
    transform: str = "log",
    outliers: str = "keep",
    season_start: int | None = None,
    totals: pd.Series | None = None,
    drivers: Drivers | None = None,
    jobs: int | None = None,
    **settings: Any,
) -> Forecast | RegionalForecast:
    """Forecast the next `horizon` steps of `y`.

    Args:
        y: A Series by year, quarter or month. Or a DataFrame with a row a season and a column a region, which gives
            a `RegionalForecast`.
        model: "auto", "pipeline", "arima", "arima(2,1,2)", "holt", "climatology" and so on.
        level: The width of the range that is shown, in percent.
        transform: "log", "none" or "box-cox". `auto` and `climatology` do not use it.
        outliers: "keep", or "replace" them by the Chilean paper's rule.
        season_start: The month in which a season begins. Series from `chilefire.load` carry their own.
        totals: With months, the seasons' totals, for seasons that lack their months.
        drivers: Regressors for ARIMA.
        jobs: Worker processes for a table of regions. The default follows `joblib.parallel_config`.
        settings: For ARIMA and the smoothers: `p`, `d`, `q`, `P`, `D`, `Q`, `period`, `criterion`, `constant`.
    """
    recipe = Recipe(model, transform, outliers, level, seed, settings=settings, drivers=drivers)
    refuse_unused([recipe.model], settings)
    if isinstance(y, pd.DataFrame):
        return forecast_regions(RegionTable(y, season_start), horizon, recipe, jobs=jobs)
    return forecast_series(y, horizon, recipe, season_start=season_start, totals=totals)


def forecast_series(
    y: Any,
    horizon: int,
    recipe: Recipe,
    *,
    season_start: int | None = None,
    totals: pd.Series | None = None,
    seasons: Forecast | None = None,
) -> Forecast:
    history, begun = whole_steps(y, season_start)
    if history.steps_a_year == 1 or recipe.model != "auto":
        result = recipe.forecast(history, horizon)
    else:
        result = forecast_months(history, horizon, recipe, totals=totals, seasons=seasons, begun=begun)
    if begun[1]:
        return replace(result, notes=(*result.notes, Message("forecast.partial_month", month=str(result.index[0]))))
    return result


def whole_steps(y: Any, season_start: int | None = None) -> tuple[History, tuple[float, float]]:
    """The history less a last month that is only partly over; and that month's value and the part that is over."""
    history = as_history(y, season_start=season_start)
    through = getattr(y, "attrs", {}).get("through")
    last = history.index[-1]
    if history.steps_a_year == 12 and through and last == pd.Period(through, "M") and through.day < last.days_in_month:
        return history.first(len(history) - 1), (float(history.values[-1]), through.day / last.days_in_month)
    return history, (0.0, 0.0)
