"""Months that could pass for something else."""

import numpy as np
import pandas as pd
import pytest

import chilefire

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]


@pytest.fixture
def months():
    index = pd.MultiIndex.from_product([range(2018, 2022), range(1, 13)], names=["year", "month"])
    return pd.DataFrame({"fires": np.random.default_rng(0).poisson(40, 48)}, index).reset_index()


def test_roman_numerals_under_a_month_s_header_are_not_chile_s_regions(months):
    figures = chilefire.load(months.assign(month=ROMAN * 4))
    assert (figures.season_start, dict(figures.regions)) == (1, {})
    assert figures.monthly("fires").tolist() == months.fires.tolist()


def test_unlabelled_running_totals_are_not_added_up(months):
    running = months.assign(fires=months.groupby("year").fires.cumsum())
    with pytest.raises(chilefire.ChilefireError, match="running totals"):
        chilefire.load(running)
    assert chilefire.load(running, as_totals=True).monthly("fires").tolist() == running.fires.tolist()


def test_months_that_only_grow_are_not_running_totals(months):
    assert len(chilefire.load(months.assign(fires=months.fires.cumsum())).series("fires")) == 4


def test_regions_with_no_whole_season_are_refused_plainly(months):
    begun = pd.concat([months.head(5).assign(region=name) for name in ("Yukon", "Alberta")])
    with pytest.raises(chilefire.ChilefireError):
        chilefire.forecast(chilefire.load(begun).by_region("fires"))
