"""Scores of forecasts against what happened."""

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats

PROBABILITIES = np.arange(1, 20) / 20
_RESAMPLES = 2000
_BLOCK = 3


def pinball(quantiles: Floats, actual: Floats) -> Floats:
    """Mean pinball loss of the 5%, 10% ... 95% quantiles (a row for each actual value), in its unit. Lower is better.

    L = max(p (y - q), (p - 1) (y - q)): Koenker and Bassett (1978). Twice its mean over p approximates the CRPS.

    >>> pinball(np.full((1, 19), 60.0), np.array([100.0])).round(6)
    array([20.])
    """
    miss = actual[:, None] - quantiles
    return np.maximum(PROBABILITIES * miss, (PROBABILITIES - 1) * miss).mean(axis=1)


def skill(loss: Floats, reference: Floats, seasons: Floats, seed: int = 0) -> tuple[float, float, float]:
    """1 - loss / reference, and its 90% range: above 0 beats the reference.

    Forecasts of one season share its luck, as do neighbouring seasons, so the range resamples blocks of three seasons.
    """
    by_season = pd.factorize(seasons, sort=True)[0]
    losses, references = np.bincount(by_season, loss), np.bincount(by_season, reference)
    if not references.sum() > 0:
        return np.nan, np.nan, np.nan
    value = float(1 - losses.sum() / references.sum())
    count = len(losses)
    if count < 2 * _BLOCK:
        return value, np.nan, np.nan
    starts = np.random.default_rng(seed).integers(count, size=(_RESAMPLES, -(-count // _BLOCK), 1))
    picks = ((starts + np.arange(_BLOCK)) % count).reshape(_RESAMPLES, -1)[:, :count]
    resampled = 1 - losses[picks].sum(axis=1) / np.maximum(references[picks].sum(axis=1), 1e-12 * references.sum())
    low, high = np.quantile(resampled, [0.05, 0.95])
    return value, float(low), float(high)
