"""The kernel against statsmodels, at the same parameters."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.tsa.arima_process import arma_acovf
from statsmodels.tsa.statespace.sarimax import SARIMAX

from chilefire.models.arima.fit import fit_at
from chilefire.models.arima.likelihood import Likelihood
from chilefire.models.arima.optima import clear_of_circle
from chilefire.models.arima.order import Order
from chilefire.models.arima.standardised import Standardised
from chilefire.prepare.steps import prepare

HORIZON = 7
orders = st.builds(Order, *(st.integers(0, most) for most in (3, 2, 3, 2, 1, 2)), period=st.sampled_from([2, 4, 5, 12]))
seeds = st.integers(0, 10_000)


def random_fit(order, seed, *, constant=False, gaps=False, regressors=0):
    rng = np.random.default_rng(seed)
    length = int(rng.integers(50, 80))
    y = np.exp(np.cumsum(rng.normal(0, 0.2, length)) + rng.normal(5, 0.4, length))
    if gaps:
        y[rng.integers(1, length - 1, 4)] = np.nan
        y[[1, 2, length - 2]] = np.nan
    table = rng.normal(size=(length + HORIZON, regressors)) if regressors else None
    series = prepare(y)
    likelihood = Likelihood(Standardised(series.z, order.d, order.D, order.period, constant, table), order.lags)
    point = rng.uniform(-0.9, 0.9, likelihood.width)
    return fit_at(series, order, likelihood, point), likelihood, point


@given(orders, seeds, st.booleans(), st.booleans(), st.integers(0, 2))
def test_likelihood_residuals_and_forecasts_equal_statsmodels(order, seed, constant, gaps, regressors):
    fit, _, _ = random_fit(order, seed, constant=constant, gaps=gaps, regressors=regressors)
    theirs, scored, length = fit.to_statsmodels(), fit.data.scored, len(fit.fitted)

    assert fit.loglik == pytest.approx(theirs.llf_obs[scored].sum(), abs=1e-5)
    assert np.isnan(fit.fitted[~scored]).all()
    assert fit.fitted[scored] == pytest.approx(theirs.fittedvalues[scored], abs=1e-5)
    standard = theirs.standardized_forecasts_error[0, scored]
    assert fit.residuals[scored] == pytest.approx(standard * np.sqrt(fit.variance), abs=1e-5)

    exog = fit.data.columns(length + HORIZON)[length:] if constant or regressors else None
    expected, ahead = theirs.get_forecast(HORIZON, exog=exog), fit.predict(HORIZON)
    assert ahead.mean == pytest.approx(expected.predicted_mean, abs=1e-5)
    assert np.diag(ahead.covariance) == pytest.approx(expected.var_pred_mean, rel=1e-6)


@given(orders, seeds, st.booleans(), st.integers(0, 2))
def test_the_fast_recursions_give_the_kalman_filters_likelihood(order, seed, constant, regressors):
    _, likelihood, _ = random_fit(order, seed, constant=constant, regressors=regressors)
    rng = np.random.default_rng(seed)
    points = rng.uniform(-1, 1, (150, likelihood.width)) * (rng.random((150, likelihood.width)) < 0.7)
    values = np.empty(150)
    likelihood.objective(points, 150, values)
    data = likelihood.data
    loglik = -data.count * (values + np.log(2 * np.pi * np.e * data.scale**2) / 2)
    assert loglik == pytest.approx(likelihood.filtered(points).loglik, abs=1e-5)


def test_the_likelihood_is_that_of_the_differenced_series_and_the_constant_its_mean():
    fit, _, _ = random_fit(Order(2, 1, 1, 1, 1, 1, 4), 3, constant=True)
    changes = np.diff(fit.series.z)
    model = SARIMAX(changes[4:] - changes[:-4] - fit.coefficients[0], order=(2, 0, 1), seasonal_order=(1, 0, 1, 4))
    parameters = np.concatenate([fit.ar, fit.ma, fit.seasonal_ar, fit.seasonal_ma, [fit.variance]])
    assert fit.loglik == pytest.approx(model.loglike(parameters), abs=1e-5)


def test_steps_ahead_covary_as_in_a_dense_gaussian():
    fit, _, _ = random_fit(Order(1, 1, 2, 0, 0, 1, 4), 1)
    past = len(fit.fitted) - 1
    lags = np.arange(past + HORIZON)
    whole = arma_acovf(*fit.polynomials(), len(lags), sigma2=fit.variance)[np.abs(np.subtract.outer(lags, lags))]
    cross = whole[past:, :past]
    of_changes = whole[past:, past:] - cross @ np.linalg.solve(whole[:past, :past], cross.T)
    assert fit.predict(HORIZON).covariance == pytest.approx(of_changes.cumsum(axis=0).cumsum(axis=1), rel=1e-6)


@given(orders, seeds)
def test_the_root_check_agrees_with_the_roots(order, seed):
    fit, likelihood, point = random_fit(order, seed)
    fit = fit_at(fit.series, order, likelihood, 1.5 * point)
    least = min([np.inf, *(1 / np.abs(np.concatenate(fit.inverse_roots())))])
    assert fit.min_root == pytest.approx(least, rel=1e-6)
    assert clear_of_circle(likelihood, 1.5 * point[None])[0] == (least > 1.01)
