import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.arima.model import ARIMA

import chilefire
from chilefire.core.errors import ChilefireError
from chilefire.models.arima.best import BestArima
from chilefire.models.arima.model import Arima
from chilefire.models.arima.stepwise import Stepwise
from chilefire.models.registry import model_named
from chilefire.prepare.steps import prepare


@pytest.fixture(scope="module")
def driven():
    """80 seasons whose log is 0.5 x1 - 0.2 x2 plus AR(1) errors, with the regressors for four more."""
    rng = np.random.default_rng(4)
    x, errors = rng.normal(size=(84, 2)), np.zeros(80)
    for t in range(1, 80):
        errors[t] = 0.6 * errors[t - 1] + rng.normal(0, 0.2)
    return np.exp(5 + x[:80] @ [0.5, -0.2] + errors), x


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("arima(2,1,2)", Arima(2, 1, 2)),
        (" ARIMA ( 0, 1, 1 ) ", Arima(0, 1, 1)),
        ("sarima(1,1,0)(2,0,1)[4]", Arima(1, 1, 0, 2, 0, 1, 4)),
        ("SARIMA(1,1,0)(2,0,1)4", Arima(1, 1, 0, 2, 0, 1, 4)),
        ("arima(0,1,1)(0,1,1)", Arima(0, 1, 1, 0, 1, 1)),
    ],
)
def test_names_are_parsed(name, spec):
    assert Arima.parse(name) == spec


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("arima(2,1)", "not a model's name"),
        ("arima(1.5,1,1)", "not a model's name"),
        ("arima(-1,1,1)", "p is -1.*0 to 8"),
        ("arima(1,3,1)", "d is 3.*0 to 2"),
        ("sarima(1,1,1)(1,0,1)[0]", "period is 0"),
        ("sarima(1,1,1)(1,0,1)[365]", "period is 365.*2 to 24"),
        ("sarima(1,1,1)(1,0,1)[1]", "period of 2 or more"),
        ("sarima(8,1,8)(3,0,3)[12]", "1,296 models.*600"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(ChilefireError, match=cause):
        Arima.parse(name)


def test_a_random_walk_with_drift_by_hand(y):
    fit = Arima(0, 1, 0, constant=True).fit(prepare(y, transform="none"))
    changes, ahead = np.diff(y), fit.predict(3)
    assert ahead.mean == pytest.approx(79 + changes.mean() * np.arange(1, 4))
    assert np.diag(ahead.covariance) == pytest.approx(changes.var() * np.arange(1, 4))


def test_start_up_values_are_not_scored(y):
    near, far = (Arima(0, 1, 1).fit(prepare(y + shift, transform="none")) for shift in (0, 5000))
    assert np.isnan(far.fitted).tolist() == [True] + [False] * 11
    assert far.errors.rmse == pytest.approx(near.errors.rmse)
    seasonal = Arima(0, 1, 0, 0, 1, 0).fit(prepare(y))
    assert np.isnan(seasonal.residuals).tolist() == [True] * 5 + [False] * 7


def test_an_order_that_fails_the_root_check_says_so():
    noise = np.random.default_rng(1).normal(100, 5, 40)
    fit = Arima(0, 2, 1).fit(prepare(noise, transform="none"))
    assert fit.ma == pytest.approx([-1], abs=0.005)
    assert "fails the root check" in str(fit.notes[0])


def test_an_exact_line_is_continued():
    fit = Arima(1, 1, 1, constant=True).fit(prepare(np.arange(10, 90, 10), transform="none"))
    assert fit.predict(2).quantiles(np.array([0.05, 0.95])) == pytest.approx(np.array([[90, 90], [100, 100]]))
    assert np.isnan(fit.aic)
    assert "exactly" in str(fit.notes[0])


@pytest.mark.parametrize("model", ["arima(1,0,0)", "arima(0,1,1)", "arima", "stepwise"])
@pytest.mark.parametrize("value", [40, 0])
def test_a_constant_series_is_continued(model, value):
    if model == "stepwise":
        pytest.importorskip("pmdarima")
    fit = model_named(model).fit(prepare([value] * 12))
    bounds = fit.transform.inverse(fit.predict(3).quantiles(np.array([0.05, 0.95])))
    assert bounds == pytest.approx(np.full((3, 2), value), abs=1e-9)


def test_too_short_says_what_is_needed():
    with pytest.raises(ChilefireError, match=r"arima\(2,1,2\) cannot be fitted: it needs 8 values.* has 5"):
        Arima(2, 1, 2).fit(prepare([3, 5, 4, 8, 6]))


def test_seasonal_differencing_needs_every_phase():
    values = np.random.default_rng(0).uniform(1, 2, 24)
    values[2::4] = np.nan
    with pytest.raises(ChilefireError, match="each of the cycle's 4 steps"):
        Arima(0, 0, 0, 0, 1, 0).fit(prepare(values))


def test_a_fit_predicts_the_same_after_pickling(y):
    fit = Arima(1, 1, 1).fit(prepare(y))
    assert (pickle.loads(pickle.dumps(fit)).predict(4).covariance == fit.predict(4).covariance).all()


@pytest.mark.parametrize("gaps", [[], [7, 30, 31]])
def test_regression_with_arima_errors_reaches_statsmodels_estimates(driven, gaps):
    y, x = driven[0].copy(), driven[1]
    y[gaps] = np.nan
    fit = Arima(1, 0, 0, regressors=x).fit(prepare(y))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = ARIMA(np.log(y), exog=x[:80], order=(1, 0, 0)).fit()
    assert fit.loglik == pytest.approx(theirs.llf, abs=1e-3)
    assert fit.aicc == pytest.approx(theirs.aicc, abs=0.05)
    assert [*fit.coefficients, *fit.ar, fit.variance] == pytest.approx(theirs.params, abs=1e-3)
    assert fit.predict(4).mean == pytest.approx(theirs.forecast(4, exog=x[80:]), abs=1e-3)


def test_the_grid_finds_the_regression_whatever_the_regressors_unit(driven):
    y, x = driven
    fit, rescaled = (BestArima(regressors=table).fit(prepare(y)) for table in (x, x * [1e6, 1e-6]))
    assert fit.coefficients[-2:] == pytest.approx([0.5, -0.2], abs=0.05)
    assert rescaled.name == fit.name
    assert rescaled.predict(4).mean == pytest.approx(fit.predict(4).mean)


def test_future_regressors_do_not_reach_the_fit(driven):
    y, x = driven
    other = np.concatenate([x[:80], 1000 + x[80:]])
    assert BestArima(regressors=x).fit(prepare(y)).loglik == BestArima(regressors=other).fit(prepare(y)).loglik


def test_regressors_are_checked(driven):
    y, x = driven
    series, holed = prepare(y), x.copy()
    with pytest.raises(ChilefireError, match="cover 4 steps ahead, and the horizon is 5"):
        Arima(1, regressors=x).fit(series).predict(5)
    with pytest.raises(ChilefireError, match=r"79 rows.*80 steps"):
        BestArima(regressors=x[:79]).fit(series)
    with pytest.raises(ChilefireError, match="constant or repeats"):
        BestArima(regressors=x[:, [0, 0]]).fit(series)
    with pytest.raises(ChilefireError, match="constant or repeats"):
        Arima(0, 1, 1, regressors=np.ones(84)).fit(series)
    holed[81, 0] = np.nan
    with pytest.raises(ChilefireError, match="cover 1 step ahead"):
        Arima(1, regressors=holed).fit(series).predict(2)
    holed[9, 1] = np.nan
    with pytest.raises(ChilefireError, match="Row 10"):
        Arima(1, regressors=holed).fit(series)


def test_months_take_period_12_across_a_long_gap():
    months = chilefire.load().monthly("fires")
    months.iloc[-72:-24] = np.nan
    series = prepare(months)
    fit = BestArima(p=[0, 1], q=[0, 1]).fit(series)
    assert (fit.order.period, fit.order.D) == (12, 1)
    peak = pd.Series(fit.predict(12).mean, series.history.future(12)).idxmax()
    assert peak.month in (1, 2)


def test_stepwise_takes_the_order_that_pmdarima_picks(driven):
    pmdarima = pytest.importorskip("pmdarima")

    y, x = driven
    errors = np.log(y) - x[:80] @ [0.5, -0.2]
    fit = Stepwise(d=0, period=1).fit(prepare(np.exp(errors)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = pmdarima.auto_arima(errors, d=0, max_p=2, max_q=3, seasonal=False, information_criterion="aicc")
    assert fit.order[:3] == theirs.order
    assert fit.loglik == pytest.approx(theirs.arima_res_.llf, abs=0.01)


def test_stepwise_says_when_pmdarima_is_missing(monkeypatch):
    monkeypatch.setattr("chilefire.models.arima.stepwise.find_spec", lambda name: None)
    with pytest.raises(ChilefireError, match="--model arima"):
        Stepwise()


def test_stepwise_refuses_a_criterion_that_pmdarima_lacks():
    pytest.importorskip("pmdarima")
    with pytest.raises(ChilefireError, match="cannot rank by mae"):
        Stepwise(criterion="mae")
