"""The size of single fires: scikit-learn estimators, and `compare`, `fit` and `load` for tables of fires."""

from importlib import import_module
from typing import Any

# Imported on first use, so that predicting from a saved model does not load every estimator.
_HOMES = {
    "AnalogueRegressor": "analogues",
    "ConstantRegressor": "distribution",
    "ForestRegressor": "rivals",
    "GPRegressor": "gp",
    "GSGPRegressor": "gsgp",
    "IsotonicRegressor": "rivals",
    "LinearRegressor": "rivals",
    "NetworkRegressor": "rivals",
    "RBFNetworkRegressor": "rivals",
    "SVMRegressor": "svm",
    "AreaModel": "fitted",
    "Comparison": "comparison",
    "Prediction": "prediction",
    "compare": "comparison",
    "fit": "fitting",
    "load": "saved",
    "save": "saved",
    "montesinho": "download",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'chilefire.area' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
