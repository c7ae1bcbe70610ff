"""One place under several names, and a place at another level than the one that was read."""

import pandas as pd
import pytest

from chilefire import ChilefireError
from chilefire.read.load import load

LEVELS = (
    "año,región,provincia,comuna,incendios\n2020,IX,Cautín,Temuco,4\n2020,IX,Malleco,Angol,5\n2020,X,Osorno,Puyehue,1\n"
)


def table(names, seasons=(2018, 2019, 2020)):
    rows = (f"{year},{name},{(year - 2000) * at + at**3}\n" for year in seasons for at, name in enumerate(names, 1))
    return "year,region,fires\n" + "".join(rows)


@pytest.mark.parametrize(
    ("codes", "names"),
    [
        (["AB", "PE", "QC"], ["Alberta", "Prince Edward Island", "Québec"]),
        (["AC", "PE", "SP"], ["Acre", "Pernambuco", "São Paulo"]),
        (["WA", "NSW", "VIC"], ["Western Australia", "New South Wales", "Victoria"]),
    ],
)
def test_codes_and_names_are_the_same_regions(write, values, codes, names):
    coded, named = write(table(codes), "codes.csv"), write(table(names), "names.csv")
    assert values(load(coded, named)) == values(load(coded))
    assert [load(coded).region_code(name) for name in names] == codes
    assert [load(named).region_code(code) for code in codes] == names


def test_unknown_names_for_the_same_figures_are_not_counted_twice(write):
    coded, named = write(table(["MU", "AN", "IZ"]), "a.csv"), write(table(["Muğla", "Antalya", "İzmir"]), "b.csv")
    with pytest.raises(ChilefireError, match="count it twice"):
        load(coded, named)


def test_spellings_of_a_comuna_are_one_comuna(read):
    rows = "2019,AISEN,1\n2020,AYSEN,2\n2019,CURACAUTIIN,3\n2020,CURACAUTIN,4\n2019,COLINA,5\n2020,COLINA,6\n"
    figures = read("año,comuna,incendios\n" + rows + "2019,MOLINA,7\n2020,MOLINA,8\n")
    assert list(figures.regions) == ["AYSEN", "CURACAUTIN", "COLINA", "MOLINA"]
    assert figures.series("fires", "Aisén").tolist() == [1, 2]
    assert figures.series("fires", "Curacautín").tolist() == [3, 4]


def test_conafs_comunas_match_an_independent_extraction(agency_data):
    figures = load(agency_data / "chile/raw/comuna_1985_2024.xlsx", by="comuna")
    truth = pd.read_csv(agency_data / "chile/tidy/comuna_annual.csv").query("season <= 2024")
    sums = truth.groupby("comuna").fires.sum()
    found = figures.by_region("fires").sum()
    assert len(figures.regions) == len(sums) == 345
    # The workbook prints Río Negro as Río Bueno in two seasons, which only the extraction corrects.
    differing = {name for name, fires in sums.items() if found.get(figures.region_code(name), 0) != fires}
    assert differing == {"RIO BUENO", "RIO NEGRO"}


def test_canadas_workbook_and_months_merge(agency_data):
    workbook, months = (
        agency_data / "world/canada" / name for name in ("NFDB_point_stats.xlsx", "nfd_fires_by_month.csv")
    )
    figures = load(workbook, months)
    rows = pd.read_csv(months, encoding="latin-1").query("Year == 2017 and Month == 'July'")
    assert (len(figures.regions), figures.region_code("Alberta"), figures.series("fires")[2023]) == (13, "AB", 6837)
    assert figures.monthly("fires")["2017-07"] == rows.Number.sum()


def test_a_place_of_another_level_points_to_by(read):
    with pytest.raises(ChilefireError, match="Add --by comuna"):
        read(LEVELS).region_code("temuco")
    with pytest.raises(ChilefireError, match="Add --by región"):
        read(LEVELS, by="comuna").region_code("IX")
    with pytest.raises(ChilefireError, match="--by provincia, --by comuna"):
        read(LEVELS).region_code("Lota")
    assert read(LEVELS, by="comuna").series("fires", "temuco").tolist() == [4]


def test_the_bundled_figures_have_no_comunas(read):
    with pytest.raises(ChilefireError, match="is a comuna"):
        load().region_code("Temuco")
    with pytest.raises(ChilefireError, match="by region only"):
        load(by="comuna")
    with pytest.raises(ChilefireError, match="Leave --by out"):
        read(LEVELS, by="comuna", extend=True)
