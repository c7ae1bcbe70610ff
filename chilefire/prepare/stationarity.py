"""Tests of whether a series needs differencing, and of what correlation is left. A gap is closed up."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from chilefire.core.arrays import Floats
from chilefire.core.result import Result

SIGNIFICANCE = 0.05
KPSS_TABLE_EDGES = (0.01, 0.10)


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Result):
    """A test's outcome. `test` is kpss_level, kpss_trend, adf or ljung_box; the figures are NaN if it cannot be run."""

    topic = "diagnosis"
    test: str
    statistic: float = np.nan
    p_value: float = np.nan
    lags: int = 0

    @property
    def passes(self) -> bool:
        """Whether the null hypothesis stands at 5%."""
        return not self.p_value < SIGNIFICANCE

    @property
    def p_bound(self) -> str:
        """ "<" or ">" where KPSS's table ends and the true p lies beyond `p_value`, and otherwise "="."""
        edges = dict(zip(KPSS_TABLE_EDGES, "<>", strict=True)) if self.test.startswith("kpss") else {}
        return edges.get(self.p_value, "=")

    def to_frame(self) -> pd.DataFrame:
        names = ["test", "statistic", "lags", "p_bound", "p_value"]
        return pd.DataFrame([{name: getattr(self, name) for name in names} | {"null_rejected": not self.passes}])


def kpss(z: ArrayLike, regression: str = "c", lags: int | None = None) -> Verdict:
    """The test of Kwiatkowski and others (1992). The null: stationary about a level ("c") or a trend ("ct").

    The default lags are the paper's, trunc(4 (n / 100) ** 0.25).
    """
    from statsmodels.tools.sm_exceptions import InterpolationWarning
    from statsmodels.tsa import stattools

    test = "kpss_level" if regression == "c" else "kpss_trend"
    values = _standardised(z, fewest=4)
    if values is None or (regression == "ct" and np.ptp(np.diff(values)) < 1e-9):
        return Verdict(test)
    lags = min(int(4 * (len(values) / 100) ** 0.25) if lags is None else lags, len(values) - 2)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InterpolationWarning)  # `p_bound` says it
        outcome = stattools.kpss(values, regression, lags, result_object=True)
    return Verdict(test, float(outcome.statistic), float(outcome.pvalue), lags)


def choose_d(z: ArrayLike) -> int:
    """0 if the KPSS level test passes at 5%, else 1."""
    return 0 if kpss(z).passes else 1


def adf(z: ArrayLike) -> Verdict:
    """The augmented Dickey-Fuller test, with lags by AIC. The null: a unit root."""
    from statsmodels.tsa.stattools import adfuller

    values = _standardised(z, fewest=8)
    if values is None or np.ptp(np.diff(values)) < 1e-9:
        return Verdict("adf")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # an exactly repeating series makes its regression singular
        most = min(int(12 * (len(values) / 100) ** 0.25), len(values) // 4)
        outcome = adfuller(values, maxlag=most, result_object=True)
    return Verdict("adf", float(outcome.statistic), float(outcome.pvalue), int(outcome.lags))


def ljung_box(z: ArrayLike, fitted_parameters: int = 0) -> Verdict:
    """The Ljung-Box test. The null: no autocorrelation. For residuals, give the number of ARMA parameters."""
    from statsmodels.stats.diagnostic import acorr_ljungbox

    values = _standardised(z, fewest=fitted_parameters + 5)
    if values is None:
        return Verdict("ljung_box")
    lags = max(min(10, len(values) // 5), fitted_parameters + 3)
    outcome = acorr_ljungbox(values, [lags], model_df=fitted_parameters).iloc[0]
    return Verdict("ljung_box", float(outcome.lb_stat), float(outcome.lb_pvalue), lags)


def correlogram(z: ArrayLike, most_lags: int = 16) -> pd.DataFrame:
    """`acf` and `pacf` by lag, with the `bound` inside which 95% of white noise's fall. Gaps keep their places."""
    from statsmodels.tsa.stattools import acf, levinson_durbin

    values = np.asarray(z, dtype=float)
    known = _standardised(values, fewest=4)
    if known is None:
        return pd.DataFrame({"acf": [], "pacf": [], "bound": []}).rename_axis("lag")
    lags = min(most_lags, len(known) // 2)
    whole = acf(values, nlags=lags, missing="conservative")
    partial = levinson_durbin(whole, lags, isacov=True)[2]
    columns = {"acf": whole[1:], "pacf": partial[1:], "bound": 1.96 / np.sqrt(len(known))}
    return pd.DataFrame(columns, pd.RangeIndex(1, lags + 1, name="lag"))


def _standardised(z: ArrayLike, fewest: int) -> Floats | None:
    """The known values with mean 0 and SD 1, or None if they are too few or never vary."""
    values = np.asarray(z, dtype=float)
    values = values[~np.isnan(values)]
    if len(values) < fewest or np.ptp(values) <= 1e-12 * np.abs(values).max():
        return None
    return (values - values.mean()) / values.std()
