"""The reference values were recomputed from CONAF's figures with R's `forecast` package."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import chilefire
from chilefire.core.words import language
from chilefire.papers.chile import reproduce

ARIMA = {
    "(0,1,0)": (960.61, 19.60, 734.85, 931.09),
    "(0,1,1)": (956.02, 17.26, 659.87, 878.19),
    "(0,1,2)": (955.63, 18.39, 675.31, 860.15),
    "(1,1,0)": (959.71, 18.39, 706.33, 907.79),
    "(1,1,1)": (957.15, 17.68, 666.52, 871.77),
    "(1,1,2)": (954.82, 17.56, 644.12, 838.75),
    "(2,1,0)": (953.73, 17.53, 646.25, 845.40),
    "(2,1,1)": (955.37, 17.17, 641.44, 842.33),
    "(2,1,2)": (955.98, 17.12, 629.68, 832.04),
}
SARIMA = {
    "(1,1,0)(2,0,1)": (140.19, 67.92, 26_377.75, 35_744.51, 5_039.35),
    "(1,1,0)(0,0,1)": (136.27, 68.21, 26_372.68, 35_596.19, 4_934.24),
    "(0,1,0)(0,0,1)": (142.01, 70.47, 27_272.69, 36_898.50, 1_746.15),
    "(0,1,0)(2,0,1)": (145.82,),  # on a flat ridge, where only the AIC is settled
}
SQUARES = {
    4: {"holt": 2.92332, "damped": 2.77552, "ses": 3.56722},
    5: {"holt": 20.1637, "damped": 19.5054, "ses": 22.4257},
}
FORECASTS = {
    "fires": [
        (7_305.9, 4_967.2, 10_745.7),
        (6_971.4, 4_251.8, 11_430.6),
        (7_115.0, 4_098.5, 12_351.8),
        (7_155.1, 3_707.9, 13_807.1),
        (7_028.9, 3_446.4, 14_335.5),
        (7_139.3, 3_299.0, 15_450.4),
    ],
    "hectares": [
        (73_788.2, 21_767.1, 250_133.9),
        (93_843.1, 22_362.6, 393_806.5),
        (88_837.5, 16_058.6, 491_457.5),
        (89_538.4, 13_177.9, 608_375.6),
        (86_375.3, 10_513.2, 709_647.7),
        (85_859.3, 8_793.6, 838_312.4),
    ],
}


@pytest.fixture(scope="module")
def paper():
    return reproduce()


def test_table_1(paper):
    assert [row.computed["statistic"] for row in paper.tables[0].rows] == pytest.approx([0.0769, 0.0425], abs=1e-4)


@pytest.mark.parametrize(("number", "reference"), [(2, ARIMA), (3, SARIMA)])
def test_tables_2_and_3(paper, number, reference):
    rows = {row.label: list(row.computed.values()) for row in paper.tables[number - 1].rows}
    assert rows.keys() == reference.keys()
    for label, (aic, *errors) in reference.items():
        assert rows[label][0] == pytest.approx(aic, abs=0.05)
        assert rows[label][1 : 1 + len(errors)] == pytest.approx(errors, rel=0.005)


@pytest.mark.parametrize("number", SQUARES)
def test_tables_4_and_5(paper, number):
    rows = paper.tables[number - 1].rows
    assert [str(row.label) for row in rows if not row.computed] == ["Exponential", "Holt-Winters"]
    for kind, reference in SQUARES[number].items():
        (row,) = (row for row in rows if row.model == kind)
        assert row.computed["squares"] <= reference * (1 + 2e-6)  # the reference has six figures
        if row.computed["squares"] > reference * 0.9999:  # a better optimum gives other errors
            assert {name: row.computed[name] for name in row.printed} == pytest.approx(row.printed, rel=0.005)


@pytest.mark.parametrize(("number", "measure"), [(6, "fires"), (7, "hectares")])
def test_tables_6_and_7(paper, number, measure):
    computed = [[row.computed[name] for name in ("median", "lower", "upper")] for row in paper.tables[number - 1].rows]
    assert computed == pytest.approx(np.array(FORECASTS[measure]), rel=0.005)


def test_the_paper_model_gives_tables_6_and_7(cli):
    rows = pd.read_csv(io.StringIO(cli("forecast", "--model", "paper", "--until", 2022, "--format", "csv").stdout))
    assert rows.season.tolist() == [*range(2023, 2029)] * 2
    expected = np.array(FORECASTS["fires"] + FORECASTS["hectares"])
    assert rows[["median", "lower", "upper"]].to_numpy() == pytest.approx(expected, rel=0.005)


def test_the_paper_model_says_which_model_an_unnamed_series_gets(y):
    unnamed, area = (chilefire.forecast(series, 2, "paper") for series in (y, y.rename("hectares")))
    assert (unnamed.fit.name, area.fit.name) == ("arima(2,1,2)", "sarima(1,1,0)(2,0,1)[4]")
    assert any("named as neither" in str(note) for note in unnamed.notes)


def test_each_difference_is_explained(cli):
    shown = " ".join(cli("reproduce").stdout.split())
    for text in (
        "in-sample",
        "570,197 ha become 40,825",
        "come from the raw counts",
        "The lowest is that of (2,1,0)",
        "806.15 for 860.15",
        "“RMSE” is the mean error",
        "(0,1,0)(2,0,1) is a flat ridge",
        "“Brown” row is simple smoothing",
        "beats the paper's SARIMA on: MAPE, MAE, RMSE",
        "with AIC 6.87",
        "has AIC 6.68",
        "393,307 and 838,812",
        "2022-23 came to 1.7 times its upper bound",
    ):
        assert text in shown


def test_the_csv_sets_printed_beside_computed(cli):
    cells = pd.read_csv(io.StringIO(cli("reproduce", "--format", "csv", "--lang", "es").stdout))
    assert sorted(set(cells.table)) == list(range(1, 8))
    cell = cells.query("table == 2 and model == 'arima(0,1,2)' and quantity == 'rmse'").iloc[0]
    assert (cell.printed, round(cell.computed, 2)) == (806.15, 860.15)
    assert "Double, damped" in set(cells.row)


def test_it_reads_in_spanish_and_draws_figures_2_to_9(paper):
    with language("es"):
        assert "Tabla 7" in repr(paper)
    titles = [ax.get_title("left") for ax in paper.plot(Figure().subplots(7, 2))]
    assert {title[0] for title in titles} == set("23456789")
