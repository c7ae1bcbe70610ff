"""The recursion that every smoother shares, in error-correction form."""

import math

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.compiled import compiled
from chilefire.models.minimise import fold

# Columns of a row of parameters. The seasonal states take the columns from SEASONS on.
ALPHA, BETA, GAMMA, PHI, LEVEL, SLOPE, SEASONS = range(7)
LEAST_DAMPING, MOST_DAMPING = 0.8, 0.98
SLOPE_UNIT = 0.1
_FLOOR, _CEILING = 1e-30, 1e30
_fold = compiled(fold)


@compiled
def to_parameters(
    rows: Floats, trend: bool, damped: bool, tied: bool, growth: bool, seasonal: bool, proportional: bool
) -> None:
    """Overwrite the optimiser's unbounded points with the parameters that they stand for."""
    for at in range(len(rows)):
        row = rows[at]
        for weight in range(LEVEL):
            row[weight] = (1 + _fold(row[weight])) / 2
        row[PHI] = LEAST_DAMPING + (MOST_DAMPING - LEAST_DAMPING) * row[PHI] if damped else 1.0
        row[SLOPE] *= SLOPE_UNIT
        if tied:
            row[BETA] = row[ALPHA] / (2 - row[ALPHA])
            row[ALPHA] *= 2 - row[ALPHA]
        row[BETA] *= trend
        row[GAMMA] *= seasonal
        row[-1] = 0.0
        for state in range(SEASONS, len(row) - 1):
            row[-1] -= row[state]
        for state in range(LEVEL, len(row)):
            if growth if state < SEASONS else proportional:
                row[state] = math.exp(row[state])


@compiled
def smooth(
    rows: Floats, y: Floats, shocks: Floats, growth: bool, proportional: bool, kept: Floats, values: Floats
) -> None:
    """Run each row of parameters through y, and then through its row of `shocks`. The seasonal states are overwritten.

    `growth` makes the trend a ratio, and `proportional` the seasonal states. With either, forecasts must be positive,
    shocks multiply them, and errors are scored as log ratios: on the raw scale one extreme season would decide the
    fit. `kept` gets the last steps: one-step forecasts within y, and simulated values after it. `values` gets half the
    log of the sum of squared errors.
    """
    positive = growth or proportional
    steps = len(y) + shocks.shape[1]
    for row in range(len(rows)):
        alpha, phi = rows[row, ALPHA], rows[row, PHI]
        beta, gamma = alpha * rows[row, BETA], (1 - alpha) * rows[row, GAMMA]
        level, slope = rows[row, LEVEL], rows[row, SLOPE]
        squares, phase = 1e-30, SEASONS
        for t in range(steps):
            slope *= phi
            trend = level * slope if growth else level + slope
            if proportional and t >= len(y) and trend < level / 2:  # carried on, a falling line would reach zero
                trend = level / 2
            if positive and not _FLOOR < trend < _CEILING:
                trend = _CEILING if trend >= _CEILING else _FLOOR
                if t < len(y):
                    squares = np.inf
            season = rows[row, phase]
            shown = expected = trend * season if proportional else trend + season
            if t < len(y):
                error = y[t] - expected if y[t] == y[t] else 0.0
                miss = math.log(y[t] / expected) if positive and error else error
                squares += miss * miss
            else:
                shown = expected * shocks[row, t - len(y)] if positive else expected + shocks[row, t - len(y)]
                error = shown - expected
            if t >= steps - kept.shape[1]:
                kept[row, t - steps + kept.shape[1]] = shown
            if proportional:
                rows[row, phase] = season + gamma * error / trend
                error = error / season if season > 0 else 0.0
            else:
                rows[row, phase] = season + gamma * error
            slope += beta * error / (level + _FLOOR) if growth else beta * error
            level = trend + alpha * error
            phase = phase + 1 if phase + 1 < rows.shape[1] else SEASONS
        values[row] = 0.5 * math.log(squares)
