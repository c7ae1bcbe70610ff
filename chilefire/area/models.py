"""The models on offer. A new one takes an estimator and a line here, and a new kind of rule a line in `saved`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from chilefire.area import rivals
from chilefire.area.analogues import AnalogueRegressor
from chilefire.area.distribution import ConstantRegressor
from chilefire.area.estimator import RuleRegressor
from chilefire.area.gp import GPRegressor
from chilefire.area.gsgp import GSGPRegressor
from chilefire.area.roles import FIRE_DANGER, WEATHER
from chilefire.area.svm import SVMRegressor
from chilefire.core.errors import ChilefireError

CONSTANT, DEFAULT = "constant", "analogues"


@dataclass(frozen=True)
class Model:
    """`roles` are the inputs that its paper used, if not all. `slow` keeps it out of a large table's default run."""

    build: Callable[[], RuleRegressor]
    roles: tuple[str, ...] = ()
    slow: bool = False


_SVM = partial(SVMRegressor, C=1.0, epsilon=0.1)
MODELS = {
    CONSTANT: Model(ConstantRegressor),
    DEFAULT: Model(AnalogueRegressor),
    "gsgp": Model(GSGPRegressor),
    "gp": Model(GPRegressor, slow=True),
    "svm-cortez": Model(SVMRegressor, WEATHER),
    "svm-rbf": Model(partial(_SVM, gamma=80.0), FIRE_DANGER + WEATHER),
    # On the Montesinho fires its solver needs about 900,000 steps.
    "svm-poly": Model(
        partial(_SVM, "poly", degree=7, gamma=1.0, max_iter=1_500_000, max_rows=600), FIRE_DANGER + WEATHER
    ),
    "linear": Model(rivals.LinearRegressor),
    "rbf-network": Model(rivals.RBFNetworkRegressor),
    "isotonic": Model(rivals.IsotonicRegressor),
    "svm-2": Model(partial(_SVM, "poly", degree=2, gamma=0.1, log_target=False)),
    "network": Model(rivals.NetworkRegressor),
    "forest": Model(rivals.ForestRegressor, slow=True),
}
RIVALS = ("linear", "rbf-network", "isotonic", "svm-2", "network", "forest")


def model_named(given: str) -> str:
    name = given.strip().lower()
    if name != "auto" and name not in MODELS:
        raise ChilefireError("core.bad_choice", what="--model", given=given, choices=["auto", *MODELS])
    return DEFAULT if name == "auto" else name


def models_named(given: str | Sequence[str]) -> list[str]:
    """The constant, then the models named. An item may hold several names with commas between, or be `all`."""
    parts = [part.strip() for item in ([given] if isinstance(given, str) else given) for part in item.split(",")]
    names = MODELS if "all" in map(str.lower, parts) else [model_named(part) for part in parts if part]
    return list(dict.fromkeys([CONSTANT, *names]))
