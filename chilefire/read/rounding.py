"""When two figures are the same but for rounding."""

import numpy as np
from numpy.typing import ArrayLike

from chilefire.read.knowledge.meaning import FIRES


def differ(first: ArrayLike, second: ArrayLike, measure: ArrayLike, terms: ArrayLike = 1) -> np.ndarray:
    """False where either is unknown. An area may be off by half its last digit for each term of a sum, and a large
    one by a hectare, since agencies also cut decimals off.

    >>> differ([50_273, 5.2, 0.002, 3], [50_273.64, 5.9, 0, 3.4], "hectares").tolist()
    [False, True, False, False]
    """
    one, other = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    is_whole = (one % 1 == 0) | (other % 1 == 0)
    slack = np.where(np.asarray(measure) == FIRES, 0.0, np.where(is_whole, 0.501, 0.0501) * np.sqrt(terms))
    largest = np.maximum(one, other)
    slack = np.where(slack > 0, np.maximum(slack, np.minimum(1.001, 1e-4 * largest)), 0)
    slack = np.minimum(slack, np.maximum(0.25 * largest, 0.005))
    return np.abs(one - other) > slack + 1e-9 * largest
