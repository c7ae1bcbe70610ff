"""Score chilefire beside statsforecast and pmdarima on seasons that none of them has seen.

    python benchmarks/accuracy.py                 CONAF's national and regional series
    python benchmarks/accuracy.py FILE...         the total and the regions of any files that chilefire reads

Needs the environment of benchmarks/requirements.txt. docs/accuracy.md gives the method.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import pmdarima
from joblib import Parallel, delayed
from scipy.special import ndtri
from statsforecast.models import AutoARIMA, AutoETS, AutoTheta

import chilefire
from chilefire.evaluate.scores import PROBABILITIES, pinball

HORIZON, ORIGINS, LEAST_PAST = 6, 20, 15
REFERENCE = "last ten seasons"
SCORES = ndtri(PROBABILITIES)  # the last is the 95% quantile's
Forecaster = Callable[[np.ndarray], np.ndarray]


def own(model: str, past: np.ndarray) -> np.ndarray:
    return chilefire.forecast(past, HORIZON, model).quantile_array(PROBABILITIES)


def statsforecast(kind: type, past: np.ndarray) -> np.ndarray:
    levels = list(range(10, 100, 10))
    made = kind().forecast(past, HORIZON, level=levels)
    names = [*(f"lo-{level}" for level in reversed(levels)), "mean", *(f"hi-{level}" for level in levels)]
    return np.sort(np.column_stack([made[name] for name in names]), axis=1)


def stepwise(past: np.ndarray) -> np.ndarray:
    mean, bounds = pmdarima.auto_arima(past, error_action="ignore").predict(HORIZON, return_conf_int=True, alpha=0.1)
    return mean[:, None] + (bounds[:, 1] - mean)[:, None] * SCORES / SCORES[-1]


def on_logs(forecaster: Forecaster, past: np.ndarray) -> np.ndarray:
    return np.expm1(forecaster(np.log1p(past)))


MODELS: dict[str, Forecaster] = {
    "chilefire": partial(own, "auto"),
    "chilefire --model pipeline": partial(own, "pipeline"),
    REFERENCE: partial(own, "climatology"),
    "statsforecast AutoARIMA": partial(statsforecast, AutoARIMA),
    "statsforecast AutoARIMA on logs": partial(on_logs, partial(statsforecast, AutoARIMA)),
    "statsforecast AutoETS on logs": partial(on_logs, partial(statsforecast, AutoETS)),
    "statsforecast AutoTheta on logs": partial(on_logs, partial(statsforecast, AutoTheta)),
    "pmdarima on logs": partial(on_logs, stepwise),
}


def tallies(name: str, values: np.ndarray) -> list[dict]:
    """An origin at which any model fails is left out for all of them."""
    rows = []
    for known in range(max(LEAST_PAST, len(values) - ORIGINS), len(values)):
        actual = values[known : known + HORIZON]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                made = {model: forecaster(values[:known].copy())[: len(actual)] for model, forecaster in MODELS.items()}
            except Exception as error:  # the peers raise many kinds
                print(f"{name}, after {known} seasons, is left out: {error}")
                continue
        for model, quantiles in made.items():
            quantiles = np.maximum(quantiles, 0)
            inside = (actual >= quantiles[:, 0]) & (actual <= quantiles[:, -1])
            loss = pinball(quantiles, actual).sum()
            rows.append({"series": name, "model": model, "loss": loss, "inside": inside.sum(), "count": len(actual)})
    return rows


def series_in(figures: chilefire.Figures) -> dict[str, np.ndarray]:
    """Final figures only, with no gap (the peers take none) and no change of borders."""
    split = {code for child, (parent, _) in figures.split_from.items() for code in (child, parent)}
    series = {}
    for measure in figures.measures:
        for code, column in figures.by_region(measure).items():
            final = column.drop(list(figures.provisional), errors="ignore").dropna()
            if code not in split and len(final) > LEAST_PAST + 1 and np.ptp(final.index) + 1 == len(final):
                series[f"{code} {measure}"] = final.to_numpy()
    return series


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--jobs", type=int, default=-1)
    arguments = parser.parse_args()
    series = series_in(chilefire.load(*arguments.files))
    if not series:
        raise SystemExit(f"No series has {LEAST_PAST + 2} seasons without a gap.")
    parts = Parallel(arguments.jobs)(delayed(tallies)(*named) for named in series.items())
    sums = pd.DataFrame([row for part in parts for row in part]).groupby(["series", "model"]).sum()
    losses = sums.loss.unstack()
    ratios = losses[losses[REFERENCE] > 0].pipe(lambda loss: loss.div(loss[REFERENCE], axis="index"))
    counts = sums.groupby("model").sum()
    table = pd.DataFrame(
        {"score": np.exp(np.log(ratios).mean()), "worst": ratios.max(), "in 90% range": counts.inside / counts["count"]}
    )
    print(f"{len(ratios)} series. Pinball loss over that of the {REFERENCE}: lower is better, and 1 is no skill.\n")
    print(table.join(ratios.filter(regex="^total ", axis="index").T).sort_values("score").round(3).to_string())


if __name__ == "__main__":
    main()
