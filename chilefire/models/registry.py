"""Every model, by the name that `--model` takes. Adding a model takes its file and one line here."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from chilefire.core.errors import ChilefireError

if TYPE_CHECKING:  # the command line's help reads this file, and loads no numerical library
    from chilefire.models.base import Model

# name: (module, class, fixed arguments). Modules load on first use, since some pull in numba or pmdarima.
MODELS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "auto": ("auto", "Auto", {}),
    "climatology": ("baselines", "Climatology", {}),
    "naive": ("baselines", "Naive", {}),
    "pipeline": ("pipeline", "Pipeline", {}),
    "paper": ("paper", "Paper", {}),
    "arima": ("arima.best", "BestArima", {}),
    "stepwise": ("arima.stepwise", "Stepwise", {}),
    "ses": ("smoothing.model", "Smoother", {"kind": "ses"}),
    "holt": ("smoothing.model", "Smoother", {"kind": "holt"}),
    "damped": ("smoothing.model", "Smoother", {"kind": "damped"}),
    "brown": ("smoothing.model", "Smoother", {"kind": "brown"}),
    "exponential-trend": ("smoothing.model", "Smoother", {"kind": "exponential-trend"}),
    "holt-winters": ("smoothing.model", "Smoother", {"kind": "holt-winters"}),
    "holt-winters-mult": ("smoothing.model", "Smoother", {"kind": "holt-winters-mult"}),
}
CHOICES = (*MODELS, "arima(2,1,2)", "sarima(1,1,0)(2,0,1)[4]")
SETTINGS = ("p", "d", "q", "P", "D", "Q", "period", "criterion", "constant", "regressors")


def model_named(name: str, **settings: Any) -> "Model":
    """The spec for a name such as "holt" or "sarima(1,1,0)(2,0,1)[4]", with those of the settings that it takes."""
    for setting in settings.keys() - SETTINGS:
        raise ChilefireError("core.bad_choice", what="setting", given=setting, choices=SETTINGS)
    spec, open_to_change = _plain_model(canonical_name(name))
    return replace(spec, **{key: value for key, value in settings.items() if key in open_to_change})


def refuse_unused(names: Sequence[str], settings: Iterable[str]) -> None:
    """A setting that none of these models takes is a mistake, which silence would hide."""
    for setting in settings:
        if not any(setting in _plain_model(canonical_name(name))[1] for name in names):
            raise ChilefireError("core.unused_setting", setting=setting, models=list(names))


def _plain_model(name: str) -> tuple[Any, set[str]]:
    """The spec, and the settings that it takes."""
    if name in MODELS:
        module, kind, fixed = MODELS[name]
        spec = getattr(import_module(f"chilefire.models.{module}"), kind)(**fixed)
        return spec, {field.name for field in fields(spec)}
    if name.startswith(("arima(", "sarima(")):
        from chilefire.models.arima.model import Arima

        return Arima.parse(name), {"constant", "regressors"}  # the name fixes the orders
    raise ChilefireError("core.bad_choice", what="model", given=name, choices=CHOICES)


def canonical_name(name: str) -> str:
    return "".join(str(name).lower().split())
