"""A forecast is a distribution. Everything said about it is derived here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.models.base import Fit
from chilefire.models.predictive import Predictive
from chilefire.prepare.transform import Transform
from chilefire.read.figures import season_of
from chilefire.series.history import History

PATHS = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Forecast(Result):
    """The distribution of the steps in `index`.

    Attributes:
        history: What was known at the origin.
        model: The model that was asked for. `fit.name` is what it settled on.
        predictive: The distribution, on the scale of `transform`.
        level: The width of the range that tables and plots show, in percent.
    """

    topic = "forecast"
    history: History
    index: pd.Index
    model: str
    predictive: Predictive
    transform: Transform = field(default_factory=Transform)
    fit: Fit | None = None
    level: float = 90
    seed: int = 0
    path_count: int = PATHS
    notes: tuple[Message, ...] = ()

    def __post_init__(self) -> None:
        range_probabilities(self.level)

    def quantiles(self, probabilities: Sequence[float] | Floats) -> pd.DataFrame:
        """A row for each step and a column for each probability, in the unit of the data."""
        wanted = np.atleast_1d(np.asarray(probabilities, dtype=float))
        if not ((wanted > 0) & (wanted < 1)).all():
            raise ChilefireError("forecast.bad_probability", given=wanted.tolist())
        return pd.DataFrame(self.quantile_array(wanted), self.index, wanted)

    @cached_property
    def paths(self) -> Floats:
        """Possible futures, paths x horizon, in the unit of the data.

        Each step's values are its own evenly spaced quantiles, and the seed only decides how they are strung into
        paths. So means and single-step odds are the same for every seed.
        """
        values = self.quantile_array((np.arange(self.path_count) + 0.5) / self.path_count).T
        order = np.argsort(self.predictive.draw(self.path_count, np.random.default_rng(self.seed)), axis=0)
        paths = np.empty_like(values)
        np.put_along_axis(paths, order, values, axis=0)
        return paths

    @property
    def median(self) -> pd.Series:
        return self.quantiles([0.5])[0.5].rename("median")

    @property
    def mean(self) -> pd.Series:
        return pd.Series(self.paths.mean(axis=0), self.index, name="mean")

    def interval(self, level: float | None = None) -> pd.DataFrame:
        """`lower` and `upper`: the central range that holds `level` percent of the probability."""
        bounds = self.quantiles(range_probabilities(self.level if level is None else level))
        return bounds.set_axis(["lower", "upper"], axis="columns")

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.columns())

    def columns(self) -> dict[str, np.ndarray]:
        """`to_frame` as bare arrays, for loops."""
        lower, median, upper = self.quantile_array(np.insert(range_probabilities(self.level), 1, 0.5)).T
        periodic = isinstance(self.index, pd.PeriodIndex)
        seasons = season_of(self.index.year, self.index.month, self.history.season_start) if periodic else self.index
        columns = {
            "region": np.full(len(self.index), self.history.region, dtype=object),
            "measure": np.full(len(self.index), self.history.measure, dtype=object),
            "season": np.asarray(seasons),
            "model": np.full(len(self.index), self.model, dtype=object),
            "median": median,
            "mean": self.paths.mean(axis=0),
            "lower": lower,
            "upper": upper,
        }
        return columns | ({"month": np.asarray(self.index.month)} if periodic else {})

    def quantile_array(self, probabilities: Floats) -> Floats:
        """`quantiles` as a bare array, for loops."""
        return self.transform.inverse(self.predictive.quantiles(probabilities))


def range_probabilities(level: float) -> Floats:
    """
    >>> range_probabilities(90).round(2)
    array([0.05, 0.95])
    """
    if not 1 <= level <= 99.9:
        raise ChilefireError("core.bad_level", given=level)
    return np.array([100 - level, 100 + level]) / 200
