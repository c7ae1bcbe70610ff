"""Do the default model's settings hold on countries that had no part in choosing them?

    python benchmarks/countries_left_out.py PANEL.csv

An annual panel has the columns `series,year,value`, and checks `auto`. A monthly one has, in whole seasons,
`series,season_start,date,value`, and checks the outlook after 5, 6, 7 and 8 months. A series' name begins with its
country and a slash.

Every combination of a grid of settings is backtested. Each country is then scored with the combination that did best on
all the others. A score is the pinball loss over that of the last ten seasons' own quantiles, as a geometric mean over
series: below 1 is skill.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.evaluate.scores import PROBABILITIES, pinball
from chilefire.forecasts.season.ledger import Ledger, open_ledger
from chilefire.forecasts.season.remainder import Remainder
from chilefire.models.auto import Auto

HORIZON, FEWEST_SEASONS, MOST_ORIGINS, REFERENCE_SEASONS = 6, 15, 20, 10
ANNUAL_GRID = {
    "speed": (0.02, 0.04, 0.08),
    "noise_effect": (0.0, 1.0, 2.0),
    "slope_share": (0.0, 0.02),
    "skew": (0.0, 0.1),
}
SEASON_GRID = {"persistence": (0.0, 0.2, 0.35, 0.5), "recency": (0.25, 0.5, 1.0)}


@dataclass(frozen=True)
class Origin:
    """What a model may see, the seasons' totals before, and what then happened."""

    series: str
    known: Any
    before: Floats
    actual: Floats


Forecaster = Callable[[Any, Origin], Floats]


def starts(seasons: int) -> range:
    return range(max(FEWEST_SEASONS, seasons - MOST_ORIGINS), seasons)


def annual_origins(panel: pd.DataFrame) -> Iterator[Origin]:
    for name, rows in panel.groupby("series"):
        values = rows.sort_values("year").value.to_numpy(float)
        for at in starts(len(values)):
            yield Origin(str(name), values[:at], values[:at], values[at : at + HORIZON])


def season_origins(panel: pd.DataFrame, months: int) -> Iterator[Origin]:
    for (name, start), rows in panel.groupby(["series", "season_start"]):
        monthly = pd.Series(rows.value.to_numpy(float), pd.PeriodIndex(rows.date, freq="M")).sort_index()
        totals = monthly.to_numpy().reshape(-1, 12).sum(axis=1)
        for at in starts(len(totals)):
            ledger = open_ledger(monthly.iloc[: 12 * at + months], start, None, None)
            yield Origin(name, ledger, totals[:at], totals[at : at + 1])


def seasons_ahead(model: Auto, origin: Origin) -> Floats:
    return model.average(origin.known).predict(len(origin.actual)).quantiles(PROBABILITIES)


def final_total(model: Remainder, origin: Origin) -> Floats:
    ledger: Ledger = origin.known
    return ledger.so_far + model.predict(ledger).quantiles(PROBABILITIES)


def climatology(_: None, origin: Origin) -> Floats:
    return np.tile(np.quantile(origin.before[-REFERENCE_SEASONS:], PROBABILITIES), (len(origin.actual), 1))


def tally(model: Any, forecaster: Forecaster, origins: Sequence[Origin]) -> pd.DataFrame:
    """By series: the summed loss, and how many outcomes were inside and above the 90% range."""
    quantiles = np.vstack([forecaster(model, origin) for origin in origins])
    actual = np.concatenate([origin.actual for origin in origins])
    outcomes = {
        "loss": pinball(quantiles, actual),
        "inside": (quantiles[:, 0] <= actual) & (actual <= quantiles[:, -1]),
        "above": actual > quantiles[:, -1],
        "count": 1,
    }
    return pd.DataFrame(outcomes).groupby(np.array([origin.series for origin in origins for _ in origin.actual])).sum()


def compare(kind: type, grid: dict[str, Any], forecaster: Forecaster, origins: Sequence[Origin]) -> pd.DataFrame:
    reference = tally(None, climatology, origins).loss
    country = reference.index.str.split("/").str[0]
    models = {kind(**dict(zip(grid, values, strict=True))) for values in product(*grid.values())} | {kind()}
    tallies = {model: tally(model, forecaster, origins) for model in sorted(models, key=repr)}

    def log_ratios(table: pd.DataFrame) -> pd.Series:
        return np.log(table.loss / reference)

    def left_out(name: str) -> pd.DataFrame:
        return min(tallies.values(), key=lambda table: log_ratios(table)[country != name].mean())[country == name]

    def summary(table: pd.DataFrame) -> dict[str, float]:
        ratios = log_ratios(table)
        return {
            "score": np.exp(ratios.mean()),
            "by_country": np.exp(ratios.groupby(lambda name: name.split("/")[0]).mean().mean()),
            "worst": np.exp(ratios.max()),
            "cover90": table.inside.sum() / table["count"].sum(),
            "above": table.above.sum() / table["count"].sum(),
        }

    unseen = pd.concat(map(left_out, country.unique()))
    return pd.DataFrame({"as shipped": summary(tallies[kind()]), "countries left out": summary(unseen)}).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("panel", help="a CSV file")
    panel = pd.read_csv(parser.parse_args().panel)
    if panel.series.str.split("/").str[0].nunique() < 2:
        parser.error("the panel needs series from at least two countries")
    if "date" in panel:
        tables = {
            months: compare(Remainder, SEASON_GRID, final_total, list(season_origins(panel, months)))
            for months in (5, 6, 7, 8)
        }
        result = pd.concat(tables, names=["months"])
    else:
        result = compare(Auto, ANNUAL_GRID, seasons_ahead, list(annual_origins(panel)))
    print(result.round(3).to_string())


if __name__ == "__main__":
    main()
