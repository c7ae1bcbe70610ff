"""The model `arima`: the best of a grid."""

from dataclasses import dataclass, field

from chilefire.core.arrays import Floats
from chilefire.models.arima.candidates import fit_grid
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.grid import Grid
from chilefire.prepare.prepared import Prepared


@dataclass(frozen=True)
class BestArima(Grid):
    """The first by the criterion, of the candidates with every root beyond 1.01. `regressors` are as for `Arima`."""

    regressors: Floats | None = field(default=None, compare=False, repr=False)

    def fit(self, series: Prepared) -> ArimaFit:
        return fit_grid(series, self, self.regressors).winner()
