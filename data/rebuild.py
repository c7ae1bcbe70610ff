"""Rebuild the tables in `chilefire/data` from CONAF's files, with the project's own reader.

    python data/rebuild.py FOLDER

FOLDER holds `raw/` and `records/`, with the files that README.md lists.
"""

import sys
from pathlib import Path

import pandas as pd

from chilefire import load
from chilefire.core.files import write_atomically
from chilefire.read.knowledge.publishers import conaf

HERE = Path(__file__).parent
KEY = ["region", "season", "month"]
MEASURES = ["fires", "hectares"]

# Before a region has figures of its own, the workbooks print zeros or nothing.
FIRST_SEASONS = {code: conaf().first_season(code) for code in conaf().regions}
# The monthly workbooks have these two regions' columns swapped, as their annual totals and the fire records show.
SWAPPED = [("fires", 2017), ("hectares", 2014), ("hectares", 2017)]
# These regions' hectares were never split by month, so the blanks and zeros printed for them are unknown.
WITHOUT_MONTHS = {1985: ["III", "VII", "XI", "XII"], 1986: ["III", "XI", "XII"]}


def read(path: Path) -> pd.DataFrame:
    rows = load(path).to_frame()
    return rows.assign(month=rows.month.fillna(0).astype(int))


def with_every_region(rows: pd.DataFrame) -> pd.DataFrame:
    """In a season that is covered, a region that is left out or blank had no fire."""
    times = rows[["measure", "season", "month"]].drop_duplicates()
    grid = times.merge(pd.DataFrame({"region": ["total", *conaf().regions]}), how="cross")
    grid = grid[grid.season >= grid.region.map(FIRST_SEASONS).fillna(0)]
    return grid.merge(rows, how="left").fillna({"value": 0.0})


def corrected_months(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows.month > 0].copy()
    swapped = pd.MultiIndex.from_frame(rows[["measure", "season"]]).isin(SWAPPED)
    rows.loc[swapped, "region"] = rows.region[swapped].replace({"X": "XIV", "XIV": "X"})
    rows = with_every_region(rows)
    for season, regions in WITHOUT_MONTHS.items():
        rows = rows[~((rows.measure == "hectares") & (rows.season == season) & rows.region.isin(regions))]
    return rows


def tables(folder: Path) -> dict[str, str]:
    """Each bundled table's text, by file name. Of two sources of a figure, the first listed is kept."""
    raw, records = folder / "raw", folder / "records"
    fires_2020 = with_every_region(read(records / "fires_2019_2020.csv"))
    sources = [
        read(raw / "national_1964_2019.xls"),
        with_every_region(read(raw / "regional_1977_2019.xls")),
        with_every_region(read(raw / "comuna_1985_2024.xlsx").query("season > 2019")),
        corrected_months(read(raw / "monthly_fires_1985_2024.xls")),
        corrected_months(read(raw / "monthly_hectares_1985_2019.xls")),
        fires_2020.query("measure == 'hectares' and month > 0"),
        with_every_region(read(HERE / "season_2025.csv")),
        with_every_region(read(records / "fires_2025_2026.csv")),
    ]
    rows = pd.concat(sources).drop_duplicates([*KEY, "measure"])
    wide = rows.pivot(index=KEY, columns="measure", values="value")[MEASURES].round(2).reset_index()
    order = {"region": ["total", *conaf().regions].index, "month": lambda month: (month - 7) % 12, "season": int}
    wide = wide.sort_values(KEY, key=lambda column: column.map(order[column.name]))
    parts = {"conaf_seasons.csv": wide[wide.month == 0].drop(columns="month"), "conaf_months.csv": wide[wide.month > 0]}
    return {name: part.to_csv(index=False, float_format="%.12g", lineterminator="\n") for name, part in parts.items()}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name, text in tables(Path(sys.argv[1])).items():
        write_atomically(HERE.parent / "chilefire" / "data" / name, text.encode())
