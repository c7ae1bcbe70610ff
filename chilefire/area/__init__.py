"""The size of single fires: scikit-learn estimators, and `compare`, `fit` and `load` for tables of fires."""

from chilefire.core.exports import on_first_use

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
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
