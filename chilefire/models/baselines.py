"""The forecasts to beat: quoting the last ten seasons, and quoting the last one."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.models.base import Fit
from chilefire.models.predictive import Gaussian
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.transform import Transform


@dataclass(frozen=True)
class Climatology:
    """The last `window` seasons' own distribution; for months, each month's own."""

    window: int = 10

    def fit(self, series: Prepared) -> Fit:
        stride = series.history.steps_a_year
        earlier = np.full((len(series.values), self.window), np.nan)
        samples = []
        for phase in range(len(series.values), len(series.values) + stride):
            steps = np.arange(phase % stride, len(series.values), stride)
            steps = steps[~np.isnan(series.values[steps])]
            if not len(steps):
                raise ChilefireError("series.no_peers", step=str(series.history.index[0] + phase))
            for back in range(1, self.window + 1):
                earlier[steps[back:], back - 1] = series.values[steps[:-back]]
            samples.append(series.values[steps[-self.window :]])
        counts = (~np.isnan(earlier)).sum(axis=1)
        fitted = np.nansum(earlier, axis=1) / np.where(counts, counts, np.nan)
        predict = partial(_Quoted, tuple(samples))
        return Fit(name="climatology", series=series, transform=Transform(), fitted=fitted, predict=predict)


@dataclass(frozen=True, eq=False)
class _Quoted:
    samples: tuple[Floats, ...]
    horizon: int

    def quantiles(self, probabilities: Floats) -> Floats:
        year = [np.interp(probabilities, np.linspace(0, 1, len(past)), np.sort(past)) for past in self.samples]
        return np.array([year[step % len(year)] for step in range(self.horizon)])

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.random((self.horizon, count)).T


@dataclass(frozen=True)
class Naive:
    """A random walk on the transformed scale: the last season again; for months, the same month last year."""

    def fit(self, series: Prepared) -> Fit:
        stride = series.history.steps_a_year
        z = series.z
        latest = np.full(len(z) + stride, -1)  # for each step, the last known one at its time of year
        for step in range(len(z)):
            latest[step + stride] = latest[step] if np.isnan(z[step]) else step
        fitted = np.where(latest >= 0, z[latest], np.nan)
        years = (np.arange(len(latest)) - latest) / stride
        squares = (z - fitted[: len(z)]) ** 2 / years[: len(z)]
        if np.isnan(fitted[len(z) :]).any() or np.isnan(squares).all():
            raise ChilefireError("series.no_peers", step=str(series.history.future(1)[0]))
        predict = partial(_random_walk, fitted[len(z) :], years[len(z) :], float(np.nanmean(squares)))
        return Fit(name="naive", series=series, transform=series.transform, fitted=fitted[: len(z)], predict=predict)


def _random_walk(last: Floats, years_since: Floats, variance: float, horizon: int) -> Gaussian:
    year, phase = np.divmod(np.arange(horizon), len(last))
    years = years_since[phase] + year
    return Gaussian(last[phase], variance * np.minimum.outer(years, years) * np.equal.outer(phase, phase))


@dataclass(frozen=True)
class Constant:
    """What every model comes to on a series that never varies."""

    def fit(self, series: Prepared) -> Fit:
        predict = partial(_random_walk, series.values[-1:], np.ones(1), 0.0)
        return Fit(name="constant", series=series, transform=Transform(), fitted=series.values, predict=predict)
