"""Outside series, such as the El Niño index, lined up with seasons so that none is used before it was known."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.series.history import FEWEST_VALUES, History

LONGEST_LAG = 120


@dataclass(frozen=True, eq=False)
class Drivers:
    """Regressors for ARIMA. A season's value is the mean of `window` months that end `lag` months before it begins.

    Attributes:
        table: A column for each driver, by month (periods or dates) or by calendar year. A year counts as known in
            its December, and a season takes the latest year known `lag` months before it.
        future: Use the rows after the forecast's origin, as a scenario. Otherwise they are never read.
    """

    table: pd.DataFrame | pd.Series
    lag: int = 3
    window: int = 3
    future: bool = False

    def __post_init__(self) -> None:
        for name, months in (("lag", self.lag), ("window", self.window)):
            if not isinstance(months, Integral) or not 1 <= months <= LONGEST_LAG:
                raise ChilefireError("drivers.bad_months", what=name, given=months, most=LONGEST_LAG)
        if self.table.index.has_duplicates:
            raise ChilefireError("series.duplicate", step=str(self.table.index[self.table.index.duplicated()][0]))

    @property
    def names(self) -> list[str]:
        return [str(name) for name in pd.DataFrame(self.table).columns]

    @property
    def reach(self) -> int:
        """How many seasons ahead the lag covers."""
        return -(-self.lag // 12)

    def align(self, history: History, horizon: int) -> tuple[History, Floats]:
        """The seasons that have every driver, and a row of drivers for each and for as many ahead as are covered."""
        if history.steps_a_year > 1:
            raise ChilefireError("drivers.seasons_only")
        ahead = horizon if self.future else min(horizon, self.reach)
        seasons = np.arange(history.index[0], history.index[-1] + ahead + 1)
        begins = 12 * (seasons - (history.season_start > 1)) + history.season_start - 1
        rows = self._values(begins - self.lag)
        present = ~np.isnan(rows.sum(axis=1))

        covered = int(np.cumprod(present[len(history) :]).sum())
        if not covered:
            year, month = divmod(int(begins[len(history)]) - self.lag, 12)
            season = history.label(history.index[-1] + 1)
            raise ChilefireError("drivers.ends_early", names=self.names, month=f"{year}-{month + 1:02d}", season=season)
        values = np.where(present[: len(history)], history.values, np.nan)
        usable = np.flatnonzero(~np.isnan(values))
        if len(usable) < 2 * FEWEST_VALUES:
            raise ChilefireError("drivers.too_few", names=self.names, count=len(usable), needed=2 * FEWEST_VALUES)
        # A season without its drivers is a gap, so what its row holds does not matter.
        return history.holding(values[usable[0] :]), np.nan_to_num(rows[usable[0] : len(history) + covered])

    def _values(self, last_months: np.ndarray) -> Floats:
        """Rows for windows that end at these months, counted from January of year 0."""
        table = pd.DataFrame(self.table)
        try:
            table = table.astype(float).replace([np.inf, -np.inf], np.nan)
        except (TypeError, ValueError):
            raise ChilefireError("drivers.not_numbers", names=self.names) from None
        index = table.index
        if index.dtype.kind == "i" or (isinstance(index, pd.PeriodIndex) and index.freqstr[0] == "Y"):
            return table.set_axis(getattr(index, "year", index)).reindex((last_months - 11) // 12).to_numpy()
        if not isinstance(index, pd.PeriodIndex | pd.DatetimeIndex):
            raise ChilefireError("series.bad_index", example=str(index[0]))
        monthly = table.groupby(12 * index.year + index.month - 1).mean()
        return np.mean([monthly.reindex(last_months - back).to_numpy() for back in range(self.window)], axis=0)
