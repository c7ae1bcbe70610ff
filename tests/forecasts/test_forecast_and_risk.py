import numpy as np
import pandas as pd
import pytest
from scipy import stats

import chilefire
from chilefire import ChilefireError, Forecast
from chilefire.models.predictive import Gaussian
from chilefire.prepare.transform import Transform
from chilefire.series.history import as_history


def gaussian(y, mean, covariance, **options):
    history = as_history(y)
    return Forecast(history, history.future(len(mean)), "test", Gaussian(np.array(mean), covariance), **options)


def test_a_lognormal_s_quantiles_are_exact_and_its_mean_is_not_its_median(y):
    made = gaussian(y, [4.0], np.array([[0.81]]), transform=Transform(power=0))
    truth = stats.lognorm(0.9, scale=np.exp(4))
    np.testing.assert_allclose(made.interval().iloc[0], truth.ppf([0.05, 0.95]))
    assert made.mean.iloc[0] == pytest.approx(truth.mean(), rel=2e-3)
    assert made.median.iloc[0] == pytest.approx(truth.median())


def test_a_total_s_range_comes_from_paths_not_from_adding_bounds(y):
    total = chilefire.risk(gaussian(y, [100.0] * 4, 100 * np.eye(4))).table.iloc[-1]
    assert (total.total_upper - total.total_lower) / (2 * 1.645) == pytest.approx(20, rel=0.03)
    assert total.total_mean == pytest.approx(400)


@pytest.mark.parametrize(
    ("covariance", "at_least_once"), [(100 * np.eye(4), 1 - 0.9**4), (np.full((4, 4), 100.0), 0.1)]
)
def test_the_chance_of_at_least_once_carries_the_dependence(y, covariance, at_least_once):
    limit = stats.norm(100, 10).ppf(0.9)
    table = chilefire.risk(gaussian(y, [100.0] * 4, covariance), limit).table
    each, by_then = table.filter(like="p_exceed").to_numpy().T
    np.testing.assert_allclose(each, 0.1, atol=1e-3)
    assert by_then[-1] == pytest.approx(at_least_once, abs=0.01)
    np.testing.assert_allclose(table.one_in_10, limit)


def test_normal_is_the_middle_third_of_the_last_thirty_seasons():
    past = pd.Series([500.0] * 5 + list(range(71, 101)))
    row = chilefire.risk(gaussian(past, [90.0], np.array([[100.0]]))).table.iloc[0]
    truth = stats.norm(90, 10)
    assert (row.normal_from, row.normal_to, row.record) == pytest.approx((71 + 29 / 3, 71 + 58 / 3, 500))
    assert (row.p_below, row.p_above) == pytest.approx((truth.cdf(row.normal_from), truth.sf(row.normal_to)), abs=1e-3)
    assert (row.p_below + row.p_near + row.p_above, row.p_record) == pytest.approx((1, 0))


def test_chile_s_totals_are_stable_from_seed_to_seed():
    hectares = chilefire.load().series("hectares")
    totals = [chilefire.risk(chilefire.forecast(hectares, seed=seed)).table.iloc[-1] for seed in range(4)]
    spread = pd.DataFrame(totals).filter(like="total_")
    assert (spread.max() / spread.min() < 1.05).all()


def test_climatology_is_the_last_ten_seasons_own_quantiles(y):
    quantiles = chilefire.forecast(y, 2, "climatology").quantiles([0.05, 0.3, 0.95])
    np.testing.assert_allclose(quantiles, [np.quantile(y[-10:], [0.05, 0.3, 0.95])] * 2)


def test_naive_is_a_random_walk(y):
    spread = np.sqrt(np.mean(np.diff(y) ** 2) * np.arange(1, 4))
    np.testing.assert_allclose(
        chilefire.forecast(y, 3, "naive", transform="none").interval().upper, 79 + 1.644854 * spread
    )


@pytest.mark.parametrize(
    ("options", "valid"),
    [
        *(({"level": level}, "from 1 to 99.9") for level in (-20, 0, 0.9, 100, float("nan"))),
        *(({"horizon": horizon}, "from 1 to 50") for horizon in (0, -1, 2.5, 10**9)),
        ({"model": "prophet"}, "auto, climatology"),
        ({"transform": "sqrt"}, "log, none, box-cox"),
        ({"outliers": "drop"}, "keep, replace"),
        ({"critrion": "aic"}, "criterion"),
        ({"seed": -1}, "0 or more"),
    ],
)
def test_a_senseless_option_is_refused_with_what_is_valid(y, options, valid):
    with pytest.raises(ChilefireError, match=valid):
        chilefire.forecast(y, **options)
