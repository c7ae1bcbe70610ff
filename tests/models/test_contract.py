"""What every model must do. A model is tested here as soon as it is registered."""

import pickle
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

import chilefire
from chilefire import ChilefireError
from chilefire.models.registry import MODELS

LACKING = pytest.mark.skipif(not find_spec("pmdarima"), reason="pmdarima has no build for this Python")
NAMES = [*MODELS, "arima(0,1,1)", "sarima(1,1,0)(1,0,0)[4]"]
NAMES[NAMES.index("stepwise")] = pytest.param("stepwise", marks=LACKING)
PROBABILITIES = [0.05, 0.5, 0.95]
# The paper's fixed models have more parameters than a dozen seasons can bear.
LONG = [52, 61, 48, 75, 66, 59, 83, 71, 94, 68, 88, 79, 73, 97, 85, 69, 104, 91, 82, 99, 110, 87, 96, 118]

pytestmark = pytest.mark.parametrize("model", NAMES)


def fires(values, first=2000):
    return pd.Series(values, range(first, first + len(values)), dtype=float, name="fires")


def bounds(series, model, **options):
    return chilefire.forecast(series, 4, model, **options).quantiles(PROBABILITIES)


def assert_sound(made):
    quantiles = made.quantiles([0.001, *PROBABILITIES, 0.999]).to_numpy()
    assert np.isfinite(quantiles).all() and np.isfinite(made.paths).all() and np.isfinite(made.mean).all()
    assert (np.diff(quantiles) >= 0).all()
    assert quantiles.min() >= 0 and made.paths.min() >= 0


def test_the_index_does_not_change_the_answer(model):
    by_year = fires(LONG)
    expected = bounds(by_year, model)
    assert list(expected.index) == [2024, 2025, 2026, 2027]
    for index in (pd.period_range("2000", periods=24, freq="Y"), pd.date_range("2000-12-31", periods=24, freq="YE")):
        pd.testing.assert_frame_equal(bounds(by_year.set_axis(index), model), expected)
    pd.testing.assert_frame_equal(bounds(by_year[::-1], model), expected)
    np.testing.assert_array_equal(bounds(by_year.reset_index(drop=True), model), expected)


@pytest.mark.parametrize("values", [LONG, [12, 0, 30, 7, 0, 55, 3, 18, 0, 9, 41, 6, *LONG[:8]]], ids=["plain", "zeros"])
def test_the_unit_does_not_change_the_answer(model, values):
    expected = chilefire.forecast(fires(values), 4, model)
    for unit in (1e-6, 1e6):
        scaled = chilefire.forecast(fires(values) * unit, 4, model)
        assert scaled.fit.name == expected.fit.name
        np.testing.assert_allclose(
            scaled.quantiles(PROBABILITIES) / unit, expected.quantiles(PROBABILITIES), rtol=5e-3, atol=1e-3
        )


@pytest.mark.parametrize("value", [40, 0])
def test_a_constant_series_is_forecast_as_itself(model, value):
    made = chilefire.forecast(fires([value] * 12), 4, model)
    assert (made.paths == value).all()
    assert "never varies" in repr(made)


def test_a_gap_keeps_later_years_and_is_not_zero(model):
    series = fires(LONG)
    emptied = chilefire.forecast(series.mask(series.index == 2015), 4, model)
    assert "2015" in str(emptied.notes[0])
    assert emptied.index[0] == 2024
    np.testing.assert_array_equal(emptied.quantiles(PROBABILITIES), bounds(series.drop(2015), model))
    assert not np.allclose(emptied.quantiles(PROBABILITIES), bounds(series.mask(series.index == 2015, 0), model))


@pytest.mark.parametrize("transform", ["log", "none", "box-cox"])
@pytest.mark.parametrize(
    "values",
    [
        [90, 74, 61, 43, 30, 19, 8, 3],
        [9, 8, 11, 7, 10, 900, 6, 12, 8, 1],
        [10, 20, 30, 40, 50, 60, 70, 80],
        [12, 0, 30, 7, 0, 55, 3, 18, 0, 9, 41, 6],
        [10, 1000] * 5,
        [0, 0, 0, 0, 0, 0, 5, 0, 0, 0],
        [3, 9, 4, 7, 5],
    ],
    ids=["falling", "spike", "line", "zeros", "two-valued", "one-fire", "five"],
)
def test_awkward_series_give_sound_bounds_or_a_reason(model, values, transform):
    try:
        made = chilefire.forecast(fires(values), 6, model, transform=transform)
    except ChilefireError as error:
        assert model not in ("auto", "pipeline", "arima", "climatology", "naive", "ses"), error
        assert len(str(error)) > 30
    else:
        assert_sound(made)


def test_the_mean_is_the_same_for_every_seed_and_paths_repeat(model):
    first, again, other = (chilefire.forecast(fires(LONG), 3, model, seed=seed) for seed in (1, 1, 2))
    assert first.paths.shape == (10_000, 3)
    np.testing.assert_array_equal(first.paths, again.paths)
    np.testing.assert_allclose(first.mean, other.mean, rtol=1e-9)
    np.testing.assert_allclose(np.median(first.paths, axis=0), first.median, rtol=1e-3)


def test_a_forecast_can_cross_to_another_process(model):
    made = chilefire.forecast(fires(LONG), 3, model)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(made)).to_frame(), made.to_frame())


@pytest.mark.parametrize("count", [0, 1, 3])
def test_too_few_seasons_are_counted(model, count):
    with pytest.raises(ChilefireError, match=rf"{count} seasons? w\w+ given, and at least 5 are needed"):
        chilefire.forecast(fires(LONG[:count]), model=model)


@pytest.mark.parametrize("options", [{"transform": "box-cox", "outliers": "replace"}, {}], ids=["cleaned", "default"])
def test_values_after_an_origin_move_no_forecast(model, options):
    honest = fires([*LONG[:10], 900, *LONG[11:]])
    changed = honest.copy()
    changed.loc[2022:] = [0, 50_000]
    tables = [chilefire.backtest(series, model, 2, origins=2, **options).table for series in (honest, changed)]
    before = [table[(table.origin == 2021) & (table.model == model)] for table in tables]
    stated = ["median", "mean", "lower", "upper", "p_record", "p_above"]
    assert len(before[0]) == 2
    pd.testing.assert_frame_equal(before[0][stated], before[1][stated])
    assert before[1].actual.tolist() == [0, 50_000]
