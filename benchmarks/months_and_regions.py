"""Backtest the monthly default against climatology, and coherent regional forecasts against separate ones.

python benchmarks/months_and_regions.py [FILE...]        with no file, on CONAF's figures
"""

import sys

import numpy as np
import pandas as pd

import chilefire
from chilefire.evaluate.rolling import Trial
from chilefire.evaluate.scores import PROBABILITIES, pinball
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.from_figures import history_of
from chilefire.forecasts.single import Recipe
from chilefire.series.history import FEWEST_VALUES
from chilefire.series.regions import RegionTable

HORIZON, ORIGINS = 6, 20


def geometric_mean(ratios: pd.Series) -> float:
    return float(np.exp(np.log(ratios[np.isfinite(ratios) & (ratios > 0)]).mean()))


def months(figures: chilefire.Figures, measure: str) -> dict[str, float]:
    """The twelve months from each season's end: pinball loss over that of each month's last ten seasons."""
    ratios = {}
    for code in ("total", *figures.regions):
        history = history_of(figures, measure, code, by_month=True)
        if len(history.known) >= 20 * 12 and not any(
            code in (new, old) for new, (old, _) in figures.split_from.items()
        ):
            tested = chilefire.backtest(history, "auto", 12, totals=figures.series(measure, code))
            ratios[code] = 1 - tested.summary(by=None).set_index("model").skill["auto"]
    return {"total": ratios.pop("total"), "regions": geometric_mean(pd.Series(ratios)), "count": len(ratios)}


def regions(figures: chilefire.Figures, measure: str) -> dict[str, float]:
    """Pinball loss over that of forecasting each region alone, as a geometric mean over regions."""
    trial, recipe = Trial(RegionTable(figures.by_region(measure)), HORIZON), Recipe()
    rows = []
    for known in trial.origins(ORIGINS):
        (total, _), *parts = trial.forecasts(known, recipe)
        for coherent, actual in parts:
            past = coherent.history
            if len(past.known) >= FEWEST_VALUES and past.index[-1] == total.history.index[-1]:
                forecasts = {
                    "coherent": coherent.quantile_array(PROBABILITIES),
                    "separate": recipe.forecast(past, HORIZON).quantile_array(PROBABILITIES),
                    "as a share of the total": as_a_share(coherent, total),
                    "last ten seasons": Recipe("climatology").forecast(past, HORIZON).quantile_array(PROBABILITIES),
                }
                losses = {name: np.nansum(pinball(quantiles, actual)) for name, quantiles in forecasts.items()}
                rows.append({"region": past.region, **losses})
    losses = pd.DataFrame(rows).groupby("region").sum()
    return {name: geometric_mean(losses[name] / losses.separate) for name in losses} | {"count": len(losses)}


def as_a_share(region: Forecast, total: Forecast) -> np.ndarray:
    """Another way to borrow the total's strength: forecast the region's share, and multiply."""
    past = region.history
    shares = Recipe(seed=1).forecast(past.holding(past.values / total.history.on(past.index)), HORIZON).paths
    return np.quantile(np.minimum(shares, 1) * total.paths, PROBABILITIES, axis=0).T


def main() -> None:
    figures = chilefire.load(*sys.argv[1:])
    for test, applies in ((months, figures.table.month.notna().any()), (regions, bool(figures.regions))):
        if applies:
            table = pd.DataFrame({measure: test(figures, measure) for measure in figures.measures}).T
            print(f"{test.__doc__}\n\n{table.round(3).to_string()}\n")


if __name__ == "__main__":
    main()
