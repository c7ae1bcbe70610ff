"""Later seasons never change earlier ones, and a region that has yet to report is no zero."""

import pytest

from chilefire.read.bundled import bundled
from chilefire.read.load import load


def regional(seasons_by_region):
    rows = (f"{year},{region},100\n" for region, years in seasons_by_region.items() for year in years)
    return "year,region,fires\n" + "".join(rows)


@pytest.mark.parametrize("joins", [2008, 2014, 2018])
def test_until_is_the_same_as_a_file_that_ends_there(read, values, joins):
    whole = regional({"North": range(2000, 2020), "South": range(2002, 2020), "East": range(joins, 2020)})
    short = regional({"North": range(2000, 2007), "South": range(2002, 2007)})
    assert values(read(whole, until=2006)) == values(read(short))


def test_until_ignores_what_later_seasons_disagree_on(write):
    first, second = write("year,fires\n2018,5\n2019,6\n", "a.csv"), write("year,fires\n2019,9\n", "b.csv")
    assert load(first, second, until=2018).series("fires").to_dict() == {2018: 5}


def test_a_late_region_leaves_the_total_unknown(read):
    seasons = {"North": range(2000, 2020), "South": range(2000, 2019), "East": range(2000, 2020, 3)}
    totals = read(regional(seasons)).series("fires")
    assert totals[2018] == 300
    assert 2019 not in totals


@pytest.mark.parametrize("last_month", [0, 7])
def test_a_late_region_is_no_quiet_one(read, last_month):
    rows = [
        f"{year},{month},{region},10\n"
        for year in range(2014, 2020)
        for region in ("North", "South")
        for month in range(5, 10)
        if (year, region) != (2019, "South") or month <= last_month
    ]
    totals = read("year,month,region,fires\n" + "".join(rows)).series("fires")
    assert totals.to_dict() == dict.fromkeys(range(2014, 2019), 100)


@pytest.mark.parametrize(("lacking", "total"), [("VIII", None), ("XV", 150)])
def test_a_new_season_needs_its_large_regions(read, lacking, total):
    new = int(bundled().table.season.max()) + 1
    rows = [f"{new},{code},10\n" for code in bundled().regions if code != lacking]
    assert read("season,region,fires\n" + "".join(rows), extend=True).series("fires").get(new) == total


def test_closed_figures_are_no_longer_provisional(read):
    season = min(bundled().provisional)
    figures = read(f"season,fires,hectares\n{season},6300,91500\n", extend=True)
    assert figures.provisional == bundled().provisional - {season}
    assert figures.series("fires")[season] == 6300


def test_the_same_figures_again_stay_provisional(read):
    base = bundled()
    season = min(base.provisional)
    row = f"{season},{base.series('fires')[season]:.0f},{base.series('hectares')[season]}"
    assert read(f"season,fires,hectares\n{row}\n", extend=True).provisional == base.provisional
