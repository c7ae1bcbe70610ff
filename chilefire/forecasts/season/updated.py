"""A forecast of several seasons, once one of them has begun."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.regions import RegionalForecast
from chilefire.forecasts.season.final import Outlook
from chilefire.read.figures import TOTAL


@dataclass(frozen=True, eq=False)
class _Updated:
    before: Forecast
    outlook: Outlook

    def quantiles(self, probabilities: Floats) -> Floats:
        begun = np.asarray(self.before.index == self.outlook.season)[:, None]
        return np.where(begun, self.outlook.quantile_array(probabilities), self.before.quantile_array(probabilities))

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return self.before.predictive.draw(count, rng)


def updated(before: Forecast, outlook: Outlook) -> Forecast:
    """The outlook in its season's place. The other seasons, and how all are tied together, stay as they were."""
    predictive = _Updated(before, outlook)
    return Forecast(
        before.history, before.index, before.model, predictive, level=before.level, seed=before.seed, notes=before.notes
    )


def updated_regions(
    before: RegionalForecast, total: Outlook, regions: Mapping[str, Outlook]
) -> RegionalForecast | None:
    """None unless every region has an outlook, since the rest would not add up to the total."""
    outlooks = {TOTAL: total, **regions}
    if before.forecasts.keys() - outlooks.keys():
        return None
    return replace(before, forecasts={code: updated(made, outlooks[code]) for code, made in before.forecasts.items()})
