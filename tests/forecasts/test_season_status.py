import io
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import chilefire
from chilefire.forecasts.season import season_status

MAIN = ("season", "--through", "2026-12", "--fires", 2100, "--hectares", 18000)
FINAL = ["region", "measure", "season", "model", "median", "mean", "lower", "upper"]


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


@pytest.fixture(scope="module")
def december(conaf):
    return season_status(conaf, "2025-12", measure="fires", region="all")


def csv(cli, *arguments):
    result = cli(*arguments, "--format", "csv")
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout))


def until_december(figures, season):
    table = figures.table
    return table[(table.season < season) | ((table.season == season) & (table.month >= 7).fillna(False))]


def test_totals_so_far_are_enough(cli, conaf):
    table = csv(cli, *MAIN, "--exceed", 10_000).set_index("measure")
    assert table.so_far.to_dict() == {"fires": 2100, "hectares": 18000}
    assert (table.season == 2027).all()
    assert (table.lower > table.so_far).all()
    assert table.p_exceed_10000.tolist() == [pytest.approx(0, abs=0.01), 1]
    direct = chilefire.outlook(conaf.monthly("fires"), 7, conaf.series("fires"), through="2026-12", so_far=2100)
    assert table["median"].fires == pytest.approx(direct.median.iloc[0])


@pytest.mark.parametrize(
    ("lang", "phrases"),
    [
        ("en", ["season 2026-27, to December 31, 2026", "2017-18 to 2019-20, 2024-25 to 2025-26", "record, 570,197"]),
        ("es", ["temporada 2026-27, al 31 de diciembre de 2026", "2020-21 a 2023-24", "Ya se superó 10.000."]),
    ],
)
def test_the_table_names_its_seasons_and_gives_the_odds(cli, lang, phrases):
    text = " ".join(cli(*MAIN, "--lang", lang, "--exceed", 10_000).stdout.split())
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_one_total_shows_one_measure_and_may_have_a_thousands_separator(cli):
    table = csv(cli, "season", "--through", "2026-12", "--fires", "2.100")
    assert table[["measure", "so_far"]].to_numpy().tolist() == [["fires", 2100]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--fires", 2100), "--through"),
        (("--through", "2026-12", "--hectares", "18.000"), "could be 18.0 or 18000"),
        (("--through", "2026-12", "--fires", "many"), "Give a number"),
        (("--through", "2026-12", "--fires", "-3"), "0 or more"),
        (("--through", "soon"), "as a date"),
        (("--through", "2010-12", "--region", "XVI"), "no recent season"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(cli, arguments, cause):
    result = cli("season", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("options", [(), ("--until", 2023), ("--region", "VIII", "--measure", "fires")])
def test_with_no_current_figures_it_is_the_forecasts_first_row(cli, options):
    first = csv(cli, "forecast", *options).groupby("measure").head(1).reset_index(drop=True)
    pd.testing.assert_frame_equal(csv(cli, "season", *options)[FINAL], first[FINAL])


def test_with_no_current_figures_it_says_how_to_supply_them(cli):
    assert "chilefire season --through 2026-12 --fires" in " ".join(cli("season").stdout.split())


def test_regions_add_up_path_by_path_and_keep_what_has_burned(december):
    regions = december.regions["fires"].values()
    assert len(regions) == 16
    np.testing.assert_allclose(sum(region.paths for region in regions), december["fires"].paths)
    assert all(region.paths.min() >= region.so_far for region in regions)


def test_one_region_equals_its_row_among_all(conaf, december):
    alone = season_status(conaf, "2025-12", measure="fires", region="VII").to_frame()
    pd.testing.assert_frame_equal(alone, december.to_frame().query("region == 'VII'").reset_index(drop=True))


def test_a_split_region_is_compared_on_todays_borders(conaf, december):
    published = conaf.monthly("fires", "VIII")["2016-07":"2016-12"].sum()
    assert 0.7 < december.regions["fires"]["VIII"].standing.earlier[2017] / published < 0.9


def test_a_region_in_its_first_season_is_counted_in_its_parent(conaf):
    regions = season_status(conaf, "2018-12", measure="fires").regions["fires"]
    both = sum(conaf.monthly("fires", code)["2018-07":"2018-12"].sum() for code in ("VIII", "XVI"))
    assert "XVI" not in regions
    assert regions["VIII"].so_far == both


def test_a_replay_equals_a_run_on_the_figures_of_that_day(conaf):
    then = replace(conaf, table=until_december(conaf, 2020), through=date(2019, 12, 31))
    replay = season_status(conaf, "2019-12", measure="hectares", region="all")
    pd.testing.assert_frame_equal(replay.to_frame(), season_status(then, measure="hectares", region="all").to_frame())


def test_this_seasons_file_alone_gets_its_past_from_the_bundled_figures(conaf, december):
    latest = replace(conaf, table=until_december(conaf, 2026).query("season == 2026"), through=date(2025, 12, 31))
    status = season_status(latest, measure="fires", region="all")
    pd.testing.assert_frame_equal(status.to_frame(), december.to_frame())
    assert "season.past_added" in [note.key for note in status.remarks()]


def test_another_countrys_file_gets_no_past_from_chile(conaf):
    latest = until_december(conaf, 2026).query("season == 2026")
    names = {code: f"zone {code}" for code in conaf.regions}
    elsewhere = replace(conaf, table=latest.replace({"region": names}), regions={name: name for name in names.values()})
    with pytest.raises(chilefire.ChilefireError, match="0 whole seasons"):
        season_status(elsewhere, "2025-12")


def test_the_plot_shows_the_running_total_its_fan_and_earlier_seasons(conaf):
    status = season_status(conaf, "2025-12", measure="hectares", region="VII")
    ax = status.plot(Figure().subplots())
    lines = {line.get_label(): line.get_xydata() for line in ax.lines}
    assert lines["2025-26"][-1] == pytest.approx([6, conaf.monthly("hectares", "VII")["2025-07":"2025-12"].sum()])
    assert lines["Median"][-1] == pytest.approx([12, status["hectares"].median.iloc[0]])
    assert lines["Total only"][:, 1] == pytest.approx(conaf.series("hectares", "VII").loc[2021:2024].to_numpy())
    assert len(ax.collections) == 2


def test_figures_with_no_months_still_have_a_pre_season_outlook_and_plot(conaf):
    annual = replace(conaf, table=conaf.table[conaf.table.month.isna()])
    status = season_status(annual, measure="fires")
    assert status["fires"].median.iloc[0] == pytest.approx(chilefire.forecast(conaf.series("fires")).median.iloc[0])
    assert "pre-season outlook for 2026-27" in status.plot(Figure().subplots()).get_title("left")
