import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.tsa.statespace.kalman_filter import KalmanFilter

import chilefire
from chilefire.evaluate.scores import PROBABILITIES, pinball
from chilefire.models.auto import Auto
from chilefire.models.auto.level import DAMPING, SPEEDS, filter_levels

TAILS = np.array([0.001, 0.05, 0.5, 0.95, 0.999])
CHILE_HECTARES = 75.6e6
SLOPE_SHARE = 0.02


def quantiles(values, horizon=1, probabilities=TAILS):
    return Auto().average(np.array(values, dtype=float)).predict(horizon).quantiles(probabilities)


def statsmodels_filter(z, speed):
    """One-step means and variances for every value of `z` after the first."""
    motion = np.array([[1, DAMPING], [0, DAMPING]])
    selection = np.array([[1.0, 1], [0, 1]])
    shocks = np.diag([speed, SLOPE_SHARE * speed * (1 - DAMPING**2)])
    model = KalmanFilter(1, 2, design=[[1, 0]], obs_cov=[[1]], transition=motion, selection=selection, state_cov=shocks)
    start = motion @ np.diag([1, SLOPE_SHARE * speed]) @ motion.T + selection @ shocks @ selection.T
    model.initialize_known(np.array([z[0], 0]), start)
    model.bind(z[1:].copy())
    result = model.filter()
    return result.predicted_state[0, :-1], result.predicted_state_cov[0, 0, :-1] + 1


@pytest.mark.parametrize("at", range(len(SPEEDS)))
def test_the_filter_equals_statsmodels(at):
    z = np.random.default_rng(at).normal(size=25).cumsum()
    z[[3, 11, 12]] = np.nan
    filtered = filter_levels(z[:, None], SLOPE_SHARE)
    ahead = filtered.covariances(4)[at]
    means, variances = statsmodels_filter(np.append(z, np.full(4, np.nan)), SPEEDS[at])
    assert np.append(filtered.expected[1:, 0, at], filtered.means(4)[0, at]) == pytest.approx(means)
    assert np.append(filtered.spread[1:, at], np.diag(ahead)) == pytest.approx(variances)
    # What seeing the second step ahead does to the variance of the fourth pins their covariance.
    _, narrowed = statsmodels_filter(np.append(z, [np.nan, 0, np.nan, np.nan]), SPEEDS[at])
    assert ahead[3, 3] - ahead[1, 3] ** 2 / ahead[1, 1] == pytest.approx(narrowed[-1])


values = st.one_of(st.floats(1e-3, 1e7), st.sampled_from([0.0, 1.0, np.nan]))
series = st.lists(values, min_size=5, max_size=60).filter(lambda drawn: not np.isnan(drawn).all())


@given(series, st.sampled_from([1e-6, 2.471, 1e6]))
def test_any_series_gives_ordered_finite_quantiles_in_proportion_to_its_unit(drawn, unit):
    plain = quantiles(drawn, 6)
    assert np.isfinite(plain).all()
    assert (np.diff(plain, prepend=0) >= 0).all()
    assert quantiles(np.array(drawn) * unit, 6) / unit == pytest.approx(plain, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("value", [0, 0.1, 40])
def test_a_constant_is_forecast_exactly(value):
    assert (quantiles([value, value, np.nan, value, value, value], 3) == value).all()


@pytest.mark.parametrize("length", [5, 200, 6000])
def test_steady_noise_is_forecast_around_its_level(length):
    _, low, median, high, _ = quantiles(100 * np.exp(0.2 * np.random.default_rng(1).normal(size=length)))[0]
    assert 50 < low < 90 < median < 120 < high < 200


def test_a_mostly_zero_series_is_probably_zero_but_may_repeat_its_fire():
    low, median, high = quantiles([0, 0, 30, 0, 0, 0, 0, 12, 0, 0, 0, 0], 1, np.array([0.05, 0.5, 0.99]))[0]
    assert low == median == 0
    assert 30 < high < 300


def test_zeros_from_before_a_place_was_covered_are_forgotten():
    assert quantiles([0] * 25 + [50, 62, 45, 58] * 6)[0, 1] > 30


def test_a_gap_is_not_a_zero_and_widens_the_range(y):
    plain, later = quantiles(y)[0], quantiles([*y, *[np.nan] * 5])[0]
    assert later == pytest.approx(quantiles(y, 6)[5], rel=0.02)
    assert later[1] < plain[1]
    assert later[3] > plain[3]


@pytest.mark.parametrize(("before", "after"), [(100, 1000), (1000, 100)])
def test_a_shift_of_level_is_followed(before, after):
    noise = np.exp(0.15 * np.random.default_rng(0).normal(size=38))
    assert quantiles(np.repeat([before, after], [30, 8]) * noise)[0, 2] == pytest.approx(after, rel=0.35)


def test_one_disaster_moves_the_tail_and_not_the_median():
    _, _, median, high, far = quantiles([9, 8, 11, 7, 10, 900, 6, 12, 8, 1], 6)[-1]
    assert 5 < median < 15
    assert 50 < high < 900 < far < 50 * 900


def test_chiles_far_tail_is_past_its_record_and_far_short_of_the_country():
    hectares = chilefire.load().series("hectares")
    far = quantiles(hectares, 30)[:, -1]
    assert (far > hectares.max()).all()
    assert (far < CHILE_HECTARES / 10).all()


def test_the_mean_does_not_hang_on_how_far_the_tail_is_followed():
    hectares = chilefire.load().series("hectares")
    coarse, fine = (quantiles(hectares, 6, (np.arange(n) + 0.5) / n).mean(axis=1) for n in (2_000, 200_000))
    assert coarse == pytest.approx(fine, rel=0.01)


def test_fitted_values_lag_the_series_and_ignore_the_users_transform(y):
    fits = [chilefire.forecast(y, transform=transform).fit for transform in ("log", "none")]
    np.testing.assert_array_equal(fits[0].fitted, fits[1].fitted)
    assert np.isnan(fits[0].fitted[0])
    assert fits[0].fitted[1] == pytest.approx(y.iloc[0])
    restored = pickle.loads(pickle.dumps(fits[0].predict))
    np.testing.assert_array_equal(restored(2).quantiles(TAILS), quantiles(y, 2))


def test_ranges_for_seasons_and_for_totals_hold_on_simulated_drifting_levels():
    rng = np.random.default_rng(0)
    futures = np.exp(0.08 * rng.normal(size=(300, 36)).cumsum(axis=1) + 0.25 * rng.normal(size=(300, 36)))
    seasons, totals = [], []
    for row in futures:
        paths = chilefire.forecast(row[:30]).paths
        seasons.append((paths < row[30:]).mean(axis=0))
        totals.append((paths.sum(axis=1) < row[30:].sum()).mean())
    for places in (seasons, totals):
        assert 0.84 < np.mean(np.abs(np.array(places) - 0.5) < 0.45) < 0.95


def test_it_beats_the_last_ten_seasons_on_chiles_comunas_sparse_ones_too(agency_data):
    table = pd.read_csv(agency_data / "chile" / "tidy" / "comuna_annual.csv")
    wide = table.pivot_table(index="season", columns="comuna", values="fires", aggfunc="sum").fillna(0)
    losses = np.zeros((wide.shape[1], 2))
    for loss, fires in zip(losses, wide.to_numpy().T, strict=True):
        for known in (24, 29, 34):
            usual = np.tile(np.quantile(fires[known - 10 : known], PROBABILITIES), (6, 1))
            loss += [
                pinball(q, fires[known : known + 6]).sum() for q in (quantiles(fires[:known], 6, PROBABILITIES), usual)
            ]
    sparse = (wide == 0).mean().to_numpy() > 0.5
    for group in (sparse, ~sparse):
        assert losses[group, 0].sum() < losses[group, 1].sum()
