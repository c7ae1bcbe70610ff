"""Dividing a total's paths among its parts: a country's regions, or a season's months.

Each part has its own forecast. A Gaussian copula ties the parts together as their past surprises were tied, and is
conditioned so that they are high on the paths where the total is high. What gap is left is closed in proportion.
Paths are rebuilt when asked for, so memory does not grow with parts x paths.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.single import Recipe
from chilefire.models.predictive import Sampled
from chilefire.series.history import FEWEST_VALUES, History

_REMEMBERED_SEASONS = 30
_TRUST_IN_CORRELATION = 0.9  # thirty seasons overstate it
_REACH = 4.0
_KNOTS = np.linspace(-_REACH, _REACH, 81)
_CELLS = np.linspace(-_REACH, _REACH, 2049)
_KNOT_WEIGHTS = np.exp(-(_KNOTS**2) / 2) / np.exp(-(_KNOTS**2) / 2).sum()


@dataclass(frozen=True, eq=False)
class Part:
    """What is kept of a part's own forecast.

    Attributes:
        knots: Its quantiles at evenly spaced normal scores, horizon x knots.
        surprises: Normal scores of its one-step errors in the seasons before the origin, 0 where there is none.
    """

    model: str
    knots: Floats
    surprises: Floats
    notes: tuple[Message, ...] = ()


def part_of(history: History, recipe: Recipe, seasons: pd.Index) -> Part:
    """A part's own forecast of the total's seasons. One too short for any model quotes the seasons that it has."""
    if len(history.known) < FEWEST_VALUES:
        recipe = replace(recipe, model="climatology")
    silent = seasons[0] - history.index[-1] - 1
    fit = recipe.fit(history)
    knots = fit.transform.inverse(fit.predict(silent + len(seasons)).quantiles(ndtr(_KNOTS)))[silent:]

    actual, fitted = history.values, fit.transform.inverse(fit.fitted)
    with np.errstate(invalid="ignore"):
        errors = ((actual - fitted) / (actual + fitted)).round(9)  # so that ties are ties in every unit
    recent = np.concatenate([np.full(_REMEMBERED_SEASONS, np.nan), errors, np.full(silent, np.nan)])
    recent = recent[-_REMEMBERED_SEASONS:]
    known = ~np.isnan(recent)
    ordered = np.sort(recent[known])
    ranks = np.searchsorted(ordered, recent[known], "left") + np.searchsorted(ordered, recent[known], "right")
    surprises = np.zeros(_REMEMBERED_SEASONS)
    surprises[known] = ndtri(ranks / max(2 * len(ordered), 1))
    return Part(recipe.model, knots, surprises, fit.series.notes)


class Shares:
    """`paths(i)` is part i's share of `total` (paths x horizon). They are never negative, and add up to it."""

    def __init__(self, total: Floats, parts: Sequence[Part], seed: int) -> None:
        count, horizon = total.shape
        for_ties, for_common, for_own = np.random.default_rng([seed, len(parts)]).spawn(3)
        self._knots = [part.knots for part in parts]
        self._count = count
        self._latest: tuple[int, Floats] = (-1, total)

        surprises = np.array([part.surprises for part in parts])
        seasons = max(int(surprises.any(axis=0).sum()), 1)
        loadings = surprises * np.sqrt(_TRUST_IN_CORRELATION / seasons)
        own_weight = np.sqrt(1 - (loadings**2).sum(axis=1))
        self._loadings, self._own_weight = loadings.astype(np.float32), own_weight.astype(np.float32)

        total_scores = _normal_scores(total.T, for_ties)
        persistence = np.linalg.cholesky(0.999 * total_scores @ total_scores.T / count + 0.001 * np.eye(horizon))

        def persistent_noise(rng: np.random.Generator, *shape: int) -> NDArray[np.float32]:
            # Drawn step by step, so that a longer horizon leaves the earlier steps as they were.
            fresh = rng.standard_normal((horizon, *shape), dtype=np.float32)
            return np.tensordot(persistence.astype(np.float32), fresh, axes=1)

        self._common = persistent_noise(for_common, _REMEMBERED_SEASONS, count)
        # Part i reads this from column i on: within any one path, every part's noise is independent.
        self._own = persistent_noise(for_own, count + len(parts))

        # The parts' sum is nearly linear in their scores. Kriging sets that linear form to the total's score.
        slopes = np.array([knots @ (_KNOT_WEIGHTS * _KNOTS) for knots in self._knots])
        slopes /= np.maximum(np.abs(slopes).max(axis=0), 1e-300)
        on_common, on_own = slopes.T @ loadings, slopes * own_weight[:, None]
        spread = np.maximum(np.sqrt((on_common**2).sum(axis=1) + (on_own**2).sum(axis=0)), 1e-300)
        form = np.einsum("hs,hsn->hn", on_common, self._common)
        for at, weights in enumerate(on_own.astype(np.float32)):
            form += weights[:, None] * self._own[:, at : at + count]
        self._shortfall = (total_scores - form / spread[:, None]).astype(np.float32)
        self._pull = ((loadings @ on_common.T + on_own * own_weight[:, None]) / spread).astype(np.float32)

        unscaled_sum = np.zeros((horizon, count))
        for at in range(len(parts)):
            unscaled_sum += self._unscaled(at)
        self._scale = np.divide(total.T, unscaled_sum, out=np.zeros((horizon, count)), where=unscaled_sum > 0)

        # On a path where every part is zero and the total is not, the parts' means decide.
        means = np.array([knots @ _KNOT_WEIGHTS for knots in self._knots])
        means = np.where(means.any(axis=0), means, 1.0)
        self._mean_shares = means / means.sum(axis=0)
        self._unclaimed_at = np.nonzero(unscaled_sum == 0)
        self._unclaimed = total.T[self._unclaimed_at]

    def paths(self, part: int) -> Floats:
        latest = self._latest
        if latest[0] != part:
            values = self._unscaled(part) * self._scale
            values[self._unclaimed_at] = self._unclaimed * self._mean_shares[part, self._unclaimed_at[0]]
            latest = self._latest = (part, values.T)
        return latest[1]

    def _unscaled(self, part: int) -> Floats:
        scores = self._loadings[part] @ self._common
        scores += self._own_weight[part] * self._own[:, part : part + self._count]
        scores += self._pull[part][:, None] * self._shortfall
        cells = (scores * np.float32((len(_CELLS) - 1) / (2 * _REACH)) + np.float32(len(_CELLS) / 2)).astype(np.intp)
        values = np.empty(cells.shape)
        for step, knots in enumerate(self._knots[part]):
            np.interp(_CELLS, _KNOTS, knots).take(cells[step], mode="clip", out=values[step])
        return values


@dataclass(frozen=True, eq=False)
class Share:
    """One part's distribution."""

    shares: Shares
    part: int

    def quantiles(self, probabilities: Floats) -> Floats:
        return Sampled(self.shares.paths(self.part)).quantiles(probabilities)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return Sampled(self.shares.paths(self.part)).draw(count, rng)


class ShareForecast(Forecast):
    """A forecast whose paths are shares of another's, and so line up with it path by path."""

    @property
    def paths(self) -> Floats:
        return self.predictive.draw(self.path_count, np.random.default_rng(self.seed))


def _normal_scores(steps: Floats, rng: np.random.Generator) -> Floats:
    """Each row's values as normal scores of their ranks, with ties broken at random."""
    grid = ndtri((np.arange(steps.shape[1]) + 0.5) / steps.shape[1])
    scores = np.empty(steps.shape)
    for row, values in zip(scores, steps, strict=True):
        shuffled = rng.permutation(len(values))
        row[shuffled[np.argsort(values[shuffled], kind="stable")]] = grid
    return scores
