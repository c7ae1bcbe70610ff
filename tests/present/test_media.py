"""Every result in every medium, and users' text as text in each."""

import io
import json
import re
from functools import cache

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.axes import Axes
from matplotlib.text import Text
from pypdf import PdfReader

import chilefire
from chilefire.core.result import Bundle
from chilefire.present.save import render

NAMES = ["=1+1", '#read("x")', "$x^$", "[red]", "<b>", "@SUM(A1)", "a\x1b[2Jb"]
SHOWN = NAMES[:-1]


@cache
def conaf():
    return chilefire.load()


def burned():
    return conaf().series("hectares")


RESULTS = {
    "figures": conaf,
    "outliers": lambda: chilefire.find_outliers(burned()),
    "transformed": lambda: chilefire.transform(burned(), "box-cox"),
    "test": lambda: chilefire.kpss(burned()),
    "diagnosis": lambda: chilefire.diagnose(burned()),
    "ranking": lambda: chilefire.rank_models(burned(), p=1, q=1),
    "forecast": lambda: chilefire.forecast(burned(), 1),
    "months": lambda: chilefire.forecast(conaf().monthly("fires"), 12),
    "risk": lambda: chilefire.risk(chilefire.forecast(burned()), 200_000),
    "regions": lambda: chilefire.forecast(conaf().by_region("fires").iloc[:, :4]),
    "backtest": lambda: chilefire.backtest(burned(), "auto", origins=7, exceed=1e5),
    "outlook": lambda: chilefire.outlook(conaf().monthly("fires")[:"2020-01"]),
    "bundle": lambda: Bundle((chilefire.forecast(burned()), chilefire.find_outliers(burned()))),
}


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_in_both_languages_and_its_data_in_one(name):
    result = RESULTS[name]()
    english = [repr(result), result._repr_html_(), render(result, "csv"), render(result, "json")]
    with chilefire.language("es"):
        spanish = [repr(result), result._repr_html_(), render(result, "csv"), render(result, "json")]
    assert [one == other for one, other in zip(english, spanish, strict=True)] == [False, False, True, True]
    assert len(json.loads(english[3])) == len(pd.read_csv(io.BytesIO(english[2]))) == len(result.to_frame()) > 0


@pytest.mark.parametrize("name", RESULTS)
def test_a_plot_takes_and_returns_axes_and_leaves_the_style_alone(name):
    result, before = RESULTS[name](), dict(matplotlib.rcParams)
    drawn = np.ravel(result.plot())
    assert all(isinstance(ax, Axes) and ax.has_data() for ax in drawn)
    _, own = plt.subplots(len(drawn))
    assert list(np.ravel(result.plot(own))) == list(np.ravel(own))
    assert dict(matplotlib.rcParams) == before


def test_extreme_seasons_do_not_flatten_a_fan_chart():
    ax = chilefire.forecast(burned()).plot()
    assert ax.get_ylim()[1] < 500_000
    assert "570,197" in [text.get_text() for text in ax.texts]


def test_a_workbook_holds_real_numbers_and_a_sheet_for_each_table():
    odds = RESULTS["risk"]()
    book = openpyxl.load_workbook(io.BytesIO(render(odds, "xlsx")))
    assert book.sheetnames == ["Burned area (ha)", "Burned area (ha) chances", "data", "Notes"]
    assert [cell.value for cell in book.worksheets[0]["B"][3:]] == pytest.approx(odds.forecast.median.tolist())
    assert render(odds, "xlsx") == render(odds, "xlsx")


@pytest.fixture(scope="module")
def oddly_named():
    values = np.random.default_rng(0).lognormal(4, 0.3, (12, len(NAMES)))
    return chilefire.forecast(pd.DataFrame(values, range(2010, 2022), NAMES), 2)


def test_names_stay_text_in_the_terminal(oddly_named):
    assert all(name in repr(oddly_named) for name in SHOWN)
    assert "\x1b" not in repr(oddly_named)


def test_names_stay_text_in_html(oddly_named):
    html = oddly_named._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html and "tex2jax_ignore" in html


def test_names_stay_text_in_a_pdf(oddly_named):
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(render(oddly_named, "pdf"))).pages)
    assert all(name in text for name in SHOWN)


def test_names_stay_text_in_a_plot(oddly_named):
    figure = oddly_named.plot()[0].figure
    named = [text for text in figure.findobj(Text) if text.get_text() in SHOWN]
    assert len(named) == len(SHOWN)
    assert not any(text.get_parse_math() for text in named)


def test_names_stay_text_in_a_workbook(oddly_named):
    book = openpyxl.load_workbook(io.BytesIO(render(oddly_named, "xlsx")))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {cell.value for cell in cells} >= set(SHOWN)
    assert "f" not in {cell.data_type for cell in cells}


def test_no_cell_of_a_csv_starts_a_formula(oddly_named):
    regions = pd.read_csv(io.BytesIO(render(oddly_named, "csv"))).region
    assert "'=1+1" in set(regions)
    assert not any(re.match(r"[=+@-]", region) for region in regions)
