"""The model `pipeline`: the Chilean paper's last step."""

from dataclasses import dataclass, fields

from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.grid import Grid
from chilefire.models.base import Fit
from chilefire.models.search import Ranking, rank
from chilefire.models.smoothing.model import SmootherFit
from chilefire.prepare.prepared import Prepared


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class PipelineFit(Fit):
    """The chosen model's fit, with the ranking that chose it. The finalists' errors are over the same steps."""

    ranking: Ranking

    def __repr__(self) -> str:
        return repr(self.ranking.chosen)

    @property
    def best_arima(self) -> ArimaFit | None:
        return self.ranking.grid.best

    @property
    def best_smoother(self) -> SmootherFit | None:
        return self.ranking.best_smoother

    @property
    def d(self) -> int:
        return self.ranking.grid.ranked[0].order.d


@dataclass(frozen=True)
class Pipeline(Grid):
    """The grid's winner or the best smoother, whichever has the lower in-sample error.

    That error is the criterion if it is MAPE, MAE or RMSE, and otherwise MAE.
    """

    def fit(self, series: Prepared) -> PipelineFit:
        ranking = rank(series, self)
        chosen = ranking.chosen
        return PipelineFit(**{field.name: getattr(chosen, field.name) for field in fields(Fit)}, ranking=ranking)
