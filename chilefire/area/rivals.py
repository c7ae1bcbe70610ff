"""The methods that Castelli, Vanneschi and Popovič compare with, from scikit-learn's parts.

The paper used Weka's, tuned to settings that it does not give. The settings here are ordinary ones.
"""

import warnings
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from scipy.special import expit
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neural_network import MLPRegressor

from chilefire.area.estimator import RuleRegressor
from chilefire.area.forest import Forest, Trees
from chilefire.area.rule import Rule, Scale
from chilefire.area.svm import KernelSum, gaussian_kernels
from chilefire.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Line(Rule):
    scale: Scale
    weights: Annotated[Floats, "inputs"]
    intercept: float

    def predict(self, X: Floats) -> Floats:
        return self.scale(X) @ self.weights + self.intercept


class LinearRegressor(RuleRegressor):
    """Ordinary least squares."""

    def _learn(self, X: Floats, y: Floats) -> Rule:
        scale = Scale.of(X)
        line = LinearRegression().fit(scale(X), y)
        return Line(scale, line.coef_, float(line.intercept_))


class RBFNetworkRegressor(RuleRegressor):
    """Ridge regression on Gaussian units, centred by k-means on the standardised inputs."""

    def __init__(self, units: int = 30, *, random_state: Any = None) -> None:
        self.units = units
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        self._require(units=(1, 1000))
        scale = Scale.of(X)
        X, gamma = scale(X), 0.5 / X.shape[1]
        centres = KMeans(min(self.units, len(np.unique(X, axis=0))), random_state=self._seed()).fit(X).cluster_centers_
        ridge = Ridge(alpha=0.1).fit(gaussian_kernels(X, centres, gamma), y)
        return KernelSum(scale, centres, ridge.coef_, float(ridge.intercept_), gamma)


@dataclass(frozen=True, eq=False)
class Curve(Rule):
    """Straight lines between knots in one column, and level beyond them."""

    scale: Scale
    column: int
    knots: Annotated[Floats, "knots"]
    values: Annotated[Floats, "knots"]

    def predict(self, X: Floats) -> Floats:
        return np.interp(self.scale(X)[:, self.column], self.knots, self.values)

    def is_sound(self, inputs: int) -> bool:
        return 0 <= self.column < inputs


class IsotonicRegressor(RuleRegressor):
    """The rising or falling curve of a single input that has the least squared error."""

    def _learn(self, X: Floats, y: Floats) -> Rule:
        scale = Scale.of(X)

        def fitted(column: int, values: Floats, rising: bool) -> tuple[float, Curve]:
            fit = IsotonicRegression(increasing=rising).fit(values, y)
            error = np.mean((np.interp(values, fit.X_thresholds_, fit.y_thresholds_) - y) ** 2)
            return float(error), Curve(scale, column, fit.X_thresholds_, fit.y_thresholds_)

        fits = (fitted(at, values, rising) for at, values in enumerate(scale(X).T) for rising in (True, False))
        return min(fits, key=lambda fit: fit[0])[1]


@dataclass(frozen=True, eq=False)
class Network(Rule):
    """One hidden layer of sigmoid units."""

    scale: Scale
    hidden_weights: Annotated[Floats, "inputs units"]
    hidden_intercepts: Annotated[Floats, "units"]
    weights: Annotated[Floats, "units"]
    intercept: float

    def predict(self, X: Floats) -> Floats:
        hidden = expit(self.scale(X) @ self.hidden_weights + self.hidden_intercepts)
        return np.asarray(hidden @ self.weights + self.intercept)


class NetworkRegressor(RuleRegressor):
    """A feed-forward network, trained by back-propagation on standardised inputs and target for at most `epochs`."""

    def __init__(self, units: int = 6, epochs: int = 200, *, random_state: Any = None) -> None:
        self.units = units
        self.epochs = epochs
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        self._require(units=(1, 1000), epochs=(1, 100_000))
        scale, target = Scale.of(X), Scale.of(y[:, None])
        network = MLPRegressor(
            hidden_layer_sizes=(self.units,),
            activation="logistic",
            learning_rate_init=0.02,
            max_iter=self.epochs,
            random_state=self._seed(),
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the count of epochs is the stopping rule
            warnings.filterwarnings("error", "Training interrupted")  # scikit-learn would swallow Ctrl-C
            try:
                network.fit(scale(X), target(y[:, None])[:, 0])
            except UserWarning:
                raise KeyboardInterrupt from None
        (hidden, last), (hidden_intercepts, intercept) = network.coefs_, network.intercepts_
        level = float((intercept * target.spread + target.centre)[0])
        return Network(scale, hidden, hidden_intercepts, last[:, 0] * target.spread, level)


class ForestRegressor(RuleRegressor):
    """A random forest that tries a third of the inputs at each split, with at least five rows in a leaf."""

    def __init__(self, trees: int = 100, *, random_state: Any = None) -> None:
        self.trees = trees
        self.random_state = random_state

    def _learn(self, X: Floats, y: Floats) -> Rule:
        self._require(trees=(1, 10_000))
        scale = Scale.of(X)
        forest = RandomForestRegressor(self.trees, max_features=1 / 3, min_samples_leaf=5, random_state=self._seed())
        forest.fit(scale(X), y)
        return Forest(scale, Trees.of(forest), np.concatenate([tree.tree_.value.ravel() for tree in forest]))
