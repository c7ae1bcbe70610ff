"""Everything that is learned about a series before a model is fitted."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.prepare.outliers import Outliers, find_outliers
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.stationarity import Verdict, adf, choose_d, correlogram, kpss, ljung_box
from chilefire.prepare.steps import prepare


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(Result):
    """Attributes:
    d: The differences that the models take.
    tests: The tests, by the number of differences taken first.
    correlogram: The ACF and PACF after `d` differences.
    """

    topic = "diagnosis"
    series: Prepared
    outliers: Outliers
    d: int
    tests: dict[int, tuple[Verdict, ...]]
    correlogram: pd.DataFrame

    def differenced(self, times: int) -> Floats:
        """The transformed series after differencing, NaN at start-up."""
        return np.concatenate([np.full(times, np.nan), np.diff(self.series.z, times)])

    def remarks(self) -> tuple[Message, ...]:
        return self.series.history.notes + self.series.notes

    def to_frame(self) -> pd.DataFrame:
        """A row for each test, then one for each lag of the ACF and PACF."""
        parts = [test.to_frame().assign(d=d) for d, tests in self.tests.items() for test in tests]
        lagged = self.correlogram[["acf", "pacf"]].rename_axis("lags").reset_index()
        parts.append(lagged.melt("lags", var_name="test", value_name="statistic").assign(d=self.d))
        history = self.series.history
        frame = pd.concat(parts, ignore_index=True).assign(region=history.region, measure=history.measure)
        return frame[["region", "measure", "d", "test", "lags", "statistic", "p_bound", "p_value", "null_rejected"]]


def diagnose(y: Any, *, transform: str = "log", outliers: str = "keep", d: int | None = None) -> Diagnosis:
    """Outliers, the transform, KPSS, ADF and Ljung-Box before and after differencing, and the ACF and PACF."""
    if d not in (None, 0, 1, 2):
        raise ChilefireError("core.bad_choice", what="d", given=d, choices=[0, 1, 2])
    series = prepare(y, transform=transform, outliers=outliers)
    d = choose_d(series.z) if d is None else d
    stages = {times: np.diff(series.z, times) for times in range(max(d, 1) + 1)}
    tests = {times: (kpss(z), kpss(z, "ct"), adf(z), ljung_box(z)) for times, z in stages.items()}
    most_lags = max(16, 3 * series.history.steps_a_year)
    return Diagnosis(series, find_outliers(series.history), d, dict(tests), correlogram(stages[d], most_lags))
