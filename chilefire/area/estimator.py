"""What every estimator here shares: scikit-learn's conventions around a rule."""

from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from chilefire.area.rule import Rule, settled
from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError


class RuleRegressor(RegressorMixin, BaseEstimator, ABC):
    """Predictions are finite: where the arithmetic overflows, they are the training median. If no training target
    is negative, no prediction is."""

    rule_: Any

    @abstractmethod
    def _learn(self, X: Floats, y: Floats) -> Rule: ...

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True, **self._array_checks())
        y = np.array(y, dtype=float)
        self.rule_ = self._learn(X, y)
        self.median_ = float(np.median(y))
        self.floor_ = 0.0 if y.min() >= 0 else -np.inf
        return self

    def predict(self, X: Any) -> Floats:
        rows = self._rows(X)
        return settled(self.rule_.predict(rows), self.median_, self.floor_)

    def _rows(self, X: Any) -> Floats:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, reset=False, **self._array_checks()))

    def _array_checks(self) -> dict[str, Any]:
        return {"dtype": np.float64, "ensure_all_finite": "allow-nan" if get_tags(self).input_tags.allow_nan else True}

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _require(self, **ranges: tuple[float, float]) -> None:
        for name, (low, high) in ranges.items():
            require(name, getattr(self, name), low, high)


def require(name: str, value: Any, low: float, high: float) -> None:
    """Refuse a setting outside its range. Whole-number bounds ask for a whole number."""
    whole = isinstance(low, int)
    if not isinstance(value, Integral if whole else Real) or not low <= value <= high:  # type: ignore[operator]
        if whole:
            raise ChilefireError("area.bad_count", name=name, given=value, low=low, high=high)
        raise ChilefireError("area.bad_setting", name=name, given=value, low=low, high=high)
