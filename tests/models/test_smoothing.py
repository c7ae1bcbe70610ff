import warnings

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.exponential_smoothing.ets import ETSModel
from statsmodels.tsa.holtwinters import ExponentialSmoothing

import chilefire
from chilefire.core.errors import ChilefireError
from chilefire.models.smoothing.model import KINDS, Smoother
from chilefire.prepare.steps import prepare

IN_STATSMODELS = {
    "ses": {},
    "holt": {"trend": "add"},
    "damped": {"trend": "add", "damped_trend": True},
    "exponential-trend": {"trend": "mul"},
    "holt-winters": {"trend": "add", "seasonal": "add", "seasonal_periods": 4},
    "holt-winters-mult": {"trend": "add", "seasonal": "mul", "seasonal_periods": 4},
}
BOUNDS = np.array([0.05, 0.5, 0.95])


def wandering(seed):
    """A series whose level, slope and cycle all move, so that every weight is above zero."""
    rng = np.random.default_rng(seed)
    trend = np.cumsum(np.cumsum(rng.normal(0, 0.01, 48)) + rng.normal(0, 0.03, 48))
    cycle = np.cumsum(rng.normal(0, 0.08, (12, 4)), axis=0).ravel()
    return np.exp(3 + trend + cycle + rng.normal(0, 0.03, 48))


@pytest.mark.parametrize("kind", IN_STATSMODELS)
def test_fitted_values_equal_statsmodels_at_the_same_parameters(kind):
    fit = Smoother(kind).fit(prepare(wandering(1)))
    options, weights = IN_STATSMODELS[kind], fit.weights
    states = {"initial_level": fit.level}
    states |= {"initial_trend": fit.slope} if "trend" in options else {}
    states |= {"initial_seasonal": fit.seasons} if "seasonal" in options else {}
    z = fit.transform.forward(fit.series.values)
    theirs = ExponentialSmoothing(z, initialization_method="known", **options, **states).fit(
        weights["alpha"],
        weights.get("beta"),
        smoothing_seasonal=(1 - weights["alpha"]) * weights["gamma"] if "gamma" in weights else None,
        damping_trend=weights.get("phi"),
        optimized=False,
    )
    assert fit.fitted == pytest.approx(theirs.fittedvalues, rel=1e-6)
    assert fit.predict(3).quantiles(BOUNDS)[:, 1] == pytest.approx(theirs.forecast(3), rel=0.03)


@pytest.mark.parametrize("kind", IN_STATSMODELS)
@pytest.mark.parametrize("seed", range(3))
def test_sums_of_squares_are_no_higher_than_statsmodels(kind, seed):
    fit = Smoother(kind).fit(prepare(wandering(seed)))
    bounds = {"bounds": {"damping_trend": (0.8, 0.98)}} if kind == "damped" else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = ExponentialSmoothing(fit.transform.forward(fit.series.values), **IN_STATSMODELS[kind], **bounds).fit()
    relative = np.sum(np.log(fit.series.values / theirs.fittedvalues) ** 2)
    assert fit.squares <= (relative if KINDS[kind].multiplicative else theirs.sse) * 1.0001


def test_a_disaster_in_the_last_season_does_not_become_a_growth_rate():
    hectares = chilefire.load().series("hectares", "XI").loc[:1998]
    fit = Smoother("exponential-trend").fit(prepare(hectares))
    assert hectares.idxmax() == 1998
    assert fit.predict(6).quantiles(BOUNDS)[-1, 1] < hectares.max()


@pytest.mark.parametrize("kind", ["ses", "holt", "damped", "holt-winters"])
def test_variances_grow_as_in_statsmodels(kind):
    fit = Smoother(kind).fit(prepare(wandering(1)))
    model = ETSModel(pd.Series(fit.series.z), **IN_STATSMODELS[kind])
    alpha, weights = fit.weights["alpha"], fit.weights
    parameters = dict(zip(model.param_names, model.start_params, strict=True)) | {
        "smoothing_level": alpha,
        "smoothing_trend": alpha * weights.get("beta", 0),
        "smoothing_seasonal": (1 - alpha) * weights.get("gamma", 0),
        "damping_trend": weights.get("phi"),
    }
    theirs = model.smooth([parameters[name] for name in model.param_names]).get_prediction(48, 57).var_pred_mean
    ours = np.diag(fit.predict(10).covariance)
    assert ours / ours[0] == pytest.approx(theirs / theirs[0])


def test_brown_is_the_textbook_double_smoothing():
    fit = Smoother("brown").fit(prepare(chilefire.load().series("fires")))
    a, expected = fit.weights["alpha"], []
    once, twice = fit.level - (1 - a) / a * fit.slope, fit.level - 2 * (1 - a) / a * fit.slope
    for value in fit.series.z:
        expected.append(2 * once - twice + a / (1 - a) * (once - twice))
        once = a * value + (1 - a) * once
        twice = a * once + (1 - a) * twice
    assert fit.fitted == pytest.approx(expected)


@pytest.mark.parametrize("kind", KINDS)
def test_the_range_holds_on_the_smoothers_own_kind_of_series(kind):
    rng, inside = np.random.default_rng(0), []
    for _ in range(60):
        values = 100 * np.exp(rng.normal(0, 0.1, 41))
        fit = Smoother(kind).fit(prepare(values[:-1]))
        lower, _, upper = fit.transform.inverse(fit.predict(1).quantiles(BOUNDS))[0]
        inside.append(lower < values[-1] < upper)
    assert 0.78 <= np.mean(inside) <= 0.98


@pytest.mark.parametrize(
    ("kind", "values", "ahead"),
    [
        ("holt", np.arange(10, 90, 10), [90, 100]),
        ("brown", np.arange(10, 90, 10), [90, 100]),
        ("exponential-trend", 2.0 ** np.arange(8), [256, 512]),
        ("holt-winters", np.tile([5, 9, 7, 3], 3) + np.arange(12), [17, 22]),
        ("holt-winters-mult", np.tile([1, 3, 2, 4], 3) * np.arange(10, 22), [22, 69]),
        *((kind, [40] * 12, [40, 40]) for kind in KINDS),
    ],
)
def test_an_exact_pattern_is_continued(kind, values, ahead):
    fit = Smoother(kind).fit(prepare(values, transform="none"))
    assert fit.predict(2).quantiles(BOUNDS) == pytest.approx(np.outer(ahead, [1, 1, 1]), rel=1e-3)


def test_a_gap_is_skipped_and_time_goes_on():
    line = np.arange(10.0, 130, 10)
    line[[4, 5, 9]] = np.nan
    assert Smoother("holt").fit(prepare(line, transform="none")).predict(1).mean == pytest.approx([130], rel=1e-4)


def test_holt_winters_finds_the_summer_in_months():
    series = prepare(chilefire.load().monthly("fires"))
    for kind in ("holt-winters", "holt-winters-mult"):
        medians = pd.Series(Smoother(kind).fit(series).predict(12).quantiles(BOUNDS)[:, 1], series.history.future(12))
        assert medians.idxmax().month in (1, 2)
        assert medians.idxmin().month in (6, 7, 8)


@pytest.mark.parametrize(
    ("model", "values", "cause"),
    [
        (Smoother("damped"), [3, 5, 4, 8, 6], "needs 6 values, and the series has 5"),
        (Smoother("holt-winters", 12), range(1, 21), "needs 24 values"),
        (Smoother("holt-winters", 1), range(1, 21), "period of 2 or more"),
        (Smoother("holt-winters", 2), [*[4, np.nan] * 9, 5], "no value"),
    ],
)
def test_what_cannot_be_fitted_says_why(model, values, cause):
    with pytest.raises(ChilefireError, match=cause):
        model.fit(prepare(list(values)))


def test_a_falling_trend_does_not_collapse_the_multiplicative_range():
    made = chilefire.forecast([9, 8, 11, 7, 10, 900, 6, 12, 8, 1], 3, "holt-winters-mult")
    assert (made.interval().upper > 1).all()
