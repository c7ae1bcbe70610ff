"""The default model: a local level, averaged over how fast it moves and over the scale on which it does."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtrit

from chilefire.core.arrays import Floats
from chilefire.models.base import Fit
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.transform import Transform

POWERS = np.array([0, 0.25])
RATIOS = np.array([0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3])
SCORES = np.linspace(-5, 5, 81)
SHIFT = 0.05


@dataclass(frozen=True, eq=False)
class Curves:
    values: Floats
    covariance: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        scores = ndtri(probabilities)
        return np.array([np.interp(scores, SCORES, step) for step in self.values])

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.standard_normal((count, len(self.values))) @ np.linalg.cholesky(self.covariance).T


@dataclass(frozen=True, eq=False)
class Levels:
    unit: float
    weight: Floats
    level: Floats
    doubt: Floats
    noise: Floats
    count: float
    record: float
    constant: bool

    def predict(self, horizon: int) -> Curves:
        steps = np.arange(1, horizon + 1)
        shared = self.doubt[:, None] + RATIOS[:, None] * steps
        spread = 0.92 * np.sqrt(self.noise[..., None] * (1 + shared))
        z = self.level[..., None, None] + spread[..., None] * stdtrit(self.count, ndtr(SCORES))
        logs = np.array([z[0], 4 * np.log(np.maximum(1 + z[1] / 4, SHIFT**0.25))])
        values = np.maximum(np.exp(np.minimum(np.tensordot(self.weight, logs, 2), 50)) - SHIFT, 0) * self.unit
        values = np.minimum(values, 20 * self.record) if not self.constant else np.full_like(values, self.record)
        common = self.weight.sum(axis=0) @ shared
        return Curves(values, np.minimum.outer(common, common) + np.eye(horizon))


@dataclass(frozen=True)
class Auto:
    def fit(self, series: Prepared) -> Fit:
        y = series.values
        unit = float(np.median(y[y > 0])) if (y > 0).any() else 1.0
        logs = np.log(y / unit + SHIFT)
        z = np.array([logs, 4 * np.expm1(logs / 4)])
        level, doubt = np.repeat(z[:, :1], len(RATIOS), axis=1), np.ones(len(RATIOS))
        score = np.tile(-0.5 * (np.log(np.maximum(RATIOS, 0.001) / 0.04) / 1.2) ** 2, (2, 1))
        squares, count = np.full_like(level, 1e-12), 0.0
        weight = np.exp(score) / np.exp(score).sum()
        fitted = np.full(len(y), np.nan)
        for at in range(1, len(y)):
            fitted[at] = max(np.exp(weight[0] @ level[0] + weight[1] @ (4 * np.log1p(level[1] / 4))) - SHIFT, 0) * unit
            doubt = doubt + RATIOS
            if np.isnan(y[at]):
                continue
            miss, spread = z[:, at, None] - level, 1 + doubt
            if count > 1.5:
                score -= 0.5 * np.log(squares * spread) + (count + 1) / 2 * np.log1p(miss**2 / (squares * spread))
                score += POWERS[:, None] * logs[at]
                weight = np.exp(score - score.max())
                weight /= weight.sum()
            level, doubt = level + miss * doubt / spread, doubt / spread
            squares, count = 0.95 * squares + miss**2 / spread, 0.95 * count + 1
        constant = bool(np.nanmax(y) == np.nanmin(y))
        levels = Levels(unit, weight, level, doubt, squares / count, count, float(np.nanmax(y)), constant)
        return Fit(name="auto", series=series, transform=Transform(), fitted=fitted, predict=levels.predict)
