"""Finding each order's best optimum. ARMA likelihoods have many, so each order is tried from several starts."""

from functools import cache
from itertools import groupby, product

import numpy as np

from chilefire.core.arrays import Floats, Ints
from chilefire.models.arima.likelihood import Likelihood, Orders, reflections
from chilefire.models.minimise import minimise

LEAST_ROOT = 1.01
_TOLERANCE = 1e-5  # of the log-likelihood
_ROUNDS = 150
_STRONG = 1.1  # a partial autocorrelation of 0.84


def best_points(likelihood: Likelihood, wanted: list[Orders]) -> Floats:
    """For each order, its best optimum with every root beyond `LEAST_ROOT`, or failing that its best optimum.

    Every order nested in a wanted one is fitted first, and lends it its optimum as a start. So an order's result
    does not depend on which others were asked for.
    """
    nested: set[Orders] = set()
    for orders in sorted(wanted, reverse=True):
        if orders not in nested:
            nested.update(product(*(range(order + 1) for order in orders)))  # type: ignore[arg-type]
    widths = tuple(likelihood.widths.tolist())
    best: dict[Orders, Floats] = {}
    # Within a batch, neighbours with like seasonal orders let the kernel use fewer states.
    for _, group in groupby(sorted(nested, key=lambda o: (sum(o), max(o[1], o[3]), o[3], o)), key=sum):
        batch = list(group)
        starts, free, owners = [], [], []
        for number, orders in enumerate(batch):
            mask, fixed, parents = _plan(orders, widths, likelihood.width)
            rows = [*fixed, *(best[parent] for parent in parents)]
            starts += rows
            free += [mask] * len(rows)
            owners += [number] * len(rows)
        families = np.array(owners)
        points, values = climb(likelihood, np.array(starts), np.array(free), families)
        accepted = clear_of_circle(likelihood, points) & np.isfinite(values)
        ranked = np.lexsort(np.array([values, ~accepted, families]))
        best.update(zip(batch, points[ranked[np.searchsorted(families, range(len(batch)))]], strict=True))
    return np.array([best[orders] for orders in wanted])


def climb(likelihood: Likelihood, starts: Floats, free: np.ndarray, families: Ints) -> tuple[Floats, Floats]:
    if not likelihood.data.scale:  # nothing is left to explain
        return np.zeros_like(starts), np.zeros(len(starts))
    tolerance = _TOLERANCE / likelihood.data.count
    return minimise(likelihood.objective, starts, free, families, tolerance=tolerance, rounds=_ROUNDS)


def clear_of_circle(likelihood: Likelihood, points: Floats) -> np.ndarray:
    """Whether every root lies beyond `LEAST_ROOT`: Schur and Cohn's test, on polynomials stretched by that much."""
    factors = likelihood.factors(points)
    radii = LEAST_ROOT ** np.array([1, likelihood.data.period] * 2)
    stretched = factors * radii[:, None, None] ** np.arange(1, factors.shape[2] + 1)
    return np.asarray((np.abs(reflections(stretched)) < 1).all(axis=(0, 2)))


def least_roots(factors: Floats, period: int) -> Floats:
    """2 x points: the least modulus of an AR root and of an MA root, infinite where there is none."""
    companions = np.tile(np.eye(factors.shape[2], k=-1), (*factors.shape[:2], 1, 1))
    companions[:, :, 0] = -factors
    inverse = np.abs(np.linalg.eigvals(companions)).max(axis=2) ** (1 / np.array([1, period] * 2))[:, None]
    with np.errstate(divide="ignore"):
        return np.asarray(1 / np.maximum(inverse[::2], inverse[1::2]))


@cache
def _plan(orders: Orders, widths: Orders, width: int) -> tuple[np.ndarray, list[Floats], list[Orders]]:
    """An order's free coordinates, its fixed starts, and the orders with one term fewer."""
    offsets = np.cumsum(widths) - widths
    mask = np.arange(width) >= sum(widths)
    for at, order in zip(offsets, orders, strict=True):
        mask[at : at + order] = True
    starts = []
    for pattern in _patterns(*orders):
        start = np.zeros(width)
        for at, order, values in zip(offsets, orders, pattern, strict=True):
            start[at : at + min(order, len(values))] = values[:order]
        starts.append(start)
    parents = [(*orders[:at], orders[at] - 1, *orders[at + 1 :]) for at in range(4) if orders[at]]
    return mask, starts, parents  # type: ignore[return-value]


def _patterns(p: int, P: int, q: int, Q: int) -> list[list[tuple[float, ...]]]:
    """Each factor's first coordinates. Further optima mostly lie where an AR and an MA factor nearly cancel, so those
    are tried, in the small orders, which are cheap and pass what they find to the large ones.
    """
    patterns: list[list[tuple[float, ...]]] = [[(), (), (), ()]] if p + P + q + Q <= 3 else []
    if q and not p + P + Q:
        patterns.append([(), (), (-_STRONG,), ()])
    if p and q and P + Q <= 1:
        patterns += [[(x,), (), (x,), ()] for x in (_STRONG, -_STRONG)]
    if P and Q and p + q <= 1:
        patterns += [[(), (x,), (), (x,)] for x in (_STRONG, -_STRONG)]
    if p > 1 and q > 1 and not P + Q:
        patterns += [[(x, 1.0), (), (x, 1.0), ()] for x in (-1.2, -0.5, 0.0, 0.5, 1.2)]  # cycles of five lengths
    return patterns
