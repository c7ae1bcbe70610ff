"""Forecasts of what was read, by measure and region: one answer to each question, whoever asks."""

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.core.workers import tracked
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.regions import RegionalForecast, forecast_regions
from chilefire.forecasts.run import forecast_series, whole_steps
from chilefire.forecasts.single import MOST_YEARS_AHEAD, Recipe, check_horizon
from chilefire.read.figures import TOTAL, Figures, season_of
from chilefire.series.history import FEWEST_VALUES, History, as_history, measure_title
from chilefire.series.regions import REST, RegionTable
from chilefire.series.totals import totals_of


def regional(figures: Figures, measure: str, horizon: int, recipe: Recipe, jobs: int | None = 1) -> RegionalForecast:
    return forecast_regions(RegionTable(figures.by_region(measure)), horizon, recipe, jobs=jobs)


def seasonal(figures: Figures, measure: str, code: str, horizon: int, recipe: Recipe, jobs: int | None = 1) -> Forecast:
    """The total's seasons, or one region's rows of `regional`."""
    if code == TOTAL:
        return forecast_series(totals_of(figures, measure), horizon, recipe)
    made = regional(figures, measure, horizon, recipe, jobs)
    own = figures.series(measure, code)
    if len(own) and own.index[-1] >= made.total.index[0]:  # it has figures past the total's, so it is no share of that
        return recipe.forecast(history_of(figures, measure, code), horizon)
    return made.alone(code, figures.regions[code])


def monthly(figures: Figures, measure: str, code: str, horizon: int, recipe: Recipe, jobs: int | None = 1) -> Forecast:
    """The coming months. The default's are shares of `seasonal`'s paths."""
    if recipe.model != "auto":
        return forecast_series(_months(figures, _seasons(figures, measure, code, fewest=1)), horizon, recipe)
    return _divided(figures, seasonal(figures, measure, code, _seasons_for(horizon), recipe, jobs), horizon, recipe)


def regional_months(
    figures: Figures, measure: str, horizon: int, recipe: Recipe, jobs: int | None = 1
) -> RegionalForecast:
    """Each region's `monthly`. They add up to the total over a whole season, not month by month."""
    by_season = regional(figures, measure, _seasons_for(horizon), Recipe(**recipe.presentation), jobs)

    def months_or_reason(seasons: Forecast) -> Forecast | Message:
        try:
            return _divided(figures, seasons, horizon, recipe)
        except ChilefireError as error:
            if seasons.history.region == TOTAL:
                raise
            return Message("regions.failed", region=seasons.history.region_name, reason=error.message)

    wanted = [seasons for code, seasons in by_season.forecasts.items() if code != REST]
    outcomes = [months_or_reason(seasons) for seasons in tracked(wanted, Message("regions.fitting"))]
    made = [outcome for outcome in outcomes if isinstance(outcome, Forecast)]
    notes = [*by_season.notes, *(outcome for outcome in outcomes if isinstance(outcome, Message))]
    return RegionalForecast({one.history.region: one for one in made if one.index.equals(made[0].index)}, tuple(notes))


def history_of(figures: Figures, measure: str, code: str, by_month: bool = False) -> History:
    """One series, on today's borders if its region was split."""
    if by_month:
        return whole_steps(_months(figures, _seasons(figures, measure, code, fewest=1)))[0]
    return _seasons(figures, measure, code, FEWEST_VALUES)


def _seasons(figures: Figures, measure: str, code: str, fewest: int) -> History:
    if code == TOTAL:
        return as_history(totals_of(figures, measure), fewest=fewest)
    if not any(code in (child, parent) for child, (parent, _) in figures.split_from.items()):
        return as_history(figures.series(measure, code), fewest=fewest)
    last = as_history(figures.series(measure, code), fewest=1).index[-1]
    return RegionTable(figures.by_region(measure)).as_of(last)[0][code]


def _seasons_for(months: int) -> int:
    check_horizon(months, 12)
    return min(months // 12 + 2, MOST_YEARS_AHEAD)


def _divided(figures: Figures, seasons: Forecast, horizon: int, recipe: Recipe) -> Forecast:
    months = _months(figures, seasons.history)
    return forecast_series(months, horizon, recipe, totals=seasons.history.to_series(), seasons=seasons)


def _months(figures: Figures, seasons: History) -> pd.Series:
    """The monthly figures up to the end of the last season, scaled as that history is if its region was split."""
    months = figures.monthly(seasons.measure, seasons.region)
    if months.empty:
        raise ChilefireError("forecast.no_months", title=measure_title(seasons.measure))
    end = pd.Period(year=seasons.index[-1], month=(figures.season_start - 2) % 12 + 1, freq="M")
    months = months.reindex(pd.period_range(months.index[0], max(end, months.index[-1])))
    index = pd.Index(season_of(months.index.year, months.index.month, figures.season_start))
    published = figures.series(seasons.measure, seasons.region).reindex(index).to_numpy()
    with np.errstate(invalid="ignore", divide="ignore"):
        return months * np.nan_to_num(seasons.on(index) / published, nan=1.0, posinf=1.0)
