"""Every model, by the name that `--model` takes. Adding a model takes its file and one line here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from chilefire.core.errors import ChilefireError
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
