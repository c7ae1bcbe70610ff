"""The PDF says what the API says."""

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import chilefire


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


def test_the_national_report_holds_the_api_s_figures(cli, tmp_path, conaf):
    assert cli("report", "-o", tmp_path / "r.pdf", "--exceed", 200_000).exit_code == 0
    first, *rest = pages(tmp_path / "r.pdf")
    rest = " ".join(rest)
    for measure in conaf.measures:
        odds = chilefire.risk(chilefire.forecast(conaf.series(measure)), 200_000).to_frame()
        coming = odds.iloc[0]
        assert f"{coming['median']:,.0f}" in first
        assert f"between {coming.lower:,.0f} and {coming.upper:,.0f}" in first
        assert f"1 in 10 chance that 2026-27 passes {coming.one_in_10:,.0f}" in first
        assert f"averaged {conaf.series(measure).iloc[-10:].mean():,.0f}" in first
        for row in odds.itertuples():
            assert f"{row.median:,.0f} {row.mean:,.0f} {row.lower:,.0f} {row.upper:,.0f}" in rest
        last_time = chilefire.forecast(conaf.series(measure).loc[:2025]).median[2026]
        assert f"its median was {last_time:,.0f}" in rest
        assert f"{chilefire.forecast(conaf.by_region(measure))['VIII'].median.iloc[0]:,.0f}" in rest
    assert f"passing 200,000 is {coming.p_exceed_200000:.0%}" in first
    assert "How far to trust it" in first and "provisional" in first
    assert rest.index("Arica") < rest.index("Biobío") < rest.index("Magallanes")
    assert all(part in rest for part in ("KPSS", "Least root", "Ljung-Box", chilefire.__version__, "seed 0"))


def test_in_mid_season_page_one_gives_the_season_s_outlook_in_spanish(cli, tmp_path, conaf):
    options = ["--region", "biobio", "--through", "2026-12", "--fires", 700, "--hectares", 9000, "--lang", "es"]
    assert cli("report", "-o", tmp_path / "r.pdf", *options).exit_code == 0
    first, second, *_ = pages(tmp_path / "r.pdf")
    now = chilefire.season_status(conaf, "2026-12", fires=700, hectares=9000, region="VIII")["hectares"]
    assert f"{now.median.iloc[0]:,.0f}".replace(",", ".") in first
    assert all(part in first for part in ("Biobío", "Superficie afectada", "9.000", "Cuánto confiar"))
    assert second.startswith("La temporada en curso")


@pytest.mark.parametrize("values", [np.arange(10.0, 20), np.zeros(12), [4, 9, 2, 7, 5]], ids=["ten", "zeros", "five"])
def test_another_country_s_report_has_nothing_chilean_and_no_empty_figure(tmp_path, values):
    figures = chilefire.load(pd.DataFrame({"year": 2000 + np.arange(len(values)), "fires": values}))
    chilefire.save(chilefire.report(figures), tmp_path / "r.pdf")
    text = " ".join(pages(tmp_path / "r.pdf"))
    assert f"Wildfire outlook, {2000 + len(values)} " in text
    assert not any(word in text.replace("chilefire", "") for word in ("Chile", "CONAF", "nan", "provisional", "–%"))


def test_the_same_input_gives_the_same_bytes(tmp_path, y):
    for name in ("a.pdf", "b.pdf"):
        chilefire.save(chilefire.forecast(y), tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
