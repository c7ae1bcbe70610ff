"""Gaps, unfinished seasons, calendars, merging, and the command line."""

import io
from datetime import date

import pandas as pd
import pytest

from chilefire import ChilefireError
from chilefire.read.load import load
from chilefire.read.table import numeric_column, read_table


def months(first, last, skip=()):
    rows = (f"{month},3\n" for month in pd.period_range(first, last, freq="M") if str(month) not in skip)
    return "date,fires\n" + "".join(rows)


def notes(figures):
    return " ".join(map(str, figures.notes))


@pytest.mark.parametrize("row", ["2020,\n", "2020,-\n", "2020,n/a\n", ""])
def test_a_blank_or_deleted_season_is_a_gap(row, read):
    assert read(f"year,fires\n2019,4\n{row}2021,6\n").series("fires").to_dict() == {2019: 4, 2021: 6}


def test_a_deleted_month_leaves_its_season_unknown(read):
    figures = read(months("2019-01", "2021-12", skip=["2020-05"]))
    assert figures.series("fires").to_dict() == {2019: 36, 2021: 36}
    assert "2020" in notes(figures)


def test_a_blank_region_leaves_the_total_unknown_unless_a_total_shows_it_is_zero(read):
    assert read("Fires\nyear,North,South\n2019,1,2\n2020,3,\n2021,5,6\n").series("fires").to_dict() == {
        2019: 3,
        2021: 11,
    }
    printed = read("Fires\nyear,North,South,Total\n2019,1,2,3\n2020,3,,3\n2021,5,,11\n")
    assert printed.series("fires", "south").to_dict() == {2019: 2, 2020: 0}


def test_a_printed_total_that_does_not_add_up_is_kept_and_shown(read):
    figures = read("Fires\nyear,North,South,Total\n2019,1,2,3\n2020,3,4,70\n")
    assert figures.series("fires")[2020] == 70
    assert [row[1:] for row in figures.account.mismatches] == [("total", "fires", 2020, 0, 70, 7)]


def test_months_that_stop_short_make_an_unfinished_season(read):
    figures = read(months("2019-07", "2021-12"), season_start=7)
    assert (figures.through, figures.unfinished) == (date(2021, 12, 31), 2022)
    assert figures.series("fires").to_dict() == {2020: 36, 2021: 36}
    earlier = read(months("2019-07", "2021-12"), season_start=7, until="2020-21")
    assert (earlier.through, earlier.notes) == (None, ())


@pytest.mark.parametrize(("last", "through"), [("2021-06-01", None), ("2021-05-20", date(2021, 5, 20))])
def test_records_make_a_whole_season_once_they_reach_its_last_month(last, through, read):
    figures = read(f"fecha,region,superficie\n2020-07-14,Maule,1\n{last},Biobío,2\n")
    assert (figures.through, figures.measures) == (through, ["fires", "hectares"])


def test_records_that_begin_in_mid_season_give_that_season_no_total(read):
    days = pd.date_range("2019-08-01", "2021-12-31", freq="5D")
    assert list(read("date,ha\n" + "".join(f"{day:%F},1\n" for day in days)).series("fires").index) == [2020, 2021]


def test_only_chile_gets_chiles_calendar_and_names(read):
    chile = read("season,region,fires\n2020,Región del Bío-Bío,5\n2020,ÑUBLE,2\n")
    assert (chile.season_start, chile.regions) == (7, {"XVI": "Ñuble", "VIII": "Biobío"})
    assert chile.split_from == {"XVI": ("VIII", 2019)}
    for names in (["Los Ríos", "Guayas"], ["I", "II"]):
        other = read("season,region,fires\n" + "".join(f"2020,{name},5\n" for name in names))
        assert (other.season_start, list(other.regions), other.split_from) == (1, names, {})


@pytest.mark.parametrize("name", ["VIII", "viii", "8", "biobio", "BÍO-BÍO", "Región del Biobío"])
def test_a_region_is_found_however_it_is_written(name):
    assert load().region_code(name) == "VIII"


def test_a_name_in_two_regions_is_two_places(read):
    text = "year,region,comuna,fires\n2020,North,San Pedro,1\n2020,North,Alto,2\n2020,South,San Pedro,4\n"
    assert read(text).by_region("fires").loc[2020].to_dict() == {"total": 7, "North": 3, "South": 4}
    fine = read(text, by="comuna")
    assert fine.by_region("fires").loc[2020].to_dict() == {
        "total": 7,
        "San Pedro (North)": 1,
        "Alto": 2,
        "San Pedro (South)": 4,
    }
    with pytest.raises(ChilefireError, match="more than one"):
        fine.region_code("san pedro")


def test_until_drops_all_that_came_later():
    figures = load(until="2017-18")
    assert (figures.table.season.max(), figures.provisional) == (2018, frozenset())
    assert "XVI" not in {**figures.regions, **figures.split_from}


def test_files_merge_and_one_wins_only_when_told(write):
    old = write("year,fires,ha\n2019,4,10\n2020,5,20.3\n", "old.csv")
    assert load(old, write("year,ha\n2020,20\n2021,30\n", "more.csv")).series("hectares").tolist() == [10, 20.3, 30]
    new = write("year,fires\n2020,9\n", "new.csv")
    with pytest.raises(ChilefireError, match=r"old\.csv and new\.csv disagree.*5 against 9.*--prefer"):
        load(old, new)
    for prefer, value in [("first", 5), ("last", 9), (str(new), 9)]:
        figures = load(old, new, prefer=prefer)
        assert (figures.series("fires")[2020], figures.source) == (value, "old.csv, new.csv")
        assert "replaces" in notes(figures)


def test_extend_adds_and_replaces_and_lists_each_change(read):
    figures = read("season,fires,superficie\n2017,5274,570197\n2026,5200,80000\n2027,6000,50000\n", extend=True)
    assert figures.series("hectares").loc[2026:].tolist() == [80000, 50000]
    assert (figures.season_start, figures.provisional, len(figures.series("fires"))) == (7, {2025}, 64)
    assert [(row.measure, row.season, row.kept) for row in figures.account.changes] == [
        ("fires", 2026, 5200),
        ("hectares", 2026, 80000),
    ]


def test_one_region_does_not_become_the_nation(read):
    figures = read("season,region,fires\n2024,Maule,800\n", extend=True)
    assert (figures.series("fires")[2024], figures.series("fires", "VII")[2024]) == (5958, 800)
    with pytest.raises(ChilefireError, match="not Chile's regions"):
        read("season,region,fires\n2024,Yukon,800\n", extend=True)


def test_extend_with_the_season_under_way(read):
    figures = read("year,month,fires\n2026,7,4\n2026,8,9\n", extend=True)
    assert (figures.unfinished, figures.monthly("fires")["2026-08"]) == (2027, 9)


def test_extend_with_records_from_the_regions_that_have_had_fires(read):
    figures = read("fecha,region,superficie\n2026-07-14,Maule,1\n2026-09-02,Valparaíso,2\n", extend=True)
    assert figures.monthly("hectares").loc["2026-07":].tolist() == [1, 0, 2]
    assert figures.through == date(2026, 9, 2)


def test_dataframes_and_series():
    wide = pd.DataFrame({"fires": [4, 5], "hectares": [1.5, None]}, index=[2019, 2020])
    for given in (
        wide,
        wide.rename_axis("year").reset_index(),
        wide.fires,
        wide.set_axis(pd.period_range("2019", periods=2, freq="Y")),
    ):
        assert load(given).series("fires").to_dict() == {2019: 4, 2020: 5}
    records = pd.DataFrame({"date": pd.date_range("2020-01-01", "2020-12-31 23:00", freq="h"), "ha": 0.5})
    assert load(records).series("hectares").tolist() == [4392]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding, write):
    path = write("Año;Région;Número de incendios\n2020;Ardèche;4\n2020;Hérault;5\n2020;Córdoba;5\n", encoding=encoding)
    assert list(load(path).regions) == ["Ardèche", "Hérault", "Córdoba"]


def test_the_csv_output_reads_back_the_same(cli):
    printed = cli("data", "--format", "csv").stdout
    again = load(io.StringIO(printed))
    key = ["region", "measure", "season", "month"]
    before, after = (figures.to_frame().set_index(key).value for figures in (load(), again))
    assert after.reindex(before.index).tolist() == pytest.approx(before.tolist())
    assert (again.season_start, again.through, again.regions) == (7, None, load().regions)
    assert printed.startswith("region,measure,season,month,value\n")


def test_an_unfinished_season_reads_back_from_standard_input(cli, write):
    printed = cli("data", write(months("2019-10", "2021-12")), "--season-start", 10, "--format", "csv").stdout
    assert cli("data", "-", "--format", "csv", input=printed).stdout == printed
    assert load(io.StringIO(printed)).through == date(2021, 12, 31)


@pytest.mark.parametrize(("lang", "words"), [("en", "multiplied by 0.4046"), ("es", "se multiplicó por 0,4046")])
def test_data_says_what_it_used_and_skipped(lang, words, cli, write, tmp_path):
    path = write(
        {"US": [["Year", "Fires", "Acres", "Crews"], [2020, 5, 10, 1], [2021, 6, 20, 2], ["Total", 12, 30, 3]]}
    )
    result = cli("data", path, "--lang", lang, "--plot", tmp_path / "plot.png")
    text = " ".join(result.stdout.split())
    assert all(part in text for part in (words, "US", "A1:D4", "C “Acres”", "D “Crews”", "12 11"))
    assert str(tmp_path) not in text
    assert (tmp_path / "plot.png").stat().st_size > 0


def test_any_table(write):
    table = read_table(write("My fires\n\nmonth;temp;area;rh\nmar;8,2;0;51\noct;18;1,5;wet\nNote: made up\n"))
    assert table[["month", "temp", "area"]].values.tolist() == [["mar", 8.2, 0], ["oct", 18, 1.5]]
    with pytest.raises(ChilefireError, match=r"D5.: “wet”"):
        numeric_column(table, "RH")
    spaced = read_table(write(" SEAS  YR   ANOM\n  DJF 1950  -1.53\n  JFM 1950  -1.34\n"))
    assert spaced.values.tolist() == [["DJF", 1950, -1.53], ["JFM", 1950, -1.34]]
