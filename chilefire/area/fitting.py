"""Fitting a named model to a table of fires."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from chilefire.area.distribution import Unconditional
from chilefire.area.estimator import RuleRegressor
from chilefire.area.features import Feature, input_matrix
from chilefire.area.fires import Fires, read_fires
from chilefire.area.fitted import AreaModel
from chilefire.area.models import MODELS, model_named
from chilefire.area.roles import role_of
from chilefire.core.errors import ChilefireError


def fit(
    data: Any = None,
    model: str = "auto",
    *,
    target: str | None = None,
    features: str | Sequence[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    sheet: str | None = None,
    decimal: str | None = None,
) -> AreaModel:
    """Fit a model of `target` to a file or a DataFrame with a row for each fire or, with neither, to Montesinho's.

    `features` default to the columns whose names show that they are known when a fire starts. `settings` are
    parameters of the model's estimator, such as `{"generations": 200}`.
    """
    name, settings = model_named(model), settings or {}
    check_settings([name], settings)
    fires = read_fires(data, target, features, sheet=sheet, decimal=decimal)
    fitted = fit_model(name, fires, settings, seed)[0]
    error = float(np.abs(fitted.sizes_of(fitted.inputs(fires.columns)) - fires.sizes).mean())
    return replace(fitted, in_sample_error=error, notes=fires.notes)


def check_settings(names: Sequence[str], settings: Mapping[str, Any]) -> None:
    known = sorted({setting for name in names for setting in MODELS[name].build().get_params()} - {"random_state"})
    for setting in settings:
        if setting not in known:
            raise ChilefireError("area.unknown_setting", given=setting, models=list(names), choices=known or None)


def fit_model(
    name: str, fires: Fires, settings: Mapping[str, Any], seed: int, *, capped: bool = True
) -> tuple[AreaModel, RuleRegressor]:
    """The model, whose in-sample error is not yet filled in, and the estimator behind it."""
    features = tuple(Feature.of(column, fires.kinds[column], fires.columns[column]) for column in _columns(name, fires))
    estimator = MODELS[name].build()
    own = estimator.get_params()
    estimator.set_params(**{key: value for key, value in {**settings, "random_state": seed}.items() if key in own})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the result says so instead
        estimator.fit(input_matrix(features, fires.columns, fill=True), fires.sizes)
    return AreaModel(
        name=name,
        target=fires.target,
        features=features,
        rule=estimator.rule_,
        usual=Unconditional.of(fires.sizes),
        ceiling=float(fires.sizes.max()) if capped else np.inf,
        rows_used=min(len(fires), getattr(estimator, "max_rows", len(fires))),
        converged=bool(getattr(estimator, "converged_", True)),
        cap_share=getattr(estimator, "cap_share_", 0.0),
    ), estimator


def _columns(name: str, fires: Fires) -> list[str]:
    """The inputs of the model's paper if the table has them all and the user chose none, and otherwise every one."""
    roles = MODELS[name].roles
    own = [column for column in fires.columns if role_of(column) in roles]
    return own if own and not fires.chosen and set(map(role_of, own)) == set(roles) else list(fires.columns)
