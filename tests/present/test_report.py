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


def test_in_mid_season_every_table_gives_the_season_s_outlook_and_the_regions_add_up_to_it(conaf):
    made = chilefire.report(conaf, through="2017-01", measures=["hectares"])
    (chapter,) = made.chapters
    now = chilefire.season_status(conaf, "2017-01")["hectares"].to_frame().iloc[0]
    before = chilefire.forecast(conaf.series("hectares").loc[:2016]).to_frame()
    table, figures = made.to_frame(), ["median", "mean", "lower", "upper"]
    assert table[figures].iloc[0].tolist() == pytest.approx(now[figures].tolist())
    assert table[figures].iloc[1:].to_numpy() == pytest.approx(before[figures].iloc[1:].to_numpy())
    assert table.total_lower.iloc[-1] > now.so_far > 400_000
    means = chapter.regions.to_frame().query("season == 2017").set_index("region")["mean"]
    assert means.drop("total").sum() == pytest.approx(now["mean"])
    assert "It has already passed the record of" in " ".join(repr(made).split())


def test_page_one_says_how_often_the_odds_of_a_bad_season_were_too_low(conaf):
    odds = chilefire.backtest(conaf.series("hectares"), "auto").odds().set_index(["model", "event"])
    text = " ".join(repr(chilefire.report(conaf, measures=["hectares"])).split())
    assert f"1 in 10 level was passed {odds.happened['auto', 'one_in_10']:.0%} of the time" in text


def test_regions_say_when_the_season_so_far_has_not_reached_them(conaf):
    text = " ".join(repr(chilefire.report(conaf, through="2026-12", fires=2100, measures=["fires"])).split())
    assert "this is the forecast from before it began" in text


def test_this_season_s_file_alone_gives_a_report(conaf):
    rows = conaf.to_frame().query("season == 2020 and month >= 7 and region != 'total' and measure == 'fires'")
    dated = pd.DataFrame({"mes": "2019-" + rows.month.astype(int).astype(str).str.zfill(2)})
    figures = chilefire.load(dated.assign(region=rows.region.map(conaf.regions), incendios=rows.value))
    first = chilefire.report(figures).to_frame().iloc[0]
    assert first.season == 2020 and first.lower > rows.value.sum()


def test_a_split_region_s_report_says_which_borders_it_uses(conaf):
    text = " ".join(repr(chilefire.report(conaf, region="VIII", measures=["fires"])).split())
    assert text.index("Ñuble was part of Biobío") < text.index("The odds of an extreme season")
    assert "2018-19 include Ñuble" in text


@pytest.mark.parametrize(
    ("values", "true", "untrue"),
    [(np.full(12, 5), "never vary", "1 in 10 chance"), ([0] * 19 + [9] + [0] * 9, "less than a 1 in 10", "As likely")],
)
def test_page_one_stays_true_of_a_series_with_ties(values, true, untrue):
    figures = chilefire.load(pd.DataFrame({"year": 1990 + np.arange(len(values)), "fires": values}))
    text = " ".join(repr(chilefire.report(figures)).split())
    assert true in text and untrue not in text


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
