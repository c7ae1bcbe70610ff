"""CONAF's figures, as shipped in `chilefire/data`."""

from importlib.resources import files

import numpy as np
import pandas as pd

from chilefire.read.figures import Figures
from chilefire.read.knowledge.publishers import conaf

_MEASURES = ("fires", "hectares")


def bundled() -> Figures:
    tables = [_tidy(name) for name in ("conaf_seasons.csv", "conaf_months.csv")]
    table = pd.concat([rows[measure] for measure in _MEASURES for rows in tables], ignore_index=True)
    publisher = conaf()
    return Figures(
        table,
        season_start=publisher.season_start or 1,
        regions=publisher.names,
        split_from=publisher.split_from,
        provisional=frozenset(publisher.provisional),
        source=publisher.credit,
    )


def _tidy(name: str) -> dict[str, pd.DataFrame]:
    with files("chilefire").joinpath("data", name).open("rb") as file:
        wide = pd.read_csv(file, dtype=dict.fromkeys(_MEASURES, float))
    has_months = "month" in wide
    months = wide.month.to_numpy() if has_months else np.zeros(len(wide), dtype=np.int64)
    month = pd.arrays.IntegerArray(months, np.full(len(wide), not has_months))
    columns = {"region": wide.region, "measure": "", "season": wide.season, "month": month}
    return {
        measure: pd.DataFrame(columns | {"measure": measure, "value": wide[measure]})[wide[measure].notna()]
        for measure in _MEASURES
    }
