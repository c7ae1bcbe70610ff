"""BFGS on many small problems at once, for ARIMA and the smoothers.

The problems advance in step, so an objective is asked for hundreds of points in one call and can use the processor's
vector units. It is called from Python, which lets numba cache one optimiser for every objective.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

# Sets values[i] from points[i], for i below the count.
Objective = Callable[[Floats, int, Floats], None]

# Standardised data are rounded to this many decimals. A series is then the same to the last bit in any unit, and the
# optimiser takes the same path.
DECIMALS = 9

_NUDGE = 1e-7
_LONGEST_MOVE = 0.5
_SAME_TRACK = 0.2
_POINT, _GRADIENT, _DIRECTION, _CHANGE, _PRODUCT = range(5)


def fold(x: Floats) -> Floats:
    """Maps the line onto [-1, 1]. The ends are reached at -2 and 2, so an optimum on a bound is an ordinary one.

    >>> fold(np.array([0.0, 2.0, 4.0]))
    array([0. , 1. , 0.8])
    """
    return x / (1 + x * x / 4)


def unfold(bounded: Floats) -> Floats:
    return 2 * bounded / (1 + np.sqrt(1 - bounded * bounded))


def minimise(
    objective: Objective, starts: Floats, free: NDArray[np.bool_], families: Ints, *, tolerance: float, rounds: int
) -> tuple[Floats, Floats]:
    """A local minimum from each row of `starts`, and its value.

    Only the coordinates marked in `free` move. The objective's curvature should be near 1 in each. Neighbouring rows
    with one number in `families` are starts for the same problem. One that runs into the track of a better one is
    dropped, and its value is infinite, as is that of a start at which the objective is not finite.
    """
    problems, width = starts.shape
    sizes = free.sum(axis=1)
    moving = np.argsort(~free, axis=1, kind="stable")
    vectors = np.zeros((problems, 5, width))
    vectors[:, _POINT] = starts
    inverse = np.tile(np.eye(width), (problems, 1, 1))
    least, stride = np.full(problems, np.inf), np.ones(problems)
    points, values = np.empty((problems + sizes.sum(), width)), np.empty(problems + sizes.sum())
    count = 0
    for _ in range(rounds):
        count = _advance(points, values, count, families, sizes, moving, vectors, inverse, least, stride, tolerance)
        if not count:
            break
        objective(points, count, values)
    return vectors[:, _POINT].copy(), least


@compiled
def _advance(
    points: Floats,
    values: Floats,
    answered: int,
    families: Ints,
    sizes: Ints,
    moving: Ints,
    vectors: Floats,
    inverse: Floats,
    least: Floats,
    stride: Floats,
    tolerance: float,
) -> int:
    """Use the last points' values, write the next points, and return their count.

    Each problem asks for a trial point and, for its gradient, a nudge of each free coordinate. `inverse` is the
    inverse Hessian. A stride of zero marks a problem as finished.
    """
    read = written = eldest = 0
    for problem in range(len(sizes)):
        if families[problem] != families[eldest]:
            eldest = problem
        step, size = stride[problem], sizes[problem]
        if step == 0:
            continue
        v, h = vectors[problem], inverse[problem]
        if answered:
            value = values[read]
            gain = least[problem] - value
            slope = total = curvature = 0.0
            for i in range(size):
                v[_CHANGE, i] = (values[read + 1 + i] - value) / _NUDGE - v[_GRADIENT, i]
                slope += step * v[_DIRECTION, i] * v[_GRADIENT, i]
                curvature += step * v[_DIRECTION, i] * v[_CHANGE, i]
                total += v[_CHANGE, i]
            read += size + 1
            if gain >= -1e-4 * slope and abs(total) < np.inf:
                least[problem] = value
                weight = curvature
                for i in range(size):
                    v[_POINT, moving[problem, i]] += step * v[_DIRECTION, i]
                    v[_GRADIENT, i] += v[_CHANGE, i]
                    total = 0.0
                    for j in range(size):
                        total += h[i, j] * v[_CHANGE, j]
                    v[_PRODUCT, i] = total
                    weight += total * v[_CHANGE, i]
                # Where the surface curves downwards BFGS has no update: keep the metric, and stride further.
                scale = step / curvature if curvature > 0 else 0.0
                weight = weight * scale * scale
                for i in range(size):
                    along = weight * v[_DIRECTION, i] - scale * v[_PRODUCT, i]
                    across = scale * v[_DIRECTION, i]
                    for j in range(size):
                        h[i, j] += along * v[_DIRECTION, j] - across * v[_PRODUCT, j]
                step = 3 * step if curvature < 0 else 1.0
                slope = 0.0
                for i in range(size):
                    total = 0.0
                    for j in range(size):
                        total -= h[i, j] * v[_GRADIENT, j]
                    v[_DIRECTION, i] = total
                    slope += total * v[_GRADIENT, i]
                    if step * abs(total) > _LONGEST_MOVE:
                        step = _LONGEST_MOVE / abs(total)
                if not slope < 0 or (gain < tolerance and -slope < tolerance and curvature > 0):
                    step = 0.0
                for other in range(eldest, len(sizes)):
                    if families[other] != families[problem]:
                        break
                    total = 0.0
                    for j in range(points.shape[1]):
                        total += (vectors[other, _POINT, j] - v[_POINT, j]) ** 2
                    if total < _SAME_TRACK**2 and least[other] < value:
                        step, least[problem] = 0.0, np.inf
            elif -slope > 1e-3 * tolerance:
                parabola = 0.5 * slope / (gain + slope)
                step *= parabola if 0.1 < parabola < 0.6 else 0.1
            else:
                step = 0.0
            stride[problem] = step
        if step:
            for row in range(written, written + size + 1):
                for j in range(points.shape[1]):
                    points[row, j] = v[_POINT, j]
            for i in range(size):
                j = moving[problem, i]
                moved = v[_POINT, j] + step * v[_DIRECTION, i]
                for row in range(written, written + size + 1):
                    points[row, j] = moved
                points[written + 1 + i, j] += _NUDGE
            written += size + 1
    return written
