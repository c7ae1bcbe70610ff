"""Extreme seasons, found on the raw values by the rule of the Chilean paper (R's `tsclean`)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from chilefire.core.arrays import Floats
from chilefire.core.result import Result
from chilefire.series.history import FEWEST_VALUES, History, as_history

FENCE_IQRS = 3
_NEIGHBOURS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Outliers(Result):
    """`flagged` marks each step of `history`, and `replaced` is the series with those steps interpolated."""

    topic = "diagnosis"
    history: History
    flagged: NDArray[np.bool_]
    replaced: Floats

    @property
    def labels(self) -> list[str]:
        return [self.history.label(step) for step in self.history.index[self.flagged]]

    def to_frame(self) -> pd.DataFrame:
        columns = {"value": self.history.values, "replacement": self.replaced}
        return pd.DataFrame(columns, self.history.index)[self.flagged].reset_index()


def find_outliers(y: Any) -> Outliers:
    """Flag values whose residual from a robust smooth lies over 3 interquartile ranges beyond the quartiles.

    They must also lie beyond their ten nearest unflagged neighbours. A month is compared only with the same month of
    other years.
    """
    history = as_history(y)
    flagged = np.zeros(len(history), dtype=bool)
    replaced = history.values.copy()
    for first in range(history.steps_a_year):
        steps = np.arange(first, len(history), history.steps_a_year)
        steps = steps[~np.isnan(history.values[steps])]
        beyond = _beyond_fences(steps, history.values[steps])
        if beyond.any():
            flagged[steps[beyond]] = True
            replaced[steps[beyond]] = np.interp(steps[beyond], steps[~beyond], history.values[steps[~beyond]])
    return Outliers(history, flagged, replaced)


def _beyond_fences(steps: Any, values: Floats) -> NDArray[np.bool_]:
    from statsmodels.nonparametric.smoothers_lowess import lowess

    if len(values) < FEWEST_VALUES or np.ptp(values) == 0:
        return np.zeros(len(values), dtype=bool)
    scaled = values / values.max()
    # A window of under eight points follows a spike instead of exposing it.
    window = min(1.0, max(2 / 3, 8 / len(values)))
    spacing = np.ptp(steps) / 100  # a long series is smoothed at about a hundred points, as in R
    residuals = scaled - lowess(scaled, steps, frac=window, delta=spacing, return_sorted=False)
    low, high = np.quantile(residuals, [0.25, 0.75])
    reach = FENCE_IQRS * (high - low)
    if reach < 1e-9:  # an exact line, or mostly zeros: there is no spread to judge by
        return np.zeros(len(values), dtype=bool)
    return _standing_out(values, residuals > high + reach) | _standing_out(-values, residuals < low - reach)


def _standing_out(values: Floats, suspect: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those above every unsuspected neighbour. A few bad seasons can draw the smooth away from the ordinary ones."""
    ordinary = np.where(suspect, -np.inf, values)
    starts = np.clip(np.arange(len(values)) - _NEIGHBOURS // 2, 0, max(len(values) - _NEIGHBOURS - 1, 0))
    return suspect & (values > [ordinary[start : start + _NEIGHBOURS + 1].max() for start in starts])
