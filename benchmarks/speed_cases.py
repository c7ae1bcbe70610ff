"""What speed.py times. Inputs are generated: 60 seasons, 16 regions and 500 fires, or ten times as many."""

import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import chilefire

PMDARIMA_SCRIPT = f"""
import numpy as np, pandas as pd, pmdarima
table = pd.read_csv({str(Path(chilefire.__file__).parent / "data" / "conaf_seasons.csv")!r}).query("region == 'total'")
for measure in ("fires", "hectares"):
    mean, bounds = pmdarima.auto_arima(np.log(table[measure].to_numpy())).predict(6, return_conf_int=True, alpha=0.1)
    print(np.exp(mean), np.exp(bounds))
"""

COMMANDS = [
    "data {figures}",
    "forecast {figures}",
    "forecast {figures} --exceed 5000 -o odds.xlsx",
    "forecast {figures} --monthly",
    "forecast {figures} --monthly --model arima",
    "forecast {figures} --region all",
    "forecast {figures} --region R3",
    "diagnose {figures}",
    "search {figures}",
    "backtest {figures}",
    "season {figures} --through 2025-06",
    "report {figures} -o report.pdf",
    "reproduce",
    "area fit {fires} -o {fires}.model",
    "area predict {fires}.model {fires}",
    "area compare {fires} --runs 2 --jobs 1",
]


def seasons(count: int, seed: int = 0) -> pd.Series:
    rng = np.random.default_rng(seed)
    return pd.Series(np.exp(rng.normal(7, 0.5, count) + rng.normal(0, 0.08, count).cumsum()), range(2026 - count, 2026))


def regions(count: int, length: int = 60) -> pd.DataFrame:
    return pd.DataFrame({f"R{number}": seasons(length, number) for number in range(count)})


def months(years: int, seed: int = 0) -> pd.Series:
    shape = np.array([1, 1, 2, 4, 8, 16, 30, 22, 9, 4, 2, 1]) / 100
    values = np.outer(seasons(years, seed), shape).ravel() * np.random.default_rng(seed).lognormal(0, 0.4, 12 * years)
    return pd.Series(values, pd.period_range(end="2025-12", periods=12 * years, freq="M"))


def fires(count: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        rng.uniform((10, 15, 0, 0), (38, 90, 9, 2), (count, 4)), columns=["temp", "RH", "wind", "rain"]
    )
    return table.assign(area=np.exp(table.temp / 12 - table.RH / 50 + rng.normal(0, 1.5, count))).round(2)


def write_inputs(folder: Path) -> None:
    for scale in (1, 10):
        area = pd.concat({f"R{number}": months(60, number) for number in range(16 * scale)}, names=["region", "date"])
        table = pd.DataFrame({"fires": np.sqrt(area).round().astype(int), "hectares": area.round(2)})
        table.to_csv(folder / f"figures{scale}.csv")
        fires(500 * scale).to_csv(folder / f"fires{scale}.csv", index=False)


def peer(name: str, *arguments: Any, **options: Any) -> Any:
    return getattr(import_module("statsforecast.models"), name)(*arguments, **options)


def auto_arima(y: Any, **options: Any) -> Any:
    return peer("AutoARIMA", **options).forecast(np.asarray(y), 6, level=[90])


def peer_grid(y: pd.Series) -> None:
    for p, q, P, Q in product(range(3), range(4), range(3), range(3)):
        with suppress(Exception):  # a peer's failure on one candidate only saves it time
            peer("ARIMA", (p, 1, q), 4, (P, 0, Q), include_mean=False, method="ML").fit(np.log(y.to_numpy()))


def peer_tests(y: pd.Series) -> None:
    """statsmodels' own calls for what `diagnose` shows."""
    from statsmodels.nonparametric.smoothers_lowess import lowess
    from statsmodels.stats.diagnostic import acorr_ljungbox
    from statsmodels.tsa.stattools import acf, adfuller, kpss, pacf

    lowess(y, y.index)
    for z in (np.log(y), np.log(y).diff().dropna()):
        kpss(z), kpss(z, "ct"), adfuller(z), acorr_ljungbox(z, [10])
    acf(z), pacf(z)


def national(_: int) -> list[pd.Series]:
    return [chilefire.load().series(measure) for measure in ("fires", "hectares")]


class Case(NamedTuple):
    """`make` builds the input at a scale. The peer is statsforecast, unless the name says otherwise."""

    make: Callable[[int], Any]
    ours: Callable[[Any], Any]
    peer: Callable[[Any], Any] | None = None
    scales: tuple[int, ...] = (1, 10)
    peer_up_to: int = 10
    warm_up: Callable[[Any], Any] = lambda given: given


def one_series(ours: Callable[[Any], Any], rival: Callable[[Any], Any] | None = None) -> Case:
    return Case(lambda scale: seasons(60 * scale), ours, rival)


def model(name: str, rival: Callable[[Any], Any], count: int = 1) -> Case:
    """With a `count`, that many series in turn: a quick optimiser's time varies much from one to the next."""
    return Case(
        lambda scale: [seasons(60 * scale, seed) for seed in range(100, 100 + count)],
        lambda several: [chilefire.forecast(y, 6, name).quantiles([0.05, 0.5, 0.95]) for y in several],
        lambda several: [rival(y) for y in several],
    )


def on_logs(name: str, *arguments: Any, **options: Any) -> Callable[[Any], Any]:
    return lambda y: peer(name, *arguments, **options).forecast(np.log(y.to_numpy()), 6, level=[90])


FUNCTIONS = {
    "load": Case(lambda scale: f"figures{scale}.csv", lambda file: chilefire.load(file)),
    "forecast (AutoARIMA)": model("auto", auto_arima),
    "forecast, arima (the same grid)": model("arima", peer_grid),
    "forecast, arima(2,1,2), 20 series": model("arima(2,1,2)", on_logs("ARIMA", (2, 1, 2), method="ML"), 20),
    "forecast, damped, 20 series": model("damped", on_logs("AutoETS", model="AAN", damped=True), 20),
    "forecast, holt-winters, 20 series": model("holt-winters", on_logs("HoltWinters", 4), 20),
    "forecast, months (AutoETS)": Case(
        lambda scale: months(40 * scale),
        lambda y: chilefire.forecast(y, 12).to_frame(),
        on_logs("AutoETS", 12),
    ),
    "forecast, 345 regions (AutoARIMA)": Case(
        lambda scale: regions(345 * scale, 42),
        lambda table: chilefire.forecast(table).to_frame(),
        lambda table: [auto_arima(table[name]) for name in table],
        peer_up_to=1,
        warm_up=lambda table: table.iloc[:, :2],
    ),
    "forecast, 1,000 regions": Case(
        lambda scale: regions(1000 * scale, 42),
        lambda table: chilefire.forecast(table).to_frame(),
        warm_up=lambda table: table.iloc[:, :2],
    ),
    "risk": one_series(lambda y: chilefire.risk(chilefire.forecast(y), 2000)),
    "outlook": Case(lambda scale: months(40 * scale)[:-6], lambda y: chilefire.outlook(y, 1).to_frame()),
    "find_outliers": one_series(lambda y: chilefire.find_outliers(y)),
    "transform": one_series(lambda y: chilefire.transform(y, "box-cox")),
    "diagnose (statsmodels)": one_series(lambda y: chilefire.diagnose(y), peer_tests),
    "search (the same grid)": one_series(lambda y: chilefire.search(y, d=1), peer_grid),
    "rank_models": one_series(lambda y: chilefire.rank_models(y)),
    "backtest (AutoARIMA)": one_series(
        lambda y: chilefire.backtest(y, "auto").summary(),
        lambda y: [auto_arima(y.iloc[:-back]) for back in range(1, 21)],
    ),
    "backtest, Chile's grid at 20 origins (at 2)": Case(
        national,
        lambda both: [chilefire.backtest(y, "arima", origins=20) for y in both],
        lambda both: [peer_grid(y.iloc[:-back]) for y in both for back in (1, 2)],
        scales=(1,),
        warm_up=lambda both: both[:1],
    ),
    "report and save": Case(
        lambda scale: chilefire.load(f"figures{scale}.csv"),
        lambda figures: chilefire.save(chilefire.report(figures), "report.pdf"),
    ),
}


def time_call(name: str, side: int, scale: int) -> None:
    """Print the best of up to five calls, as many as fit in two seconds."""
    case = FUNCTIONS[name]
    work, given = (case.ours, case.peer)[side], case.make(scale)
    work(case.warm_up(case.make(1)))
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    print(min(times))
