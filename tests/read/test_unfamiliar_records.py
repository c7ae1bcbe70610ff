"""Lists of single fires, with columns modelled on agencies' own. Each has 24 fires and 60 hectares a year."""

from datetime import UTC, datetime

import pytest

from chilefire import ChilefireError

YEARS = (2019, 2020, 2021)


def records(header, line, sixth=None):
    """`sixth` stands in for the line of every sixth fire."""
    rows = []
    for year in YEARS:
        for at in range(24):
            day = datetime(year, at % 12 + 1, at * 5 % 27 + 1, tzinfo=UTC)
            fields = {"day": day.date(), "year": year, "next": year + 1, "at": at, "half": at // 2 + 1, "odd": at % 2}
            fields |= {"place": ("Upper", "Lower")[at % 2], "ms": int(day.timestamp() * 1000)}
            rows.append((line if at % 6 or not sixth else sixth).format(**fields))
    return "\n".join([header, *rows, ""])


LISTS = {
    "a fire in two pieces": records(
        "fire_id,date,province,area_ha",
        "{year}-A{at},{day},Upper,2.5",
        "{year}-A{at},{day},Upper,2\n{year}-A{at},{day},Lower,0.5",
    ),
    "a fire repeated for each county": records(
        "UniqueId,Started,County,Hectares",
        "x{year}{at},{day},Upper,2.5",
        "x{year}{at},{day},Upper,2.5\nx{year}{at},{day},Lower,2.5",
    ),
    "numbers that start again in each region": records("N° incendio,Región,Fecha,Ha", "{half},{place},{day},2.5"),
    "an update before the start": records(
        "incident_date_last_update,incident_date_created,incident_date_extinguished,incident_hectares",
        "{next}-01-09,{day},{next}-01-09,2.5",
    ),
    "detected and extinguished": records(
        "Campania,NumeroPuntosInicioIncendio,Detectado,Extinguido,Causa,SuperficieTotalForestal (ha)",
        "{year},1,{day},{day},Rayo,2.5",
    ),
    "yes-or-no columns": records(
        "ANO,AREAPOV,AREATOTAL (ha),QUEIMADA,INCENDIO,DATAALERTA", "{year},1,2.5,0,{odd},{day}"
    ),
    "a size at discovery, and a sparse one": records(
        "FireDiscoveryDateTime,Size of fire (ha),DiscoveryHectares,FinalHectares", "{day},2.5,0.1,", "{day},2.5,0.1,2.5"
    ),
    "among other disasters": records(
        "fecha,fenomeno,has_destruidas", "{day},INCENDIO FORESTAL,2.5", "{day},INCENDIO FORESTAL,2.5\n{day},LLUVIAS,9"
    ),
    "milliseconds": records("OBJECTID,FireDiscoveryDateTime,Hectares", "{year}{at},{ms},2.5"),
    "stremmata": records("Date,Καμένη έκταση (στρέμματα)", "{day},25"),
    "names and years": records("Year,Name,Hectares", "{year},Creek {year}-{at},2.5"),
}


@pytest.mark.parametrize("content", LISTS.values(), ids=LISTS)
def test_each_fire_counts_once(read, content):
    figures = read(content)
    assert figures.series("fires").to_dict() == dict.fromkeys(YEARS, 24)
    assert figures.series("hectares").to_dict() == pytest.approx(dict.fromkeys(YEARS, 60))


def test_as_totals_counts_every_row(read):
    assert read(LISTS["a fire in two pieces"], as_totals=True).series("fires").tolist() == [28, 28, 28]


def test_an_id_that_recurs_on_other_dates_joins_nothing(read):
    content = records("id,date,ha", "{odd},{day},2.5", "{odd},{day},2.5\n{odd},{day},2.5")
    assert read(content).series("fires").tolist() == [28, 28, 28]


def test_dates_without_figures_are_counted(read):
    figures = read(records("date,region", "{day},{place}"))
    assert figures.series("fires").tolist() == [24, 24, 24]
    assert figures.by_region("fires")["Upper"].tolist() == [12, 12, 12]


def test_a_location_is_finer_than_a_county(read):
    assert list(read(records("date,location,county,ha", "{day},Road {at},{place},2.5")).regions) == ["Upper", "Lower"]


def test_a_list_without_a_wildfire_is_refused(read):
    with pytest.raises(ChilefireError, match="no figures"):
        read(records("date,type,ha", "{day},False alarm,0"))


def test_a_first_fire_with_text_for_its_area_is_no_header(read):
    content = records("fire_id,date,ha", "{year}-A{at},{day},2.5").replace("2.5", "#REF!", 1)
    with pytest.raises(ChilefireError, match=r"C2.: “#REF!” is not a number"):
        read(content)
