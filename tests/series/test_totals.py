"""A region without a figure is no zero, and does not cost the others their seasons."""

import numpy as np
import pandas as pd
import pytest

import chilefire
from chilefire.forecasts.from_figures import regional, seasonal
from chilefire.forecasts.single import Recipe
from chilefire.series.regions import RegionTable


@pytest.fixture
def whole(y):
    return pd.DataFrame({"North": y, "South": y / 2, "East": 2 * y})


def without(table, region, *seasons):
    return table.assign(**{region: table[region].mask(table.index.isin(seasons))})


def as_file(table):
    long = table.rename_axis("year").reset_index().melt("year", var_name="region", value_name="hectares")
    return chilefire.load(long.dropna())


@pytest.mark.parametrize("seasons", [(2019,), (2021,), (2018, 2019, 2020, 2021)])
def test_regions_in_fixed_shares_give_the_true_total_from_a_table_and_from_a_file(whole, seasons):
    gappy, expected = without(whole, "South", *seasons), chilefire.forecast(whole).total
    made = chilefire.forecast(gappy).total, seasonal(as_file(gappy), "hectares", "total", 6, Recipe())
    for one in (*made, regional(as_file(gappy), "hectares", 6, Recipe()).total):
        assert list(one.index) == list(expected.index)
        np.testing.assert_allclose(one.median, expected.median, rtol=0.03)
        assert "is estimated" in str(one.remarks())


def test_the_estimate_reads_nothing_later(whole):
    gappy = without(whole, "South", 2016)
    changed = gappy.assign(South=gappy.South * np.where(gappy.index > 2016, 50, 1))
    np.testing.assert_array_equal(RegionTable(gappy).total.values[:7], RegionTable(changed).total.values[:7])


def test_without_most_of_it_the_total_is_a_gap_and_a_region_with_later_figures_is_forecast_alone(whole):
    assert np.isnan(RegionTable(without(whole, "East", 2019)).total.to_series()[2019])
    north = seasonal(as_file(without(whole, "East", 2021)), "hectares", "North", 6, Recipe())
    pd.testing.assert_series_equal(north.median, chilefire.forecast(whole.North).median)
