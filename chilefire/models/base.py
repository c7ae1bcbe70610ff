"""What a model is: a frozen spec, whose fit gives a distribution for the steps ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.models.predictive import Predictive
from chilefire.prepare.prepared import Errors, Prepared
from chilefire.prepare.transform import Transform


class Model(Protocol):
    def fit(self, series: Prepared) -> "Fit":
        """Raises ChilefireError, with the reason, if the series cannot be fitted. No other model stands in."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """A fitted model. Families subclass it to add their parameters.

    Attributes:
        name: What was fitted, as `--model` would spell it, such as "arima(2,1,2)".
        transform: The scale of `fitted` and `predict`. The caller undoes it.
        fitted: One-step fitted values, NaN where there is none, as at start-up.
        predict: From a horizon to the distribution of that many steps. It can be pickled.
    """

    name: str
    series: Prepared
    transform: Transform
    fitted: Floats
    predict: Callable[[int], Predictive]
    notes: tuple[Message, ...] = ()

    @property
    def errors(self) -> Errors:
        return self.series.errors(self.transform.inverse(self.fitted))
