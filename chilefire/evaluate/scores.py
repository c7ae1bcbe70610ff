"""Scores of forecasts against what happened."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from chilefire.core.arrays import Floats

PROBABILITIES = np.arange(1, 20) / 20
_FEWEST_SEASONS = 6


def pinball(quantiles: Floats, actual: Floats) -> Floats:
    """Mean pinball loss of the 5%, 10% ... 95% quantiles (a row for each actual value), in its unit. Lower is better.

    L = max(p (y - q), (p - 1) (y - q)): Koenker and Bassett (1978). Twice its mean over p approximates the CRPS.

    >>> pinball(np.full((1, 19), 60.0), np.array([100.0])).round(6)
    array([20.])
    """
    miss = actual[:, None] - quantiles
    return np.maximum(PROBABILITIES * miss, (PROBABILITIES - 1) * miss).mean(axis=1)


def skill(loss: Floats, reference: Floats, seasons: Floats) -> tuple[float, float, float]:
    """1 - loss / reference, and its 90% range: above 0 beats the reference.

    Forecasts of one season share its luck, as do neighbouring seasons. So the ratio's variance is taken from the
    slowest cosines in the seasons' losses, with t on their number: Lazarus, Lewis, Stock and Watson (2018).
    """
    by_season = pd.factorize(seasons, sort=True)[0]
    losses, references = np.bincount(by_season, loss), np.bincount(by_season, reference)
    if not references.sum() > 0:
        return np.nan, np.nan, np.nan
    ratio, count = float(losses.sum() / references.sum()), len(losses)
    if count < _FEWEST_SEASONS or ratio == 0:
        return 1 - ratio, np.nan, np.nan
    waves = max(round(0.4 * count ** (2 / 3)), 2)
    cosines = np.cos(np.pi * np.outer(np.arange(1, waves + 1), np.arange(count) + 0.5) / count)
    on_log_ratio = losses / losses.sum() - references / references.sum()
    margin = np.exp(stdtrit(waves, 0.95) * np.sqrt(2 * np.mean((cosines @ on_log_ratio) ** 2)))
    return 1 - ratio, float(1 - ratio * margin), float(1 - ratio / margin)
