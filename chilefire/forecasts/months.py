"""The default model by month: shares of the seasons' paths."""

from dataclasses import replace

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.shares import ShareForecast, Shares, part_of
from chilefire.forecasts.single import Recipe, check_horizon
from chilefire.models.predictive import Sampled
from chilefire.read.figures import season_of
from chilefire.series.history import History, as_history


def forecast_months(
    history: History,
    horizon: int,
    recipe: Recipe,
    *,
    totals: pd.Series | None = None,
    seasons: Forecast | None = None,
    begun: tuple[float, float] = (0.0, 0.0),
) -> Forecast:
    """Each month is forecast from the same month of past seasons, and the twelve divide their season's paths.

    Args:
        totals: Seasons' totals, which stand in for missing months and win over their sums.
        seasons: The forecast of whole seasons to divide, if it is not the plain one of these totals.
        begun: What the first month ahead has had so far, and the part of it that is over.
    """
    if history.steps_a_year == 4:
        return _by_quarter(history, horizon, recipe, totals)
    check_horizon(horizon, 12)
    first = history.index[-1] + 1 + (history.skipped if totals is not None else 0)
    current, elapsed = (
        season_of(first.year, first.month, history.season_start),
        (first.month - history.season_start) % 12,
    )
    grid = _by_season(history, first)
    past = grid.loc[: current - 1]
    annual = past.sum(axis="columns", skipna=False)
    if totals is not None:
        annual = as_history(totals, fewest=1).to_series().loc[: current - 1].combine_first(annual)

    ahead = pd.RangeIndex(current, current + (elapsed + horizon + 11) // 12)
    if seasons is None:
        whole = _like(history, annual)
        seasons = recipe.forecast(whole, ahead[-1] - whole.index[-1])
    to_come = seasons.paths[:, ahead - seasons.index[0]].copy()
    open_part = np.ones((12, len(ahead)))
    if elapsed or begun[1]:
        so_far = grid.loc[current].iloc[:elapsed].sum(skipna=False) if elapsed else 0.0
        if np.isnan(so_far):
            raise ChilefireError("forecast.gap_in_season", season=history.label(current))
        final = np.sort(_season_under_way(history, annual, recipe, begun, first).paths[:, 0])
        to_come[np.argsort(to_come[:, 0]), 0] = np.maximum(final - so_far - begun[0], 0)
        open_part[:elapsed, 0], open_part[elapsed, 0] = 0, 1 - begun[1]

    if (unseen := past.isna().all()).any():
        raise ChilefireError("series.no_peers", step=str(first - elapsed + int(unseen.argmax())))
    parts = [part_of(_like(history, past[month], fewest=1), recipe, ahead) for month in past]
    parts = [replace(part, knots=part.knots * share[:, None]) for part, share in zip(parts, open_part, strict=True)]
    if not any(part.knots[0].any() for part in parts):  # the months left have always been zero: the next takes any rest
        parts[elapsed].knots[0] = 1.0
    shares = Shares(to_come, parts, recipe.seed)
    months = np.stack([shares.paths(month) for month in range(12)], axis=2).reshape(len(to_come), -1)
    paths = months[:, elapsed : elapsed + horizon].copy()
    paths[:, 0] += begun[0]
    return _holding(paths, history, first, recipe)


def _holding(paths: Floats, history: History, first: pd.Period, recipe: Recipe) -> Forecast:
    index = pd.period_range(first, periods=paths.shape[1], name="period")
    notes = replace(history, skipped=0).notes
    return ShareForecast(history, index, recipe.model, Sampled(paths), **recipe.presentation, notes=notes)


def _by_season(history: History, end: pd.Period) -> pd.DataFrame:
    """A row for each season up to that of `end`, and a column for each of its months in order."""
    start = history.index[0] - (history.index[0].month - history.season_start) % 12
    count = (end - start).n // 12 + 1
    values = history.on(pd.period_range(start, periods=12 * count))
    return pd.DataFrame(
        values.reshape(count, 12), season_of(start.year, start.month, history.season_start) + np.arange(count)
    )


def _like(history: History, by_season: pd.Series, **options: int) -> History:
    annual = as_history(by_season, **options)
    return replace(history, values=annual.values, index=annual.index, skipped=0, under_way=None)


def _season_under_way(
    history: History, annual: pd.Series, recipe: Recipe, begun: tuple[float, float], first: pd.Period
) -> Forecast:
    from chilefire.forecasts.season import outlook

    monthly = history.to_series()
    if begun[1]:
        monthly[first] = begun[0]
        monthly.attrs["through"] = first.start_time.date().replace(day=round(begun[1] * first.days_in_month))
    return replace(outlook(monthly, history.season_start, annual.dropna()), path_count=recipe.path_count)


def _by_quarter(history: History, horizon: int, recipe: Recipe, totals: pd.Series | None) -> Forecast:
    check_horizon(horizon, 4)
    index = pd.period_range(history.index[0].asfreq("M", "start"), periods=3 * len(history))
    monthly = replace(history, values=np.repeat(history.values / 3, 3), index=index, skipped=0)
    paths = forecast_months(monthly, 3 * horizon, recipe, totals=totals).paths
    return _holding(paths.reshape(-1, horizon, 3).sum(axis=2), history, history.index[-1] + 1, recipe)
