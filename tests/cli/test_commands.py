import io

import numpy as np
import pandas as pd
import pytest

import chilefire


@pytest.fixture
def table(cli):
    def read(*arguments):
        outcome = cli(*arguments, "--format", "csv")
        assert outcome.exit_code == 0, outcome.stderr
        return pd.read_csv(io.StringIO(outcome.stdout))

    return read


def test_the_main_job_fits_one_screen_and_says_what_it_found(cli):
    outcome = cli("forecast", "--horizon", 6)
    lines = outcome.stdout.splitlines()
    assert (outcome.exit_code, len(lines) <= 40, max(map(len, lines)) <= 80) == (0, True, True)
    assert [line[:7] for line in lines if line[:2] == "20"] == 2 * [f"{y}-{y - 1999}" for y in range(2026, 2032)]
    said = " ".join(lines)
    for part in ("2016-17, 2022-23", "KPSS", "in-sample", "Plan on the default", "CONAF", "Provisional", "record"):
        assert part in said


def test_csv_holds_the_model_s_rows_alone(table):
    rows = table("forecast")
    assert list(rows.columns) == ["region", "measure", "season", "model", "median", "mean", "lower", "upper"]
    expected = chilefire.forecast(chilefire.load().series("hectares")).to_frame()
    pd.testing.assert_frame_equal(rows.iloc[6:].reset_index(drop=True), expected, check_dtype=False)


def test_the_paper_s_models_give_its_tables_6_and_7(table):
    rows = table("forecast", "--model", "paper", "--until", 2022).set_index(["measure", "season"])
    printed = [[7305.9, 4967.2, 10745.7], [85859.3, 8793.6, 838312.4]]
    np.testing.assert_allclose(rows.iloc[[0, -1]][["median", "lower", "upper"]], printed, rtol=0.005)


def test_one_region_is_its_rows_among_all_and_the_total_is_the_plain_forecast(table):
    every = table("forecast", "--region", "all").set_index("region")
    pd.testing.assert_frame_equal(table("forecast").set_index("region"), every.loc[["total"]])
    for name in ("Biobío", "biobio", "viii"):
        pd.testing.assert_frame_equal(table("forecast", "--region", name).set_index("region"), every.loc[["VIII"]])


def test_the_regions_odds_are_one_table_and_each_region_s_own(cli, table):
    options = ["forecast", "--measure", "hectares", "--exceed", 20_000, "--region"]
    every, one = table(*options, "all").set_index("region"), table(*options, "Maule").set_index("region")
    pd.testing.assert_frame_equal(one, every.loc[["VII"]], check_dtype=False)
    (row,) = [line.split() for line in cli(*options, "all").stdout.splitlines() if line.startswith("Maule")]
    assert row[-2:] == [f"{one.p_exceed_20000.iloc[0]:.0%}", f"{one.p_exceed_20000_by.iloc[-1]:.0%}"]


def test_a_region_that_cannot_be_forecast_says_why(cli, tmp_path):
    years = np.arange(2000, 2020)
    wide = pd.DataFrame({"year": years, "Alberta": 10 + years % 7, "Yukon": np.where(years < 2008, 5, np.nan)})
    wide.melt("year", var_name="region", value_name="fires").dropna().to_csv(tmp_path / "r.csv", index=False)
    outcome = cli("forecast", tmp_path / "r.csv", "--region", "Yukon")
    assert outcome.exit_code == 2 and "its figures end in 2007" in outcome.stderr


def test_data_shows_one_region_and_measure(cli, table):
    rows = table("data", "--region", "Maule", "--measure", "fires")
    assert (set(rows.region), set(rows.measure)) == ({"VII"}, {"fires"})
    last = chilefire.load().series("fires", "VII")[2024]
    assert f"2023-24 {last:,.0f}" in " ".join(cli("data", "--region", "Maule", "--measure", "fires").stdout.split())


def test_one_of_very_many_regions_gets_its_record_without_refitting_the_rest(cli, tmp_path):
    values = np.random.default_rng(0).poisson(50, (30, 45))
    wide = pd.DataFrame(values, pd.RangeIndex(1990, 2020, name="year")).add_prefix("Comuna ")
    wide.stack().rename_axis(["year", "region"]).rename("fires").to_csv(tmp_path / "many.csv")
    wide["Comuna 3"].rename("fires").to_csv(tmp_path / "one.csv")
    among, alone = cli("forecast", tmp_path / "many.csv", "--region", "Comuna 3"), cli("forecast", tmp_path / "one.csv")
    assert among.stdout.split("Default's record")[1][:120] == alone.stdout.split("Default's record")[1][:120]


def test_an_unwritable_folder_is_refused_before_the_input_is_read(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "chilefire.core.files.os.access", lambda path, mode: path != tmp_path
    )  # root may write anywhere
    outcome = cli("forecast", "missing.csv", "-o", tmp_path / "out.csv")
    assert outcome.exit_code == 2 and "Permission denied" in outcome.stderr


def test_a_repeated_measure_gives_both(table):
    pd.testing.assert_frame_equal(table("forecast", "--measure", "fires", "--measure", "Hectares"), table("forecast"))


def test_every_command_takes_a_seed_and_jobs(table):
    pd.testing.assert_frame_equal(table("diagnose", "--seed", 3, "--jobs", 2), table("diagnose"))


def test_a_season_under_way_is_left_out_with_a_pointer(cli, tmp_path):
    months = pd.period_range("2010-01", "2020-05", freq="M")
    pd.DataFrame({"date": months.astype(str), "fires": 10 + months.year % 3}).to_csv(tmp_path / "m.csv", index=False)
    outcome = cli("forecast", tmp_path / "m.csv", "--format", "csv")
    assert pd.read_csv(io.StringIO(outcome.stdout)).iloc[0][["season", "median"]].tolist() == pytest.approx(
        [2020, 132], abs=9
    )
    assert "chilefire season" in outcome.stderr


def test_a_driver_s_output_says_whether_it_helped(cli, tmp_path):
    months = pd.period_range("1960-01", "2026-06", freq="M")
    noise = np.random.default_rng(0).normal(size=len(months)).round(2)
    pd.DataFrame({"year": months.year, "month": months.month, "index": noise}).to_csv(tmp_path / "d.csv", index=False)
    outcome = cli("forecast", "--measure", "fires", "--model", "arima(0,1,1)", "--driver", tmp_path / "d.csv")
    assert "The drivers did not" in outcome.stdout
    assert "2027-28" not in outcome.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "forecast --monthly --region XVI",
        "forecast --monthly --region all --measure fires --horizon 2",
        "forecast --region XV --until 2019",
        "forecast --region all --risk --measure fires --horizon 1",
        "forecast --model holt --transform none --outliers replace --lang es",
        "diagnose --region RM",
        "diagnose --monthly --measure hectares",
        "backtest --origins 2 --model auto --region all",
        "backtest --origins 2 --monthly --measure hectares",
        "backtest --origins 2 --exceed 5000 --lang es",
    ],
)
def test_options_combine(cli, tmp_path, arguments):
    outcome = cli(*arguments.split(), "--plot", tmp_path / "plot.svg")
    assert outcome.exit_code == 0, outcome.stderr
    assert "nan" not in outcome.stdout.lower().split()
    assert len(outcome.stdout.splitlines()) > 5
    assert b"<svg" in (tmp_path / "plot.svg").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("forecast --level 100", "from 1 to 99.9"),
        ("forecast --horizon 0", "from 1 to 50"),
        ("forecast --horizon 0 --lang es", "entre 1 y 50"),
        ("forecast --model arima(1,1)", "arima(2,1,2)"),
        ("forecast --measure acres", "fires, hectares"),
        ("forecast --region Atlantis", "Atlantis"),
        ("forecast --exceed 200.000", "no thousands separator"),
        ("forecast --exceed 200.000 --lang es", "sin separador de miles"),
        ("forecast --jobs 0", "1 or more"),
        ("forecast --until 1966", "3 seasons were given"),
        ("forecast missing.csv", "missing.csv"),
        ("forecast -o no/such/folder.csv", "does not exist"),
        ("forecast -o out.csv --format json", "does not match"),
        ("forecast -o out.docx", ".xlsx"),
        ("forecast --plot out.gif", "png"),
        ("forecast in.csv -o in.csv", "would be overwritten"),
        ("forecast --model ses --p 1", "p has no effect on ses"),
        ("forecast --model arima(1,1,1) --d 0", "d has no effect"),
        ("forecast --driver-lag 6", "--driver FILE"),
        ("season --through 2026-12 --fires 2,5", "whole number"),
        ("season --through 2026-12 --fires 25 --measure hectares", "only hectares"),
        ("diagnose --region all", "one region"),
        ("report", "-o outlook.pdf"),
    ],
)
def test_a_mistake_exits_2_with_its_cause_and_writes_nothing(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("kept")
    outcome = cli(*arguments.split())
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"in.csv": "kept"}
