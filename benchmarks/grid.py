"""Time the paper's 108-model grid beside statsforecast, pmdarima and statsmodels, on one core, and compare optima.

    python benchmarks/grid.py                 six of CONAF's regional series and two generated ones
    python benchmarks/grid.py mine.csv        the first eight series of a file with columns series,year,value

Needs the environment of benchmarks/requirements.txt. Series must be positive and have no gaps, for the peers' sake.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import pmdarima
import statsforecast.models
from statsmodels.tsa.arima.model import ARIMA
from threadpoolctl import threadpool_limits

import chilefire
from chilefire.models.arima.model import Arima
from chilefire.prepare.steps import prepare

ORDERS = list(product(range(3), range(4), range(3), range(3)))
PERIOD = 4
SHORTFALL = 0.1
LEAST_ROOT = 1.01


def with_statsforecast(method: str, z: np.ndarray, p: int, q: int, P: int, Q: int) -> Any:
    model = statsforecast.models.ARIMA((p, 1, q), PERIOD, (P, 0, Q), include_mean=False, method=method)
    return model.fit(z)


def with_pmdarima(z: np.ndarray, p: int, q: int, P: int, Q: int) -> Any:
    return pmdarima.ARIMA((p, 1, q), (P, 0, Q, PERIOD), with_intercept=False, suppress_warnings=True).fit(z)


def with_statsmodels(z: np.ndarray, p: int, q: int, P: int, Q: int) -> Any:
    """On the differences, so that its likelihood is the exact one."""
    return ARIMA(np.diff(z), order=(p, 0, q), seasonal_order=(P, 0, Q, PERIOD), trend="n").fit(cov_type="none")


PEERS: dict[str, Callable[..., Any]] = {
    "statsforecast": partial(with_statsforecast, "CSS-ML"),
    "statsforecast ML": partial(with_statsforecast, "ML"),
    "pmdarima": with_pmdarima,
    "statsmodels": with_statsmodels,
}


def peer_grid(fit: Callable[..., Any], z: np.ndarray) -> dict[tuple[int, ...], Any]:
    fits = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for order in ORDERS:
            with suppress(Exception):  # a peer's failure on one candidate only saves it time
                fits[order] = fit(z, *order)
    return fits


def own_grid(y: pd.Series) -> pd.DataFrame:
    return chilefire.search(y, p=range(3), d=1, q=range(4), P=range(3), Q=range(3), period=PERIOD, transform="log")


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    outcome = work()
    return time.process_time() - start, outcome


def default_series() -> dict[str, pd.Series]:
    figures = chilefire.load()
    wanted = [("hectares", code) for code in ("V", "RM", "VI", "VII")] + [("fires", code) for code in ("IX", "X")]
    series = {f"{code} {measure}": figures.series(measure, code) for measure, code in wanted}
    rng = np.random.default_rng(2027)
    for length in (30, 120):
        logs = np.cumsum(rng.normal(0, 0.15, length)) + rng.normal(8, 0.5, length)
        series[f"generated {length}"] = pd.Series(np.exp(logs))
    return series


def ends_rejected(y: pd.Series, fit: Any, p: int, q: int, P: int, Q: int) -> bool:
    """Whether statsmodels stopped early, on a slope that leads to a root inside the limit."""
    coefficients = {"ar": fit.arparams, "ma": fit.maparams}
    coefficients |= {"seasonal_ar": fit.seasonalarparams, "seasonal_ma": fit.seasonalmaparams}
    return Arima(p, 1, q, P, 0, Q, PERIOD).fit_near(prepare(y), **coefficients).min_root <= LEAST_ROOT


def measure(y: pd.Series, peers: list[str]) -> dict[str, float]:
    z = np.log(y.to_numpy())
    seconds = float(np.median([timed(partial(own_grid, y))[0] for _ in range(5)]))
    runs = {name: timed(partial(peer_grid, PEERS[name], z)) for name in peers}
    loglik = own_grid(y).set_index(["p", "q", "P", "Q"]).loglik
    with np.errstate(divide="ignore", invalid="ignore"):
        passed = {
            order: fit
            for order, fit in runs["statsmodels"][1].items()
            if np.abs([np.inf, *fit.arroots, *fit.maroots]).min() > LEAST_ROOT
        }
    short = [order for order, fit in passed.items() if not loglik[order] >= fit.llf - SHORTFALL]
    return {
        "n": len(y),
        "chilefire": seconds,
        **{name: run[0] for name, run in runs.items()},
        "ratio": min(run[0] for run in runs.values()) / seconds,
        "compared": len(passed),
        "ahead": sum(loglik[order] > fit.llf + SHORTFALL for order, fit in passed.items()),
        "short": len(short),
        "unfinished": sum(ends_rejected(y, passed[order], *order) for order in short),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", help="a CSV with the columns series, year and value")
    parser.add_argument("--series", type=int, default=8, help="how many to take")
    parser.add_argument("--quick", action="store_true", help="leave out the peers that are never the fastest")
    arguments = parser.parse_args()
    series = default_series()
    if arguments.file:
        groups = pd.read_csv(arguments.file).groupby("series", sort=False)
        series = {name: rows.set_index("year").value.sort_index() for name, rows in groups}
    usable = [(name, y) for name, y in series.items() if (y > 0).all() and np.ptp(y.index) + 1 == len(y)]
    peers = ["statsforecast ML", "statsmodels"] if arguments.quick else list(PEERS)

    own_grid(usable[0][1])  # loading and compiling are not timed, for any of them
    for name in peers:
        PEERS[name](np.log(usable[0][1].to_numpy()), 1, 0, 0, 0)
    table = pd.DataFrame.from_dict({name: measure(y, peers) for name, y in usable[: arguments.series]}, orient="index")
    print("CPU seconds for the grid. ratio: the fastest peer's time over chilefire's. compared: statsmodels' fits that")
    print(f"pass the root check; chilefire's log-likelihood is ahead or short of so many by more than {SHORTFALL}.")
    print("unfinished: those of the short whose statsmodels fit, when optimised further, fails the root check.\n")
    print(table.round(3).to_string())
    print(
        f"\nRatio: least {table.ratio.min():.0f}, median {table.ratio.median():.0f}. Most short: {table.short.max()}."
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
