"""The reader's front door."""

from dataclasses import replace
from typing import Any

import pandas as pd

from chilefire.read.bundled import bundled
from chilefire.read.figures import COLUMNS, Figures
from chilefire.read.periods import parse_season
from chilefire.read.table import read_table


def load(*files: Any, until: int | str | None = None, **options: Any) -> Figures:
    """With no file, the bundled CONAF figures."""
    figures = bundled()
    if files:
        table = read_table(files[0]).rename(columns={"year": "season"})
        if "measure" not in table:
            table = table.melt([key for key in ("region", "season", "month") if key in table], var_name="measure")
        table = table.assign(region=table.get("region", "total"), month=table.get("month", pd.NA))
        table = table.dropna(subset="value").astype({"month": "Int64", "value": float})[COLUMNS]
        figures = Figures(table, regions={name: name for name in table.region if name != "total"})
    if last := parse_season(until):
        provisional = frozenset(season for season in figures.provisional if season <= last)
        return replace(figures, table=figures.table[figures.table.season <= last], provisional=provisional)
    return figures
