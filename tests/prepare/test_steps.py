import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.tsa import stattools

import chilefire
from chilefire.prepare.prepared import errors_between
from chilefire.prepare.stationarity import choose_d, correlogram
from chilefire.prepare.steps import prepare
from chilefire.prepare.transform import choose_transform


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


def test_the_outlier_rule_flags_what_the_paper_s_does(conaf):
    hectares = conaf.series("hectares")
    assert chilefire.find_outliers(hectares.loc[:2022]).to_frame().values.tolist() == [
        [2017, 570_197.39, pytest.approx(40_825.35)]
    ]
    assert chilefire.find_outliers(hectares).labels == ["2016-17", "2022-23"]
    assert not chilefire.find_outliers(conaf.series("fires")).flagged.any()


def test_disasters_are_kept_unless_asked_and_each_change_is_listed(conaf):
    hectares = conaf.series("hectares")
    np.testing.assert_array_equal(prepare(hectares).values, hectares)
    cleaned = prepare(hectares, outliers="replace")
    assert "2016-17 was replaced, 570,197 by 40,825" in str(cleaned.notes[0])
    assert len(cleaned.notes) == 2
    missed = (570_197.39 - 40_825.35) + (429_103.01 - 99_584.835)
    assert cleaned.errors(cleaned.values).mae == pytest.approx(missed / 63)


def test_a_summer_is_no_outlier_among_winters():
    months = np.tile([1, 1, 1, 2, 30, 900, 1000, 40, 2, 1, 1, 1], 12) * np.random.default_rng(0).uniform(1, 2, 144)
    months[60] = 500
    flagged = chilefire.find_outliers(pd.Series(months, pd.period_range("2000-01", periods=144, freq="M")))
    assert "2005-01" in flagged.labels
    assert len(flagged.labels) <= 3


@given(st.lists(st.integers(0, 10**6), min_size=5, max_size=30), st.sampled_from(["log", "none", "box-cox"]))
def test_a_transform_is_finite_at_zero_and_undone_exactly(values, kind):
    values = np.array(values, dtype=float)
    transform = choose_transform(values, kind)
    assert np.isfinite(transform.forward(values)).all()
    np.testing.assert_allclose(transform.inverse(transform.forward(values)), values, rtol=1e-9, atol=1e-6)


def test_the_shift_at_zero_is_named():
    assert "log(y + 1.5)" in repr(prepare([12, 0, 30, 7, 0, 55, 3, 18]))


def test_box_cox_s_power_is_scipy_s():
    values = np.random.default_rng(1).gamma(3, 100, 200)
    assert choose_transform(values, "box-cox").power == pytest.approx(stats.boxcox(values)[1], abs=0.006)


def test_mape_is_undefined_with_a_zero():
    errors = errors_between(np.array([0.0, 10, 20]), np.array([2.0, 10, 20]))
    assert np.isnan(errors.mape)
    assert errors.mae == pytest.approx(2 / 3)


def test_kpss_gives_the_paper_s_table_1(conaf):
    for measure, printed in (("fires", 0.0769), ("hectares", 0.0425)):
        verdict = chilefire.kpss(np.diff(prepare(conaf.series(measure).loc[:2022], outliers="replace").z), "ct")
        assert (verdict.statistic, verdict.lags) == (pytest.approx(printed, abs=1e-4), 3)
        assert "p > 0.10" in repr(verdict)


def test_kpss_at_the_edge_of_its_table_says_so():
    shown = repr(chilefire.kpss(np.arange(1.0, 41)))
    assert all(part in shown for part in ("p < 0.01", "level-stationary", "rejected"))
    assert chilefire.kpss([3, 1, 4, 1, 5], lags=40).lags < 5


def test_only_a_wandering_series_is_differenced():
    noise = np.random.default_rng(0).normal(size=100)
    assert (choose_d(noise), choose_d(noise.cumsum()), choose_d(np.ones(9))) == (0, 1, 0)


def test_correlations_are_statsmodels(y):
    ours = correlogram(y)
    np.testing.assert_allclose(ours.acf, stattools.acf(y, nlags=6)[1:])
    np.testing.assert_allclose(ours.pacf, stattools.pacf(y, nlags=6, method="ywm")[1:])


@pytest.mark.parametrize("values", [[40] * 12, [0] * 5, range(1, 41), [10, 1000] * 5, [1, np.nan, 3, 2, np.nan, 5, 1]])
def test_any_series_can_be_diagnosed(values):
    diagnosis = chilefire.diagnose(list(values), transform="none")
    assert "KPSS" in repr(diagnosis)
    assert set(diagnosis.to_frame().test) >= {"kpss_level", "kpss_trend", "adf", "ljung_box"}


def test_a_run_of_bad_seasons_does_not_make_outliers_of_the_ordinary_ones():
    assert chilefire.find_outliers(chilefire.load().series("hectares", "Maule")).labels == ["2016-17"]


def test_none_is_no_transform(y):
    np.testing.assert_array_equal(chilefire.transform(y, None).z, y)
