"""The exact ARMA likelihood of a series without gaps, for `LANES` parameter vectors at a time.

Every quantity is a row with one lane for each vector, and every innermost loop runs along the lanes, which is what
lets the compiler use vector instructions. Polynomials are written 1 + a1 B + a2 B^2 + ..., the AR ones too.
"""

import math

import numpy as np

from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

LANES = 64
# The workspace is this many equal planes of rows. The last two hold the pure AR part's autocovariances.
FACTORS, AR, MA, COLUMN, _SPARE, _COVARIANCES, _PURE = range(7)
PLANES = 8
# The largest partial autocorrelation: at 1 an AR process has no variance.
LIMIT = 0.99999
# A one-step variance is never below the shocks' own, unless rounding has taken over.
LEAST_VARIANCE = 0.999
# The filter keeps related rows side by side, at offsets that are constants, and never reads one strip to write the
# next. Otherwise the compiler cannot rule out an overlap, and falls back on scalar code that is three times slower.
_OBSERVED, _GAIN, _TURN, _SQUARES, _DETERMINANT = range(0, 5 * LANES, LANES)
_STATE, _CHANGE = _AR, _COLUMN = 0, LANES


@compiled
def _add_product(work: Floats, to: int, first: int, second: int, sign: float) -> None:
    for lane in range(LANES):
        work[to, lane] += sign * work[first, lane] * work[second, lane]


@compiled
def _levinson(work: Floats, at: int, order: int, sign: float) -> None:
    """Raise (+1) the polynomial at row `at` to `order`, or lower it (-1) from there, by its last coefficient."""
    for j in range(1, order // 2 + 1):
        for lane in range(LANES):
            k = sign * work[at + order, lane]
            scale = 1.0 if sign > 0 else 1 / (1 - k * k)
            low, high = work[at + j, lane], work[at + order - j, lane]
            work[at + j, lane] = (low + k * high) * scale
            work[at + order - j, lane] = (high + k * low) * scale


@compiled
def expand(points: Floats, first: int, count: int, widths: Ints, period: int, work: Floats) -> int:
    """Fill the workspace for the points from `first` on, and return the number of states that they need.

    A point holds `widths` coordinates for the AR, seasonal AR, MA and seasonal MA factors in turn: partial
    autocorrelations before `minimise.fold`. The planes then hold the four factors, each after its
    leading 1; their AR and MA products; and the first column of the stationary covariance of Harvey's state vector.
    """
    rows = len(work) // PLANES
    for row in range(len(work)):
        for lane in range(LANES):
            work[row, lane] = 0.0
    ar, ma, column = AR * rows, MA * rows, COLUMN * rows
    spare, covariances, pure = _SPARE * rows, _COVARIANCES * rows, _PURE * rows

    at = before = order_before = p = q = len(work) - PLANES * rows  # zero, but numba would compile for a literal 0
    for factor in range(4):
        order = 0
        for j in range(1, widths[factor] + 1):
            used = False
            for lane in range(min(LANES, count - first)):
                x = points[first + lane, at - factor + j - 1]
                work[at + j, lane] = x
                used |= x != 0
            if used:
                order = j
                for lane in range(LANES):
                    x = work[at + j, lane]
                    work[at + j, lane] = LIMIT * x / (1 + x * x / 4)
                _levinson(work, at, j, 1.0)
        for lane in range(LANES):
            work[at, lane] = 1.0
        if factor % 2:
            for i in range(order_before + 1):
                for j in range(order + 1):
                    _add_product(work, (ar if factor == 1 else ma) + i + j * period, before + i, at + j, 1.0)
            p, q = q, order_before + order * period
        before, order_before = at, order
        at += widths[factor] + 1
    states = max(p, q + 1)

    # The pure AR process: down to its partial autocorrelations, then up again through the Yule-Walker equations.
    for j in range(p + 1):
        _add_product(work, spare + j, ar + j, ar, 1.0)
    _add_product(work, pure, ar, ar, 1.0)
    for j in range(p):
        _levinson(work, spare, p - j, -1.0)
        for lane in range(LANES):
            work[pure, lane] /= 1 - work[spare + p - j, lane] * work[spare + p - j, lane]
    for lag in range(1, states + q):
        if lag <= p:
            _levinson(work, spare, lag, 1.0)
        for j in range(1, min(lag, p) + 1):
            _add_product(work, pure + lag, spare + j, pure + lag - j, -1.0)

    # Passed through the MA filter, these give the autocovariances, and through the AR filter those give the column.
    for j in range(q + 1):
        for lane in range(LANES):
            work[spare, lane] = 0.0
        for i in range(q + 1 - j):
            _add_product(work, spare, ma + i, ma + i + j, 1.0)
        for lag in range(states):
            _add_product(work, covariances + lag, spare, pure + lag + j, 1.0)
            if j:
                _add_product(work, covariances + lag, spare, pure + abs(lag - j), 1.0)
    for i in range(states):
        for j in range(min(i, p) + 1):
            _add_product(work, column + i, ar + j, covariances + i - j, 1.0)
    return states


@compiled
def chandrasekhar(
    points: Floats,
    first: int,
    count: int,
    states: int,
    work: Floats,
    y: Floats,
    design: Floats,
    fixed: Floats,
    ring: Floats,
    totals: Floats,
    values: Floats,
) -> None:
    """Set each point's value to minus its log-likelihood per observation, less a constant. Call `expand` first.

    The variance is concentrated out, and a point's last coordinates are its coefficients on `design`. From a
    stationary start the state's covariance changes by a matrix of rank one at each step, so only its first column
    and that one vector are carried: the Chandrasekhar recursions. That vector and the state move up a place at each
    step, and so are kept in a ring.
    """
    rows, regressors = len(work) // PLANES, design.shape[1]
    ar, column = AR * rows, COLUMN * rows
    used = min(LANES, count - first)
    for j in range(regressors):
        for lane in range(used):
            work[j, lane] = points[first + lane, points.shape[1] - regressors + j]
    for i in range(states + 1):
        for lane in range(LANES):
            fixed[i, _AR + lane] = work[ar + i, lane]
            fixed[i, _COLUMN + lane] = work[column + i, lane]
            ring[i, _CHANGE + lane] = work[column + i + 1, lane] - work[ar + i + 1, lane] * work[column, lane]
            ring[i, _STATE + lane] = 0.0
    for lane in range(LANES):
        totals[_SQUARES + lane] = 1e-20
        totals[_DETERMINANT + lane] = 1.0

    head = 0
    for t in range(len(y)):
        value = y[t]
        for lane in range(LANES):
            totals[_OBSERVED + lane] = value
        for j in range(regressors):
            value = design[t, j]
            for lane in range(LANES):
                totals[_OBSERVED + lane] -= value * work[j, lane]
        for lane in range(LANES):
            variance, lead = fixed[0, _COLUMN + lane], ring[head, _CHANGE + lane]
            error, precision = totals[_OBSERVED + lane] - ring[head, _STATE + lane], 1 / variance
            totals[_GAIN + lane] = error * precision
            totals[_TURN + lane] = lead * precision if abs(lead) > 1e-30 else 0.0  # subnormal numbers are slow
            totals[_SQUARES + lane] += error * error * precision
            totals[_DETERMINANT + lane] *= variance if variance > LEAST_VARIANCE else np.nan
            fixed[0, _COLUMN + lane] = variance - lead * lead * precision
            ring[head, _STATE + lane] = ring[head, _CHANGE + lane] = 0.0
        at = head = head + 1 if head < states else 0
        for i in range(1, states + 1):
            for lane in range(LANES):
                m, w, k = fixed[i, _COLUMN + lane], ring[at, _CHANGE + lane], totals[_TURN + lane]
                moved = m * totals[_GAIN + lane] - fixed[i, _AR + lane] * totals[_OBSERVED + lane]
                ring[at, _STATE + lane] += moved
                ring[at, _CHANGE + lane] = w - m * k
                fixed[i, _COLUMN + lane] = m - w * k
            at = at + 1 if at < states else 0
    for lane in range(used):
        squares, determinant = totals[_SQUARES + lane], totals[_DETERMINANT + lane]
        values[first + lane] = 0.5 * (math.log(squares / len(y)) + math.log(determinant) / len(y))
