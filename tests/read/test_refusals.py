"""Bad or ambiguous input names its place, its cause and the remedy, and the remedy works."""

import zipfile

import pytest

from chilefire import ChilefireError, language
from chilefire.read.load import load
from chilefire.read.sheets import containers, delimited, workbooks

LONG = "date,ha\n" + "2020-01-15,1.5\n" * 4000
REFUSED = {
    "negative": ("year,fires\n2020,5\n2021,-6\n", "table.csv, line 3 .cell B3.: -6 is below zero"),
    "negative in a sheet": ({"Datos": [["Año", "Incendios"], [2020, -5]]}, "sheet “Datos”, cell B2"),
    "duplicate": ("year,fires\n2020,5\n2021,6\n2020,5\n", "line 4.*“2020” is a duplicate, since row 2"),
    "duplicate of an area": ("year,hectares\n2020,5\n2020,7\n2021,6\n", "duplicate"),
    "duplicate across": ("Fires\nRegion,2019,2020,2020,2021\nNorth,1,2,3,4\n", "ambiguous|duplicate"),
    "text": ("year,fires\n2020,5\n2021,many\n2022,7\n", "B3.: “many” is not a number"),
    "text in the last row": ("season,fires\n2019-20,5\n2020-21,many\n", "B3.: “many” is not a number"),
    "text in the first row": ("season,fires\n2019-20,many\n2020-21,5\n2021-22,6\n", "B2.: “many” is not a number"),
    "text in every row": ("year,fires,ha\n2020,5,12 km2\n2021,6,13 km2\n", "“12 km2” is not a number"),
    "text far down": (LONG + "2020-02-01,lots\n", "line 4002 .cell B4002.: “lots”"),
    "infinite": ("year,fires\n2020,5\n2021,inf\n2022,1\n", "“inf” is not a number"),
    "bad season": ("year,fires\n2019,4\n202O,5\n2021,6\n", "A3.: “202O” is not a season"),
    "bad last season": ("year,fires\n2019,4\n2020,5\n20211,6\n", "“20211” is not a season"),
    "bad date": ("date,ha\n2020-01-05,4\n2020-02-31,5\n2020-03-09,6\n", "“2020-02-31” is not a date"),
    "bad month": ("year,month,fires\n2020,1,4\n2020,13,5\n2020,3,6\n", "“13” is not a month"),
    "no season": ("year,fires\n2019,4\n,5\n2021,6\n", "has figures but no season"),
    "no month": ("year,month,fires\n2020,1,4\n2020,,5\n2020,3,6\n", "B3.*figures but no month"),
    "mixed marks": ("year;ha\n2019;1,5\n2020;2.5\n2021;3,5\n", "B3.*different decimal marks"),
    "separator in a number": ("year,fires,ha\n2020,5,1,234\n2021,6,900\n", "line 2.*more fields"),
    "separator in a number far down": (LONG + "2020-02-01,1,5\n", "line 4002.*more fields"),
    "truncated": ("year,fires,ha\n2019,4,10\n2020,5,20\n2021,6", "line 4.*truncated"),
    "open quote": ('year,fires\n2019,4\n2020,"5\n2021,6\n', "line 3.*never closed"),
    "empty": (b"", "is empty"),
    "blank": (b" \n\n", "is empty"),
    "header alone": ("year,fires\n", "no table"),
    "no figures": ("year,region,fires\n2020,North,\n2021,North,\n", "no figures"),
    "prose": ("Nothing to see here.\nReally.\n", "no table"),
    "pdf": (b"%PDF-1.7 ...", "holds PDF"),
    "web page": ("<!DOCTYPE html><html></html>", "holds HTML"),
    "binary": (bytes(range(256)), "neither text nor a workbook"),
    "cut workbook": (b"PK\x03\x04" + bytes(200), "truncated, damaged"),
    "no time": ("region,fires\nNorth,4\nSouth,5\n", "which season"),
    "two sources": ("Year,Source,Fires\n2020,NIFC,5\n2020,USFS,6\n", "breakdown by column B"),
    "sizes": ("Incendios\nTamaño;2020;2021\n< 1 ha;1;2\n> 1 ha;5;6\n", "breakdown"),
    "unheaded causes": ("Incendios\n;2020;2021\nRayo;1;2\nMotores;3;4\nQuemas;5;6\n", "breakdown"),
    "ratio": ("Hectares per fire\nYear,North,South\n2020,1.5,2\n", "averages or ratios"),
    "not about fires": ("year,deaths,cost\n2020,1,2\n2021,3,4\n", "none of these"),
}
SETTLED = {
    "12.500": ("year,ha\n2020,12.500\n2021,950\n", "--decimal point to read 12.5.*12500", {"decimal": ","}, 12500),
    "rivals": (
        "year,Fires A,Fires B\n2020,5,7\n2021,6,8\n",
        "Fires A.*Fires B.*--value-column",
        {"value_column": "C"},
        7,
    ),
    "sources": (
        "Number of fires in the United States\nyear,NIFC,USFS\n2020,5,7\n2021,6,8\n",
        "NIFC.*USFS",
        {"value_column": "nifc"},
        5,
    ),
    "two unknown places": ("Fires\nyear,Bages,Osona\n2020,5,7\n2021,6,8\n", "--by region", {"by": "region"}, 12),
    "dates": (
        "date,ha\n03/04/2020,1\n12/12/2020,1\n",
        "--date-order",
        {"date_order": "dmy"},
        2,
    ),
    "causes": ("year,cause,fires\n2020,Human,5\n2020,Lightning,3\n", "breakdown.*--as-totals", {"as_totals": True}, 8),
    "causes across": ("Fires\nyear,Human,Lightning,Other\n2020,5,3,1\n", "breakdown", {"as_totals": True}, 9),
    "large fires": ("Large fires (over 200 ha)\nyear,fires\n2020,5\n", "only some fires", {"as_totals": True}, 5),
    "two time columns": (
        "year,season,fires\n2019,2020,5\n2020,2021,6\n",
        "--time-column",
        {"time_column": "season"},
        5,
    ),
    "sheets": (
        {name: [["Year", "Fires"], [2020, n], [2021, n]] for name, n in [("Draft", 5), ("Revised", 9)]},
        "disagree.*--sheet",
        {"sheet": "revised"},
        9,
    ),
    "first month": (
        "season,month,fires\n" + "".join(f"2019-20,{month},1\n" for month in range(1, 13)),
        "--season-start",
        {"season_start": "October"},
        12,
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_input_is_refused(name, read):
    content, message = REFUSED[name]
    with pytest.raises(ChilefireError, match=message) as caught:
        read(content)
    english = str(caught.value)
    with language("es"):
        assert str(caught.value) != english


@pytest.mark.parametrize("name", SETTLED)
def test_an_option_settles_what_is_ambiguous(name, read):
    content, message, options, value = SETTLED[name]
    with pytest.raises(ChilefireError, match=message):
        read(content)
    figures = read(content, **options)
    assert figures.series(figures.measures[0])[2020] == value


def test_limits(write, tmp_path, monkeypatch):
    monkeypatch.setattr(containers, "MOST_BYTES", 10**6)
    monkeypatch.setattr(workbooks, "MOST_BYTES", 10**6)
    monkeypatch.setattr(delimited, "MOST_ROWS", 1000)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2 * 10**6))
    far_corner = write({"Sheet1": [["year", "fires"], *[[]] * 9999, [None] * 9999 + [1]]})
    for path, message in [
        (tmp_path / "bomb.xlsx", "unpacks to more"),
        (write(bytes(10**6 + 1), "big.csv"), "larger than the limit"),
        (write(LONG), "more rows than"),
        (far_corner, "stray cells"),
        (tmp_path, "is a folder"),
        (tmp_path / "absent.csv", "There is no file"),
    ]:
        with pytest.raises(ChilefireError, match=message):
            load(path)


@pytest.mark.parametrize(
    "option", [{"unit": "furlongs"}, {"decimal": ";"}, {"season_start": 13}, {"until": "soon"}, {"colour": "red"}]
)
def test_senseless_options_are_refused(option, read):
    with pytest.raises(ChilefireError):
        read("year,fires\n2020,5\n", **option)
