"""The likelihood of a regression with ARIMA errors, for every order up to a largest one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.models.arima import kalman, kernel
from chilefire.models.arima.kernel import LANES
from chilefire.models.arima.standardised import Standardised
from chilefire.models.minimise import unfold
from chilefire.models.predictive import Gaussian

# The orders p, P, q and Q: the AR factors, then the MA ones, as the kernel holds them.
Orders = tuple[int, int, int, int]


@dataclass(frozen=True, eq=False)
class Filtered:
    """A row for each point, on the scale of the data. A step that is not scored is NaN.

    Attributes:
        fitted: One-step predictions.
        residuals: Their errors, each scaled to the variance of the shocks.
    """

    fitted: Floats
    residuals: Floats
    variance: Floats
    loglik: Floats


class Likelihood:
    """A point holds the coordinates of `kernel.expand`, then the standardised regression's coefficients.

    A smaller model is a point whose further coordinates are zero.
    """

    def __init__(self, data: Standardised, largest: Orders) -> None:
        self.data = data
        self.widths = np.array(largest, dtype=np.int64)
        self.lags = sum(largest)
        self.width = self.lags + data.design.shape[1]
        p, seasonal_p, q, seasonal_q = largest
        states = max(p + seasonal_p * data.period, q + seasonal_q * data.period + 1)
        rows = max(states + 2, self.width + 4)
        self._work = _aligned_zeros(kernel.PLANES * rows * LANES).reshape(-1, LANES)
        self._fixed, self._ring = _aligned_zeros(4 * (states + 1) * LANES).reshape(2, -1, 2 * LANES)
        self._totals = _aligned_zeros(5 * LANES)
        self._planes = self._work.reshape(kernel.PLANES, rows, LANES)
        size = states + len(data.differencing)
        self._vectors, self._covariance = np.zeros((kalman.VECTORS, size)), np.zeros((size, size))

    def objective(self, points: Floats, count: int, values: Floats) -> None:
        """Minus the log-likelihood per observation, less a constant."""
        data, work, widths = self.data, self._work, self.widths
        if data.has_gaps:
            for first, (_, errors, variances) in zip(range(0, count, LANES), self._filter(points[:count]), strict=True):
                values[first : first + len(errors)] = _concentrated(errors, variances)[2]
            return
        y, design = data.differenced, data.differenced_design
        for first in range(0, count, LANES):
            states = kernel.expand(points, first, count, widths, data.period, work)
            kernel.chandrasekhar(
                points, first, count, states, work, y, design, self._fixed, self._ring, self._totals, values
            )

    def filtered(self, points: Floats) -> Filtered:
        data = self.data
        errors, variances = np.concatenate([block[1:] for block in self._filter(points)], axis=1)
        scaled, variance, value = _concentrated(errors, variances)
        fitted, residuals = np.full((2, len(points), len(data.z)), np.nan)
        fitted[:, data.scored] = data.z[data.scored] - data.scale * errors
        residuals[:, data.scored] = data.scale * scaled
        constant = 0.5 * np.log(2 * np.pi * np.e * data.scale**2) if data.scale else np.nan
        return Filtered(fitted, residuals, variance * data.scale**2, -data.count * (value + constant))

    def factors(self, points: Floats) -> Floats:
        """4 x points x coefficients: each factor as 1 + a1 x + a2 x^2 + ..., less its 1 and padded with zeros."""
        factors = np.zeros((4, len(points), max(self.widths.max(), 1)))
        for first in range(0, len(points), LANES):
            kernel.expand(points, first, len(points), self.widths, self.data.period, self._work)
            at = 1
            for factor, width in zip(factors, self.widths.tolist(), strict=True):
                factor[first : first + LANES, :width] = self._work[at : at + width, : len(points) - first].T
                at += width + 1
        return factors

    def point(self, factors: list[Floats]) -> Floats:
        """The point of these four stable factors, with the regression at its least-squares start."""
        point = np.zeros(self.width)
        for at, factor in zip(np.cumsum(self.widths) - self.widths, factors, strict=True):
            point[at : at + len(factor)] = unfold(np.clip(reflections(factor) / kernel.LIMIT, -1, 1))
        return point

    def ahead(self, point: Floats, horizon: int) -> Gaussian:
        """The distribution of the standardised ARIMA errors' next steps, at unit shock variance."""
        (states, _, _), *_ = self._filter(point[None])
        size = states + len(self.data.differencing) - 1
        state, ar, ma = self._vectors[[kalman.STATE, kalman.INTEGRATED_AR, kalman.MOVING_AVERAGE], : size + 1]
        response = np.eye(horizon, size + 1)  # of each step to each element of the state
        for step in range(1, horizon):
            response[step] -= ar[1 : step + 1] @ response[step - 1 :: -1][:size]
        upper = np.triu(self._covariance[: size + 1, : size + 1])
        lags = np.subtract.outer(np.arange(horizon), np.arange(1, horizon))  # the first shock is in the state
        shocks = np.where(lags >= 0, (response @ ma)[lags], 0)
        return Gaussian(response @ state, response @ (upper + np.triu(upper, 1).T) @ response.T + shocks @ shocks.T)

    def _filter(self, points: Floats) -> Iterator[tuple[int, Floats, Floats]]:
        """For each block of points: the number of states, and the scored steps' errors and relative variances."""
        data, planes = self.data, self._planes
        for first in range(0, len(points), LANES):
            states = kernel.expand(points, first, len(points), self.widths, data.period, self._work)
            series = data.y - points[first : first + LANES, self.lags :] @ data.design.T
            predicted, variances = np.empty((2, *series.shape))
            kalman.kalman(
                *(planes[kernel.AR], planes[kernel.MA], planes[kernel.COLUMN], states),
                *(data.differencing, data.start_steps, data.start_gains),
                *(series, predicted, variances, self._vectors, self._covariance),
            )
            yield states, (series - predicted)[:, data.scored], variances[:, data.scored]


def reflections(polynomials: Floats) -> Floats:
    """The partial autocorrelations of 1 + a1 x + ..., along the last axis. All are inside (-1, 1) if it is stable.

    >>> reflections(np.array([0.75, 0.5]))
    array([0.5, 0.5])
    """
    a = np.array(polynomials, dtype=float)
    with np.errstate(all="ignore"):
        for order in range(a.shape[-1] - 1, 0, -1):
            k = a[..., order, None]
            a[..., :order] = (a[..., :order] - k * a[..., order - 1 :: -1]) / (1 - k * k)
    return a


def _concentrated(errors: Floats, variances: Floats) -> tuple[Floats, Floats, Floats]:
    """Scaled errors, the likeliest shock variance, and the objective."""
    variances = np.where(variances > kernel.LEAST_VARIANCE, variances, np.nan)
    scaled = errors / np.sqrt(variances)
    variance = np.mean(scaled**2, axis=1) + 1e-20 / errors.shape[1]
    return scaled, variance, 0.5 * (np.log(variance) + np.log(variances).mean(axis=1))


def _aligned_zeros(size: int) -> Floats:
    """Zeros that begin on a cache line, so that no vector load straddles two."""
    room = np.zeros(size + 8)
    return room[-room.ctypes.data % 64 // 8 :][:size]
