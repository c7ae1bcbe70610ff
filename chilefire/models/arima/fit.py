"""A fitted ARIMA model."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.models.arima.likelihood import Likelihood, Orders
from chilefire.models.arima.optima import LEAST_ROOT, least_roots
from chilefire.models.arima.order import Order
from chilefire.models.arima.standardised import Standardised
from chilefire.models.base import Fit
from chilefire.models.predictive import Gaussian
from chilefire.prepare.prepared import Prepared


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class ArimaFit(Fit):
    """(1 - ar B)(1 - seasonal_ar B^s)(1 - B)^d (1 - B^s)^D (z - regression) = (1 + ma B)(1 + seasonal_ma B^s) e

    Attributes:
        coefficients: The constant, if there is one, which is the mean of the differenced series; then the regressors'.
        variance: Of the shocks e, by maximum likelihood.
        loglik: The exact log-likelihood of the transformed, differenced series. NaN if the fit has no error at all.
        residuals: One-step errors on the transformed scale, each scaled to the shocks' variance. NaN at start-up.
        min_root: The least modulus of an AR or MA root.
    """

    order: Order
    data: Standardised
    ar: Floats
    seasonal_ar: Floats
    ma: Floats
    seasonal_ma: Floats
    coefficients: Floats
    variance: float
    loglik: float
    aic: float
    aicc: float
    bic: float
    residuals: Floats
    min_root: float

    def __repr__(self) -> str:
        return f"<{self.name}: loglik {self.loglik:.2f}, AICc {self.aicc:.2f}, least root {self.min_root:.3f}>"

    def polynomials(self) -> tuple[Floats, Floats]:
        """The AR and the MA polynomial, each multiplied out with its seasonal factor, from the power 0 up."""

        def product(plain: Floats, seasonal: Floats) -> Floats:
            spread = np.kron(seasonal, np.eye(self.order.period)[-1])
            return np.convolve(np.r_[1, plain], np.r_[1, spread])

        return product(-self.ar, -self.seasonal_ar), product(self.ma, self.seasonal_ma)

    def inverse_roots(self) -> tuple[np.ndarray, np.ndarray]:
        """Of the AR and the MA polynomial. A stationary, invertible model has them all inside the unit circle."""
        ar, ma = self.polynomials()
        return np.roots(ar), np.roots(ma)

    def to_statsmodels(self) -> Any:
        """statsmodels' results for the transformed series at these parameters, for its summary and its tests.

        The constant is the first column of `exog`. For its forecasts, `data.columns(steps)` gives the later rows.
        Its `llf` adds a constant for each start-up step: `llf_obs[data.scored]` sums to `loglik`.
        """
        from statsmodels.tsa.statespace.sarimax import SARIMAX

        p, d, q, P, D, Q, period = self.order
        lags = [self.ar, self.ma, self.seasonal_ar, self.seasonal_ma]
        if (P and p >= period) or (Q and q >= period):  # statsmodels refuses factors that share a lag
            ar, ma = self.polynomials()
            p, q, P, Q, lags = len(ar) - 1, len(ma) - 1, 0, 0, [-ar[1:], ma[1:]]
        model = SARIMAX(
            self.data.z,
            exog=self.data.columns(len(self.data.z)) if len(self.coefficients) else None,
            order=(p, d, q),
            seasonal_order=(P, D, Q, period if P or D or Q else 0),
            use_exact_diffuse=True,
            tolerance=0,  # its test for a steady state depends on the unit
        )
        return model.smooth(np.concatenate([self.coefficients, *lags, [self.variance]]))


def information_criteria(loglik: Any, parameters: Any, count: int) -> dict[str, Any]:
    """
    >>> information_criteria(-10.0, parameters=2, count=7)["aicc"]
    27.0
    """
    aic = -2 * loglik + 2 * parameters
    return {
        "aic": aic,
        "aicc": aic + 2 * parameters * (parameters + 1) / (count - parameters - 1),
        "bic": -2 * loglik + parameters * np.log(count),
    }


def root_fault(ar_root: float, ma_root: float) -> Message | None:
    root = min(ar_root, ma_root)
    part = "AR" if ar_root < ma_root else "MA"
    return None if root > LEAST_ROOT else Message("arima.root", part=part, root=root, least=LEAST_ROOT)


def fit_at(series: Prepared, order: Order, likelihood: Likelihood, point: Floats) -> ArimaFit:
    data, filtered, factors = likelihood.data, likelihood.filtered(point[None]), likelihood.factors(point[None])
    ar, seasonal_ar, ma, seasonal_ma = (factor[0, :size] for factor, size in zip(factors, order.lags, strict=True))
    loglik, variance = float(filtered.loglik[0]), float(filtered.variance[0])
    roots = least_roots(factors, data.period)[:, 0]
    fault = root_fault(*roots)
    notes = [Message("arima.near_circle", title=series.history.title, model=order.name, fault=fault)] if fault else []
    if not data.scale:
        notes.append(Message("arima.exact_note", title=series.history.title, model=order.name))
    return ArimaFit(
        name=order.name,
        series=series,
        transform=series.transform,
        fitted=filtered.fitted[0],
        predict=partial(_predict, data, tuple(likelihood.widths.tolist()), point, variance),
        notes=tuple(notes),
        order=order,
        data=data,
        ar=-ar,
        seasonal_ar=-seasonal_ar,
        ma=ma,
        seasonal_ma=seasonal_ma,
        coefficients=data.coefficients(point[likelihood.lags :]),
        variance=variance,
        loglik=loglik,
        **information_criteria(loglik, order.parameters(data), data.count),
        residuals=filtered.residuals[0],
        min_root=float(roots.min()),
    )


def _predict(data: Standardised, largest: Orders, point: Floats, variance: float, horizon: int) -> Gaussian:
    columns = data.columns(len(data.z) + horizon)[len(data.z) :]
    likelihood = Likelihood(data, largest)
    errors = likelihood.ahead(point, horizon)
    regression = columns @ data.coefficients(point[likelihood.lags :])
    return Gaussian(data.level + regression + data.unit * errors.mean, variance * errors.covariance)
