"""Headers, labels and shapes that none of the project's real files have. The figures are made up."""

import pytest

from chilefire import ChilefireError

FIRES = {2018: 1250, 2019: 1400, 2020: 980, 2021: 2110}
HECTARES = {2018: 3500.5, 2019: 12000.25, 2020: 800, 2021: 45210.75}
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def by_year(line):
    return "".join(
        line.format(year=year, before=year - 1, n=n, rest=n - 100, ha=HECTARES[year], ha_rest=HECTARES[year] - 100)
        + "\n"
        for year, n in FIRES.items()
    )


def by_slice(line, count):
    """Each season's fires in `count` rows, all but the first with one fire."""
    return "".join(
        line.format(year=year, at=at, n=1 if at > 1 else n - count + 1, name=MONTHS[(at - 1) % 12]) + "\n"
        for year, n in FIRES.items()
        for at in range(1, count + 1)
    )


def notes(figures):
    return " ".join(map(str, figures.notes))


PLAIN = by_year("{year},{n},{ha}")
HEADERS = [
    "year,firecount,areaburnedha",
    "ANO,NINCENDIOS,HECTAREAS",
    "Year,Incidents,GISHectares",
    "Rok,Liczba pożarów,Powierzchnia (ha)",
    "Yıl,YANGIN SAYISI,Yanan Alan (Hektar)",
    "Έτος,Αριθμός πυρκαγιών,Καμένη έκταση (ha)",
    "Год,Количество пожаров,Площадь (га)",
    "Año,Incendios,Pérdidas (ha)",
    "Year,Fires,Land area burned (ha)",
    "Ano,Nº ocorrências,Área das ocorrências (ha)",
    "Year,Grass and forest fires,Total forest and non-forest area (ha)",
    "Wildfires and area burned, with the average\nYear,Fires,Hectares",
    "Medio Ambiente: incendios forestales\nAño,Incendios,Hectáreas",
    "Trend in wildfires\nYear,Fires,Hectares",
    "[Table 3] Wildfires\nYear,Fires,Hectares",
    "Year,Fires,Hectares\n(1),(2),(3)",
    "Year,Fires,Hectares\n1,2,3",
]
BOTH = {header: f"{header}\n{PLAIN}" for header in HEADERS} | {
    "halves of each measure": "Año,Conatos,Incendios,Superficie arbolada (ha),Superficie no arbolada (ha)\n"
    + by_year("{year},100,{rest},100,{ha_rest}"),
    "a unit in each cell": "Year,Fires,Area\n" + by_year("{year},{n},{ha} ha"),
    "whole lines in quotes": '"Year,Fires,Hectares"\n' + by_year('"{year},{n},{ha}"'),
    "measures under Type": "Año,Tipo,Valor\n" + by_year("{year},Ocurrencia,{n}\n{year},Daño (ha),{ha}"),
    "an item beside the measures": "Year,Item,Element,Value\n"
    + by_year("{year},Fires,Number of fires,{n}\n{year},Fires,Burned area (ha),{ha}\n{year},Fires,Biomass burned,7"),
    "a ratio in snake case": "year,fires,area_ha,area_ha_per_wildfire\n" + by_year("{year},{n},{ha},2.5"),
    "each season's worst month": "Year,Fires,Hectares,Peak month\n" + by_year("{year},{n},{ha},Aug"),
    "places by unknown codes": "Year,Wilaya,Fires,Hectares\n" + by_year("{year},15,100,100\n{year},6,{rest},{ha_rest}"),
    "biomes": "ano,bioma,focos,ha\n" + by_year("{year},Cerrado,100,100\n{year},Pantanal,{rest},{ha_rest}"),
    "the whole country": "Year,Region,Fires,Hectares\n"
    + by_year("{year},Upper,7,7\n{year},Lower,9,9\n{year},Whole country,{n},{ha}"),
    "a printed DataFrame": "   year  fires  ha\n"
    + "".join(f"{at}  {year}  {n}  {HECTARES[year]}\n" for at, (year, n) in enumerate(FIRES.items())),
}
LABELS = ["Summer {before}-{year}", "Jul {before} - Jun {year}", "{before} {year}", "{before}{year}", "{year}."]
ONLY_FIRES = {label: "Season,Fires\n" + by_year(label + ",{n}") for label in LABELS} | {
    "years with a thousands mark": "Año;Incendios\n" + by_year("{year:,};{n}"),
    "a season's first and last days": "Desde;Hasta;Incendios\n" + by_year("01/07/{before};30/06/{year};{n}"),
    "quarters": "Year,Quarter,Fires\n" + by_slice("{year},Q{at},{n}", 4),
    "quarters in the label": "Period,Fires\n" + by_slice("{year}-Q{at},{n}", 4),
    "halves": "Ano,Semestre,Ocorrências\n" + by_slice("{year},{at},{n}", 2),
    "weeks": "year,alert__week,fires\n" + by_slice("{year},{at},{n}", 52),
    "an unfinished year of quarters": "Year,Quarter,Fires\n" + by_slice("{year},{at},{n}", 4) + "2022,1,5\n",
    "treated is not burned": "Year,Fires,Hectares treated\n" + by_year("{year},{n},9000"),
}
MONTHLY = {
    "01.2018": "fecha;incendios\n" + by_slice("{at:02d}.{year};{n}", 12),
    "2018_01": "month,fires\n" + by_slice("{year}_{at:02d},{n}", 12),
    "2018Jan": "month,fires\n" + by_slice("{year}{name},{n}", 12),
    "M01": "year,period,fires\n" + by_slice("{year},M{at:02d},{n}", 12),
    "y and m": "y,m,fires\n" + by_slice("{year},{at},{n}", 12),
    "a date that only repeats the year": "year,month,fires,date\n" + by_slice("{year},{name},{n},{year}-01-01", 12),
}


@pytest.mark.parametrize("content", BOTH.values(), ids=BOTH)
def test_gives_both_measures(read, content):
    figures = read(content)
    assert figures.series("fires").to_dict() == FIRES
    assert figures.series("hectares").to_dict() == HECTARES
    assert figures.to_frame().month.isna().all()


@pytest.mark.parametrize("content", ONLY_FIRES.values(), ids=ONLY_FIRES)
def test_gives_the_fires(read, values, content):
    assert values(read(content)) == {("total", "fires", year, 0): n for year, n in FIRES.items()}


@pytest.mark.parametrize("content", MONTHLY.values(), ids=MONTHLY)
def test_gives_the_months(read, values, content):
    found = values(read(content))
    assert [found["total", "fires", 2019, month] for month in range(13)] == [1400, 1389, *[1] * 11]


REFUSED = {
    "two satellites": (
        "Year,Burned area MODIS (ha),Burned area VIIRS (ha)\n" + by_year("{year},{ha},{n}"),
        "rivals.*MODIS",
    ),
    "two versions": ("year,fires,fires_revised\n" + by_year("{year},{n},{rest}"), "rivals.*revised"),
    "a misspelt year across": ("Fires\nRegion,2016,2O17,2018,2019,2020\nNorth,1,2,3,4,5\n", "column C, “2O17”"),
    "a misspelt month across": ("Year,Jan,Fbe,Mar,Apr\n" + by_year("{year},5,6,7,8"), "column C, “Fbe”"),
    "months in one column": ("Year,Jan-May,Jun,Jul,Aug\n" + by_year("{year},5,6,7,8"), "“Jan-May” covers"),
    "a year far from the rest": ("Year,Fires,Ha\n" + PLAIN.replace("2019", "2109"), "A3.: 2109 looks like a slip"),
    "more text than figures": ("Year,Fires,Ha\n2019,4,5\n2020,many,6\n2021,few,7\n", "B3.: “many”"),
    "a season twice, in halves": ("Año;Conatos;Incendios\n2019;9;3\n2020;9;3\n2020;8;2\n", "B4.*duplicate"),
    "running totals by week": ("year,week,fires\n" + by_slice("{year},{at},{at}", 52), "breakdown"),
    "two units in one column": ("Year,Fires,Area\n2019,4,5 ha\n2020,5,6 ha\n2021,6,7 acres\n", "not a number"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused(read, content, cause):
    with pytest.raises(ChilefireError, match=cause):
        read(content)


def test_a_region_with_a_fixed_half_is_not_the_total(read):
    shares = {"Upper": 0.5, "Middle": 0.3, "Lower": 0.2}
    rows = "".join(f"{year},{name},{n * share:.0f}\n" for year, n in FIRES.items() for name, share in shares.items())
    figures = read("year,region,fires\n" + rows)
    assert figures.series("fires").to_dict() == FIRES
    assert "“Upper” equals the sum" in notes(figures)


def test_eurostat_joins_its_labels_with_commas(read, values):
    found = values(read("freq,unit,geo\\TIME_PERIOD\t2019 \t2020 \nA,HA,ES\t50.5 \t70 \nA,HA,PT\t9 p\t8 \n"))
    assert (found["PT", "hectares", 2019, 0], found["total", "hectares", 2020, 0]) == (9, 78)


def test_a_column_that_may_be_the_other_measure_gets_a_note(read):
    content = "Vuosi,Paloja,Ala (ha)\n" + PLAIN
    assert "--value-column fires=B" in notes(read(content))
    figures = read(content, value_column="fires=B")
    assert (figures.series("fires").to_dict(), figures.series("hectares").to_dict()) == (FIRES, HECTARES)


def test_one_fraction_of_a_fire_gets_a_note(read):
    assert "(cell B4): this number of fires is not whole" in notes(
        read("Year,Fires,Ha\n" + PLAIN.replace("980", "9.8"))
    )
