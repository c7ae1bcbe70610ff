"""Support vector regression, as the papers set it up."""

import warnings
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR

from chilefire.area.estimator import RuleRegressor
from chilefire.area.rule import Rule, Scale, in_blocks
from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message

MAX_ROWS = 3000
_LARGEST_LOG = 300.0  # its exponential, squared, is still finite


class SVMRegressor(RuleRegressor):
    """An SVM on standardised inputs and, if `log_target`, on `ln(y + 1)`. The defaults are Cortez and Morais's.

    `kernel` is "rbf", `exp(-gamma |a - b|^2)`, or "poly", `(gamma a.b + coef0)^degree`. `epsilon="noise"` is
    `3 sigma sqrt(ln N / N)`, with the noise `sigma` estimated from three nearest neighbours.

    Time is bounded twice: at most `max_rows` rows, drawn at random, are used, and the solver stops after `max_iter`
    steps. If it stops there, `converged_` is false and a `ConvergenceWarning` is given.
    """

    def __init__(
        self,
        kernel: str = "rbf",
        *,
        gamma: float = 2**-3,
        C: float = 3.0,
        epsilon: float | str = "noise",
        degree: int = 3,
        coef0: float = 1.0,
        log_target: bool = True,
        max_iter: int = 50_000,
        max_rows: int = MAX_ROWS,
        random_state: Any = None,
    ) -> None:
        self.kernel = kernel
        self.gamma = gamma
        self.C = C
        self.epsilon = epsilon
        self.degree = degree
        self.coef0 = coef0
        self.log_target = log_target
        self.max_iter = max_iter
        self.max_rows = max_rows
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        if self.kernel not in ("rbf", "poly"):
            raise ChilefireError("core.bad_choice", what="kernel", given=self.kernel, choices=["rbf", "poly"])
        self._require(gamma=(0.0, 1e12), C=(1e-12, 1e12), coef0=(-1e12, 1e12))
        self._require(degree=(1, 20), max_iter=(1, 2**31 - 1), max_rows=(1, 1_000_000))
        if self.epsilon != "noise":
            self._require(epsilon=(0.0, 1e12))
        if len(X) > self.max_rows:
            kept = np.random.default_rng(self._seed()).choice(len(X), self.max_rows, replace=False)
            X, y = X[kept], y[kept]
        scale = Scale.of(X)
        X, y = scale(X), np.sign(y) * np.log1p(np.abs(y)) if self.log_target else y
        self.epsilon_ = _noise_margin(X, y) if self.epsilon == "noise" else self.epsilon
        shared = {name: getattr(self, name) for name in ("kernel", "gamma", "C", "degree", "coef0", "max_iter")}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # its advice, to scale the inputs, does not apply
            svr = SVR(epsilon=self.epsilon_, **shared).fit(X, y)
        self.n_iter_, self.converged_ = max(int(svr.n_iter_), 1), svr.fit_status_ == 0
        if not self.converged_:
            warnings.warn(str(Message("area.svm_stopped", steps=self.max_iter)), ConvergenceWarning, stacklevel=3)
        return KernelSum(
            scale,
            centres=svr.support_vectors_,
            weights=svr.dual_coef_[0],
            intercept=float(svr.intercept_[0]),
            gamma=float(self.gamma),
            degree=int(self.degree) if self.kernel == "poly" else 0,
            coef0=float(self.coef0),
            logged=bool(self.log_target),
        )


def _noise_margin(X: Floats, y: Floats) -> float:
    """A row is one of its own three neighbours, so its residual has 2/3 of the noise's variance."""
    residuals = y - KNeighborsRegressor(min(3, len(y)), algorithm="kd_tree").fit(X, y).predict(X)
    return float(3 * np.sqrt(1.5 * np.mean(residuals**2) * np.log(len(y)) / len(y)))


@dataclass(frozen=True, eq=False)
class KernelSum(Rule):
    """A weighted sum of kernels around `centres`: polynomial, or Gaussian if `degree` is 0."""

    scale: Scale
    centres: Annotated[Floats, "centres? inputs"]
    weights: Annotated[Floats, "centres?"]
    intercept: float
    gamma: float
    degree: int = 0
    coef0: float = 0.0
    logged: bool = False

    def predict(self, X: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            sums = np.concatenate([self._kernels(rows) @ self.weights for rows in in_blocks(self.scale(X))])
            sums += self.intercept
            return np.sign(sums) * np.expm1(np.minimum(np.abs(sums), _LARGEST_LOG)) if self.logged else sums

    def _kernels(self, X: Floats) -> Floats:
        if not self.degree:
            return gaussian_kernels(X, self.centres, self.gamma)
        base = self.gamma * (X @ self.centres.T) + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # many times as fast as `**` on negative numbers
            power *= base
        return power

    def is_sound(self, inputs: int) -> bool:
        return 0 <= self.degree <= 20


def gaussian_kernels(X: Floats, centres: Floats, gamma: float) -> Floats:
    return np.asarray(np.exp(-np.minimum(gamma * cdist(X, centres, "sqeuclidean"), 600)))  # underflow is slow
