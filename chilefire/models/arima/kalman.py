"""The ordinary Kalman filter on the undifferenced series: fitted values, the final state, and series with gaps."""

import numpy as np

from chilefire.core.arrays import Floats, Ints
from chilefire.core.compiled import compiled

# Rows of `vectors`.
STATE, INTEGRATED_AR, MOVING_AVERAGE, _COLUMN, _GAIN = range(5)
VECTORS = 5


def start_up(known: np.ndarray, differencing: Floats) -> tuple[Ints, Floats]:
    """The steps that fix the unknown starting values of an integrated series, and the filter's gain at each.

    Without gaps they are the first d + sD. These are the gains of the exact diffuse filter before the
    AR polynomial is applied, and so do not depend on any parameter. Fewer come back if gaps leave some value unfixed.
    """
    order = len(differencing) - 1
    solutions = np.eye(len(known) + order, order)  # of differencing(B) y = 0
    unknown, gains = np.eye(order), np.zeros((order, order))
    steps: list[int] = []
    for t in range(len(known)):
        if len(steps) == order:
            break
        solutions[t + order] = -differencing[:0:-1] @ solutions[t : t + order]
        direction = unknown @ solutions[t]
        if known[t] and direction @ direction > 1e-14 * (solutions[t] @ solutions[t]):
            direction /= direction @ solutions[t]
            gains[len(steps)] = np.convolve(solutions[t : t + order] @ direction, differencing)[:order]
            unknown -= np.outer(direction, unknown @ solutions[t])
            steps.append(t)
    return np.array(steps, dtype=np.int64), gains


@compiled
def kalman(
    ar: Floats,
    ma: Floats,
    column: Floats,
    states: int,
    differencing: Floats,
    start_steps: Ints,
    start_gains: Floats,
    series: Floats,
    predicted: Floats,
    variances: Floats,
    vectors: Floats,
    covariance: Floats,
) -> None:
    """Fill `predicted` and `variances` for each row of `series`, from the same lane of `kernel.expand`'s planes.

    `vectors` and the upper triangle of `covariance` are left holding the last row's state for the step after its end.
    """
    order = len(start_steps)
    size = states + order
    for lane in range(len(series)):
        for i in range(size + 1):
            total = 0.0
            for j in range(order + 1):
                if 0 <= i - j <= states:
                    total += differencing[j] * ar[i - j, lane]
            vectors[STATE, i], vectors[INTEGRATED_AR, i] = 0.0, total
            vectors[MOVING_AVERAGE, i] = ma[i, lane] if i < states else 0.0
            for j in range(size + 1):
                covariance[i, j] = 0.0
        for back in range(states):  # the stationary covariance, from its first column
            i = states - 1 - back
            for j in range(i, states):
                total = covariance[i + 1, j + 1] + ma[i, lane] * ma[j, lane] - column[i + 1, lane] * ar[j + 1, lane]
                covariance[i, j] = total + ar[i + 1, lane] * (column[0, lane] * ar[j + 1, lane] - column[j + 1, lane])

        started = 0
        for t in range(series.shape[1]):
            value, expected, variance = series[lane, t], vectors[STATE, 0], covariance[0, 0]
            predicted[lane, t], variances[lane, t] = expected, variance
            missing = value != value
            starting = started < order and start_steps[started] == t
            if missing:
                value = expected
            for i in range(size):
                vectors[_COLUMN, i] = covariance[0, i + 1]
                gain = vectors[INTEGRATED_AR, i + 1] if missing else covariance[0, i + 1] / variance
                if starting:
                    gain = 0.0
                    for j in range(order):
                        if 0 <= i + 1 - j <= states:
                            gain += start_gains[started, j] * ar[i + 1 - j, lane]
                vectors[_GAIN, i] = gain
                carried = vectors[STATE, i + 1] - vectors[INTEGRATED_AR, i + 1] * value
                vectors[STATE, i] = carried + gain * (value - expected)
            started += starting
            for i in range(size):
                gain, shock = vectors[_GAIN, i], vectors[MOVING_AVERAGE, i]
                excess = variance * gain - vectors[_COLUMN, i]
                for j in range(i, size):
                    total = covariance[i + 1, j + 1] + shock * vectors[MOVING_AVERAGE, j]
                    covariance[i, j] = total + excess * vectors[_GAIN, j] - gain * vectors[_COLUMN, j]
