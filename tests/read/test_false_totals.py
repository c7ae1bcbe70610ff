"""Tables in which the obvious reading gives a wrong total. The figures are made up."""

import pytest

from chilefire import ChilefireError

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
TOTALS = {2019: 1250, 2020: 1400, 2021: 980}
YEARS = "Number of fires\nRegion,2019,2020,2021\n"


def by_year(line):
    return "".join(
        line.format(year=year, all=total, rest=total - 100, few=total - 110) for year, total in TOTALS.items()
    )


READ = {
    "groups above their members": YEARS
    + "Brasil,1250,1400,980\nNorte,1000,1000,900\nAcre,400,300,200\nPará,600,700,700\n"
    + "Sul,250,400,80\nParaná,200,300,50\nSanta Catarina,50,100,30\n",
    "a group below its members": YEARS
    + "Spain,900,1000,500\nItaly,250,300,380\nEU27,1150,1300,880\nNorway,100,100,100\n",
    "of which": YEARS + "France,1000,1000,900\nof which Corsica,100,200,300\nItaly,250,400,80\n",
    "a year's total under its places": "Año;Provincia;Incendios\n"
    + by_year("{year};Lugo;{rest}\n;Ourense;100\nTotal {year};;{all}\n"),
    "a pivot table of places in years": "Row Labels,Sum of Fires\n"
    + by_year("{year},{all}\nAlberta,{rest}\nYukon,100\n")
    + "Grand Total,3630\n",
    "a pivot table of years in places": "Etiquetas de fila,Suma de Incendios\nMaule,3330\n"
    + by_year("{year},{rest}\n")
    + "Biobío,300\n"
    + by_year("{year},100\n")
    + "Total general,3630\n",
    "a pivot table of years across": "Sum of Fires,Column Labels\nRow Labels,2019,2020,2021,Grand Total\n"
    + "Norte,1000,1000,900,2900\nSur,250,400,80,730\n",
    "a pivot table's count": "Etiquetas de fila,Cuenta de ID,Suma de Superficie (ha)\n" + by_year("{year},{all},7\n"),
    "a region called an area": "Number of fires\nYear,Alaska,Northwest,Southern Area\n"
    + by_year("{year},{few},50,60\n"),
    "all sizes": "Year,Size class,Fires\n"
    + by_year("{year},0-1 ha,{rest}\n{year},>1 ha,100\n{year},All sizes,{all}\n"),
    "a measure in the corner": "Number of fires,PORTUGAL,SPAIN\n" + by_year("{year},{rest},100\n"),
    "months by their initials": "Number of fires\nYear,J,F,M,A,M,J,J,A,S,O,N,D\n"
    + by_year("{year}," + "10," * 11 + "{few}\n"),
    "a sheet for each month": {
        month: [["Year", "Fires"], *([year, total - 110 if month == "Dec" else 10] for year, total in TOTALS.items())]
        for month in MONTHS
    },
    "a season's two years": "Año inicio,Año término,Incendios\n2018,2019,1250\n2019,2020,1400\n2020,2021,980\n",
    "N.º beside ha": "Distrito,2019,,2020,,2021,\n,N.º,ha,N.º,ha,N.º,ha\nBraga,1250,7,1400,8,980,9\n",
    "units that name the measure": "año,unidad,valor\n" + by_year("{year},número,{all}\n{year},hectáreas,7\n"),
    "commas in columns of spaces": "YEAR   NO. FIRES   ACRES\n"
    + "2019   1,250   4,664.5\n2020   1,400   10,122\n2021   980   2,000\n",
}
REFUSED = {
    "running totals": ("Year,Month,YTD Fires\n2020,1,5\n2020,2,9\n", "running total"),
    "seasons up to a date": ("Incendios acumulados al 31 de enero\nAño,Incendios\n2020,5\n2021,9\n", "up to a date"),
    "forest among other covers": ("Year,Forest,Savannas,Croplands\n2020,1,2,3\n2021,4,5,6\n", "breakdown"),
    "forest beside non-forest": ("Year,Forest area (ha),Non-forest area (ha)\n2020,9,2\n2021,8,5\n", "breakdown"),
    "a whole below its part": ("Año;Incendios intencionados;Incendios\n2020;900;350\n2021;1000;400\n", "breakdown"),
    "a unit for each row": ("year,area,unit\n2020,35,km2\n2021,800,ha\n", "different units"),
    "rivals under a credit": (
        "Source: the agency\nUnits: number of fires\nYear,State Fire Center,Forest Service Wildfire Statistics\n"
        "2020,5,9\n2021,7,6\n",
        "rivals.*--value-column",
    ),
}


@pytest.mark.parametrize("content", READ.values(), ids=READ)
def test_gives_the_totals(read, content):
    assert read(content).series("fires").to_dict() == TOTALS


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused(read, content, cause):
    with pytest.raises(ChilefireError, match=cause):
        read(content)


def test_regions_in_proportion_are_no_subtotals(read):
    rows = "".join(f"{name},{100 * at},{150 * at},{120 * at}\n" for at, name in enumerate("PQRST", 1))
    assert read(YEARS + rows).series("fires").tolist() == [1500, 2250, 1800]


@pytest.mark.parametrize(
    ("header", "row", "hectares"),
    [
        ("Burned area (10^3 ha)", "1.5", 1500),
        ("Burned area (×10⁴ km²)", "1.5", 1.5e6),
        ("Surface (millier d'hectares)", "1.5", 1500),
        ("Surface (Mio ha)", "1.5", 1.5e6),
        ("Acres (K)", "1.5", 607.028),
        ("Area burned (M acres)", "1.5", 607_028),
        ("burned_area_Mkm2", "1.5", 1.5e8),
        ("unit,OBS_VALUE", "HA,1.5", 1.5),
        ("Variable,UOM,SCALAR_FACTOR,VALUE", "Area burned,Hectares,thousands,1.5", 1500),
        ("MEASURE,UNIT_MEASURE,OBS_VALUE,UNIT_MULT", "Burned area,Square kilometres,1.5,3", 150_000),
    ],
)
def test_units_and_multipliers(read, header, row, hectares):
    figures = read(f"Year,{header}\n2019,{row}\n2020,{row}\n")
    assert figures.series("hectares").tolist() == pytest.approx([hectares] * 2, rel=1e-5)


@pytest.mark.parametrize(
    ("header", "kinds", "fires"),
    [
        ("FIRETYPE", ["Bushfire", "Planned burn"], 12),
        ("Evento", ["Incendio de cobertura vegetal", "Inundación", "Vendaval", "Accidente"], 12),
        ("Tipo", ["Florestal", "Agrícola", "Falso alarme"], 24),
        ("Cause type", ["Campfire", "Prescribed fire", "Vehicle"], 36),
    ],
)
def test_records_of_other_events_are_left_out(read, header, kinds, fires):
    content = f"date,{header},area_ha\n" + "".join(
        f"2020-{at:02d}-17,{kind},2\n" for kind in kinds for at in range(1, 13)
    )
    assert [read(content).series(measure)[2020] for measure in ("fires", "hectares")] == [fires, 2 * fires]
    assert read(content, as_totals=True).series("fires")[2020] == 12 * len(kinds)


def test_a_season_without_months_keeps_only_its_total(read):
    rows = "".join(f"{year},{month},10\n" for year in (2019, 2020) for month in ("June", "July"))
    figures = read("year,month,fires\n" + rows + "2021,Unspecified,70\n")
    assert figures.series("fires").to_dict() == {2019: 20, 2020: 20, 2021: 70}
    assert set(figures.monthly("fires").index.year) == {2019, 2020}


def test_a_blank_first_season_of_a_chilean_region_is_a_gap(read):
    rows = "".join(f"{year},{'' if year == 2010 else 50},20,{'' if year < 2019 else 5}\n" for year in range(2010, 2021))
    totals = read("Incendios\nAño,Biobío,Maule,Ñuble\n" + rows).series("fires")
    assert totals.to_dict() == dict.fromkeys(range(2011, 2019), 70) | {2019: 75, 2020: 75}


def test_so_is_a_blank_of_a_new_region_whose_early_seasons_the_file_gives(read):
    totals = read("Incendios\nAño,Biobío,Ñuble\n2010,50,\n2011,50,5\n2012,50,5\n").series("fires")
    assert totals.to_dict() == {2011: 55, 2012: 55}
