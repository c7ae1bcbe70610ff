from datetime import date

import numpy as np
import pandas as pd
import pytest

import chilefire
from chilefire.forecasts import from_figures
from chilefire.forecasts.single import Recipe


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


@pytest.mark.parametrize(("measure", "code"), [("fires", "total"), ("hectares", "total"), ("hectares", "VIII")])
def test_months_add_up_to_the_annual_forecast(conaf, measure, code):
    months = from_figures.monthly(conaf, measure, code, 24, Recipe())
    seasons = from_figures.seasonal(conaf, measure, code, 6, Recipe())
    assert str(months.index[0]) == "2026-07"
    assert months.paths.min() >= 0
    by_season = months.to_frame().groupby("season")["mean"].sum()
    np.testing.assert_allclose(by_season, seasons.mean.iloc[:2], rtol=1e-4)
    summed = np.quantile(months.paths[:, :12].sum(axis=1), [0.05, 0.95])
    np.testing.assert_allclose(summed, seasons.interval().iloc[0], rtol=5e-3)
    assert months.median.idxmax().month in (1, 2)


def test_the_months_left_add_up_to_the_season_s_outlook(conaf):
    so_far = conaf.monthly("fires").loc[:"2019-12"]
    left = chilefire.forecast(so_far, 6)
    total = left.mean.sum() + so_far.iloc[-6:].sum()
    assert total == pytest.approx(chilefire.outlook(so_far).mean.iloc[0])


def test_a_month_partly_over_is_forecast_and_not_below_what_it_has_had(conaf):
    so_far = conaf.monthly("fires").loc[:"2020-01"].copy()
    so_far.iloc[-1], so_far.attrs["through"] = 300, date(2020, 1, 8)
    made = chilefire.forecast(so_far, 2)
    assert str(made.index[0]) == "2020-01"
    assert made.paths[:, 0].min() >= 300
    assert made.median.iloc[0] > 800


@pytest.mark.parametrize("model", ["auto", "arima", "holt-winters", "holt-winters-mult", "climatology", "naive"])
@pytest.mark.parametrize(
    ("frequency", "shape"), [("M", [1, 1, 2, 5, 9, 30, 80, 40, 9, 4, 2, 1]), ("Q", [2, 10, 60, 5])]
)
def test_the_shape_of_the_year_is_kept(model, frequency, shape):
    values = np.tile(shape, 12) * np.random.default_rng(0).lognormal(0, 0.05, 12 * len(shape))
    series = pd.Series(values, pd.period_range("2010-01", periods=len(values), freq=frequency))
    np.testing.assert_allclose(chilefire.forecast(series, len(shape), model).median, shape, rtol=0.2)


def test_later_totals_move_no_monthly_forecast(conaf):
    months, totals = conaf.monthly("hectares").loc[:"2015-06"], conaf.series("hectares")
    honest = chilefire.forecast(months, 12, totals=totals.loc[:2015])
    np.testing.assert_array_equal(chilefire.forecast(months, 12, totals=totals).paths, honest.paths)
