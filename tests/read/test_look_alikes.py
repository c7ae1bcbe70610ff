"""Headers, labels and cells that look like something they are not. The figures are made up."""

import pytest

from chilefire.core.errors import ChilefireError
from chilefire.read.load import load

# Each gives 1,250 and 1,400 for 2018 and 2019.
CASES = {
    "a bare total after its parts": "Año;Conatos;Incendios;Total\n2018;900;350;1250\n2019;1000;400;1400\n",
    "a bare total before its parts": "Año;Total;Conatos;Incendios\n2018;1250;900;350\n2019;1400;1000;400\n",
    "a total by another name": "Año;Nº conatos;Nº incendios;Nº siniestros\n2018;900;350;1250\n2019;1000;400;1400\n",
    "Norway is not a number": "Number of fires\nYear,PT,ES,NO\n2018,1000,200,50\n2019,1000,300,100\n",
    "states across": "Fires\nYear,TX,ID,ND,SD,NC\n2018,1000,100,70,50,30\n2019,1000,200,100,60,40\n",
    "South Dakota is no deviation": (
        "State,Year,Fires\nTX,2018,1000\nSD,2018,200\nOR,2018,50\nTX,2019,1000\nSD,2019,300\nOR,2019,100\n"
    ),
    "a count of burnt areas": "year,ba_area_ha,ba_count\n2018,7,1250\n2019,8,1400\n",
    "Eurostat's flags": "geo\\time\t2020 \t2019 \t2018 \nES\t: c\t1400 p\t1250 be\n",
    "an area's code is no area": (
        "Area Code (M49),Area,Element,Year,Unit,Value\n"
        "724,Spain,Burned Area,2018,ha,1250\n724,Spain,Burned Area,2019,ha,1400\n"
    ),
    "footnote marks": 'Year,Fires\n*2018,"*1,250"\n2019 1/,"1,400"\n',
    "R's numbered rows": '"year" "fires" "ha"\n"1" 2018 1250 7\n"2" 2019 1400 8\n',
    "R's named rows": "fires\thectares\n2018\t1250\t7\n2019\t1400\t8\n",
}


@pytest.mark.parametrize("content", CASES.values(), ids=CASES)
def test_gives_the_totals(read, content):
    figures = read(content)
    assert figures.series(figures.measures[0]).to_dict() == {2018: 1250, 2019: 1400}


def test_numbering_that_restarts_each_year_is_not_a_count(read):
    days = ["03-02", "04-20", "07-15", "07-19", "12-01"]
    rows = [f"{n};{year}-{day};20000\n" for year in (2017, 2018, 2019) for n, day in enumerate(days, 7)]
    figures = read("Numéro;Date de première alerte;Surface parcourue (m2)\n" + "".join(rows))
    assert figures.series("fires").tolist() == [5, 5, 5]


def test_a_season_of_spoilt_figures_is_not_dropped(read):
    with pytest.raises(ChilefireError, match=r"14x0.*not a number"):
        read("Region,2017,2018,2019\nNorth,5,6,14x0\n")


def test_seasons_that_are_only_counted_are_refused_as_such(read):
    with pytest.raises(ChilefireError, match="counts the seasons"):
        read("season,fires\n0,50\n1,70\n2,60\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_keep_their_accents(write, encoding):
    path = write("ano,estado,focos\n2019,São Paulo,4\n2019,Pará,5\n", encoding=encoding)
    assert list(load(path).regions) == ["São Paulo", "Pará"]
