"""A series as a model receives it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.prepare.transform import Transform
from chilefire.series.history import History


@dataclass(frozen=True)
class Errors:
    """In-sample one-step errors, in the unit of the data. MAPE is a percentage, and NaN if an actual value is zero."""

    mape: float
    mae: float
    rmse: float


@dataclass(frozen=True, eq=False, repr=False)
class Prepared(Result):
    """A series after the outlier rule and the transform.

    Attributes:
        history: The raw values and their calendar.
        values: What is fitted, in the unit of the data: the raw values, unless outliers were replaced.
        transform: The transform that the user chose.
    """

    topic = "diagnosis"
    history: History
    values: Floats
    transform: Transform
    notes: tuple[Message, ...] = ()

    @cached_property
    def z(self) -> Floats:
        """The transformed values, NaN in a gap."""
        return self.transform.forward(self.values)

    def to_frame(self) -> pd.DataFrame:
        columns = {"value": self.history.values, "used": self.values, "transformed": self.z}
        return pd.DataFrame(columns, self.history.index).reset_index()

    def errors(self, fitted: Floats) -> Errors:
        """Errors of fitted values (in the unit of the data, NaN where there is none) against the raw values."""
        return errors_between(self.history.values, fitted)


def errors_between(actual: Floats, fitted: Floats) -> Errors:
    scored = ~np.isnan(actual + fitted)
    if not scored.any():
        return Errors(np.nan, np.nan, np.nan)
    miss = np.abs(actual[scored] - fitted[scored])
    mape = 100 * np.mean(miss / actual[scored]) if actual[scored].all() else np.nan
    return Errors(float(mape), float(miss.mean()), float(np.sqrt(np.mean(miss**2))))
