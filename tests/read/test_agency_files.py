"""Agencies' own files against the values printed in them."""

import runpy
from pathlib import Path

import pandas as pd
import pytest

from chilefire import ChilefireError
from chilefire.read.load import load

WORKBOOKS = """national_1964_2019.xls regional_1977_2019.xls monthly_fires_1985_2019.xls monthly_fires_1985_2024.xls
monthly_hectares_1985_2019.xls comuna_1985_2024.xlsx large_fires_1985_2019.xls hourly_fires_1985_2019.xls
cause_fires_1987_2019.xls cause_fires_1987_2024.xls cause_hectares_1987_2019.xls"""
FILES = {
    **{f"chile/raw/{name}": {} for name in WORKBOOKS.split()},
    **{f"chile/records/fires_{season}.csv": {} for season in ("2009_2010", "2019_2020", "2025_2026")},
    "world/canada/NFDB_point_stats.xlsx": {},
    "world/canada/nfd_fires_by_month.csv": {},
    "world/canada/nfd_area_by_month.csv": {},
    "world/usa/Wildfires_2024.txt": {},
    "world/usa/calfire_annual.csv": {},
    "world/usa/epa_wildfires_fig-1.csv": {"value_column": "National Interagency Fire Center"},
    "world/usa/lstbook_monthly.csv": {"unit": "acres"},
    "world/france/promethee_records.csv": {},
    "world/galicia/galicia_fires_weather.csv": {},
}


def printed(agency_data, file):
    folder, _, name = file.partition("/")
    rows = pd.read_csv(agency_data / folder / "expected.csv").fillna({"region": "total", "month": 0})
    return rows[(rows.file == name) & rows.measure.isin(["fires", "hectares"])]


@pytest.mark.parametrize("file", FILES)
def test_printed_values(file, agency_data, values):
    rows = printed(agency_data, file)
    rows = rows[rows["item"].isna()] if "item" in rows else rows
    figures = load(agency_data / file, **FILES[file])
    found = values(figures)
    assert len(rows)
    keys = zip(rows.region, rows.measure, rows.season, rows.month, strict=True)
    assert [found.get(key) for key in keys] == pytest.approx(rows.value.tolist(), abs=0.006)
    assert figures.season_start == (7 if file.startswith("chile") else 1)


def test_comunas(agency_data, values):
    file = "chile/raw/comuna_1985_2024.xlsx"
    rows = printed(agency_data, file).dropna(subset="item")
    figures = load(agency_data / file, by="comuna")
    found = values(figures)
    assert [found[figures.region_code(row.item), row.measure, row.season, 0] for row in rows.itertuples()] == list(
        rows.value
    )
    assert len(rows) == 40


def test_what_the_files_leave_open(agency_data):
    with pytest.raises(ChilefireError, match=r"rivals.*National Interagency.*Forest Service.*--value-column"):
        load(agency_data / "world/usa/epa_wildfires_fig-1.csv")
    with pytest.raises(ChilefireError, match="averages or ratios"):
        load(agency_data / "chile/raw/regional_1977_2019.xls", sheet="Ha por Inc Promedio")
    assert load(agency_data / "world/usa/lstbook_monthly.csv").measures == ["fires", "area"]
    assert str(load(agency_data / "world/france/promethee_records.csv").through) == "2022-08-11"


def test_canadas_months_add_up_to_its_years(agency_data):
    path = agency_data / "world/canada/nfd_area_by_month.csv"
    summed = pd.read_csv(path, encoding="latin-1").groupby("Year")["Area (hectares)"].sum()
    assert load(path).series("hectares").to_dict() == pytest.approx(summed.to_dict())


def test_the_bundled_tables_are_what_the_script_builds(agency_data):
    root = Path(__file__).parents[2]
    built = runpy.run_path(str(root / "data" / "rebuild.py"))["tables"](agency_data / "chile")
    assert built == {name: (root / "chilefire" / "data" / name).read_text() for name in built}


@pytest.mark.parametrize("name", ["national_annual", "regional_annual", "national_monthly", "regional_monthly"])
def test_the_bundled_figures_match_an_independent_extraction(name, agency_data, values):
    rows = pd.read_csv(agency_data / "chile" / "tidy" / f"{name}.csv")
    rows = rows.assign(region=rows.get("region", "total"), month=rows.get("month", 0))
    rows = rows.melt(["region", "season", "month"], ["fires", "hectares"], "measure").dropna()
    found = values(load())
    keys = zip(rows.region, rows.measure, rows.season, rows.month, strict=True)
    assert [found.get(key) for key in keys] == pytest.approx(rows.value.tolist(), abs=0.011)
