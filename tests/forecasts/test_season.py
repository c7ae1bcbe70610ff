from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chilefire
from chilefire import ChilefireError, outlook

PROBABILITIES = [0.001, 0.05, 0.5, 0.95, 0.999]


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


@pytest.fixture
def fires(conaf):
    return conaf.monthly("fires")


def quantiles(forecast):
    return forecast.quantiles(PROBABILITIES).to_numpy()[0]


def keys(result):
    return [note.key for note in result.remarks()]


def ten_a_month(count, start="2000-07"):
    return pd.Series(10.0, pd.period_range(start, periods=count, freq="M"))


@pytest.mark.parametrize("start", range(1, 13))
def test_any_starting_month_works(start):
    result = outlook(ten_a_month(12 * 8 + 5, f"2000-{start:02d}"), season_start=start)
    assert result.index.tolist() == [2008 if start == 1 else 2009]
    assert result.so_far == 50
    assert (quantiles(result) == 120).all()


@given(st.integers(0, 1000), st.integers(1, 11), st.floats(0, 0.95))
def test_the_total_is_never_below_what_has_burned_and_follows_the_unit(seed, months, zeros):
    rng = np.random.default_rng(seed)
    monthly = ten_a_month(12 * 7 + months)
    monthly *= rng.lognormal(0, 2, len(monthly)) * (rng.random(len(monthly)) > zeros)
    result = outlook(monthly)
    assert result.so_far == pytest.approx(monthly.iloc[-months:].sum())
    assert result.paths.min() >= result.so_far
    assert quantiles(outlook(monthly * 1000)) == pytest.approx(1000 * quantiles(result), rel=1e-5)


@pytest.mark.parametrize("through", ["2016-06", "2016-12", "2017-01-15", "2017-05"])
def test_a_replay_sees_nothing_later_in_the_months_or_the_totals(conaf, through):
    monthly, totals = conaf.monthly("hectares"), conaf.series("hectares")
    later = monthly.index.end_time.normalize() > pd.Period(through).end_time
    changed = outlook(monthly.mask(later, 7.0), totals=totals.mask(totals.index >= 2017, 7.0), through=through)
    replay = outlook(monthly, totals=totals, through=through)
    pd.testing.assert_frame_equal(replay.to_frame(), changed.to_frame())
    pd.testing.assert_frame_equal(replay.to_frame(), outlook(monthly[~later], totals=totals).to_frame())
    assert replay.season == 2017


@pytest.mark.parametrize("measure", ["fires", "hectares"])
def test_before_a_season_the_outlook_is_the_forecasts_first_row(conaf, measure):
    before = outlook(conaf.monthly(measure), totals=conaf.series(measure))
    assert before.through is None
    first = chilefire.forecast(conaf.series(measure)).to_frame().iloc[:1]
    pd.testing.assert_frame_equal(before.to_frame()[first.columns], first)
    during = outlook(conaf.monthly(measure), through="2025-12")
    assert before.to_frame().columns.equals(during.to_frame().columns)


def test_empty_months_of_seasons_whose_totals_are_known_are_passed_over(conaf):
    monthly = conaf.monthly("hectares").reindex(pd.period_range("1984-07", "2023-06", freq="M"))
    assert outlook(monthly, totals=conaf.series("hectares")).season == 2024


def test_totals_of_seasons_that_lack_their_months_inform_the_outlook(conaf):
    monthly, totals = conaf.monthly("hectares")[:"2024-12"], conaf.series("hectares")
    tripled = totals.mask(totals.index.isin(range(2021, 2025)), 3 * totals)
    assert outlook(monthly, totals=tripled).median.iloc[0] > 1.15 * outlook(monthly, totals=totals).median.iloc[0]


def test_the_comparisons_equal_sums_of_the_months_and_name_their_seasons(conaf):
    rows = conaf.table.query("region == 'total' and measure == 'hectares' and month >= 7")
    to_december = rows.groupby("season").value.sum()
    row = outlook(conaf.monthly("hectares"), through="2026-12", so_far=18_000).to_frame().iloc[0]
    assert row.last_season == pytest.approx(to_december[2026])
    assert row.mean_5 == pytest.approx(to_december[[2018, 2019, 2020, 2025, 2026]].mean())
    assert row.mean_5_of == "2018 to 2020; 2025 to 2026"
    assert (row["rank"], row.ranked) == ((to_december > 18_000).sum() + 1, 39)


def test_a_mean_of_ten_is_not_made_of_fewer():
    row = outlook(ten_a_month(12 * 7 + 3)).to_frame().iloc[0]
    assert row.mean_5 == 30
    assert np.isnan(row.mean_10)


def test_a_partial_month_is_not_taken_as_whole():
    monthly = ten_a_month(12 * 8 + 5)
    monthly.iloc[-1] = 5
    stated = monthly.copy()
    stated.attrs["through"] = date(2008, 11, 15)
    halfway = [
        outlook(monthly, through="2008-11-15"),
        outlook(stated),
        outlook(stated, through="2008-11"),
        outlook(monthly[:"2008-06"], through="15/11/2008", so_far=45),
    ]
    for result in halfway:
        assert (result.median.iloc[0], result.standing.mean(5), result.through) == (120, 45, date(2008, 11, 15))
    assert outlook(monthly).median.iloc[0] == 115


def test_a_day_before_the_figures_end_falls_back_to_whole_months(fires):
    stated = fires[:"2026-01"].copy()
    stated.attrs["through"] = date(2026, 1, 20)
    for monthly, asked, used in ((stated, "2026-01-10", date(2025, 12, 31)), (fires, "2026-06-10", date(2026, 5, 31))):
        result = outlook(monthly, through=asked)
        assert result.through == used
        assert "season.whole_months_only" in keys(result)


def test_a_missing_month_of_this_season_is_forecast_and_not_read_as_zero():
    monthly = ten_a_month(12 * 8 + 5).drop(pd.Period("2008-09", "M"))
    result = outlook(monthly)
    assert (result.so_far, result.median.iloc[0], result.standing.mean(5)) == (40, 120, 40)
    assert "season.holes" in keys(result)


def test_a_date_past_the_figures_uses_what_there_is_and_says_so(fires):
    result = outlook(fires[:"2025-11"], through="2026-02")
    assert result.through == date(2025, 11, 30)
    assert "season.ends_earlier" in keys(result)


def test_a_busy_season_raises_what_is_still_to_come_but_less_than_pro_rata(fires):
    quiet, busy = (outlook(fires, through="2026-12", so_far=so_far).median.iloc[0] - so_far for so_far in (1500, 3000))
    assert 1.05 < busy / quiet < 1.6


def test_the_total_of_a_finished_season_is_what_was_given(fires):
    assert (quantiles(outlook(fires, through="2027-06", so_far=6000)) == 6000).all()


def test_the_running_total_rises_from_so_far_to_the_final_total(fires):
    result = outlook(fires[:"2025-12"])
    course = result.course(PROBABILITIES)
    assert course.index.tolist() == [7, 8, 9, 10, 11, 12]
    assert (np.diff(course, axis=0, prepend=result.so_far) >= 0).all()
    assert course.loc[12].to_numpy() == pytest.approx(quantiles(result))
    assert course.loc[7, 0.05] < fires["2025-07":"2026-01"].sum() < course.loc[7, 0.95] < course.loc[12, 0.5]


def test_replays_of_chiles_januaries_beat_the_pre_season_outlook_and_hold(fires, conaf):
    actual = conaf.series("fires").loc[2005:2024]
    before, during = (
        pd.concat([outlook(fires, through=f"{season + back}-{month}").to_frame() for season in actual.index])
        for back, month in ((-1, "06"), (0, "01"))
    )
    misses = [np.abs(table["median"].to_numpy() - actual).mean() for table in (before, during)]
    assert misses[1] < 0.8 * misses[0]
    assert actual.between(during.lower.to_numpy(), during.upper.to_numpy()).mean() >= 0.75


@pytest.mark.parametrize(
    ("monthly", "options", "key"),
    [
        (ten_a_month(100), {"so_far": 5}, "season.needs_through"),
        (ten_a_month(100), {"through": "2008-12", "so_far": -5}, "season.bad_so_far"),
        (ten_a_month(100), {"through": "2008-12", "so_far": np.nan}, "season.bad_so_far"),
        (ten_a_month(100), {"through": "2008-13"}, "season.bad_through"),
        (ten_a_month(100), {"through": "05/10/2008"}, "season.ambiguous_through"),
        (ten_a_month(100), {"through": "2080-12", "so_far": 5}, "season.too_far"),
        (ten_a_month(100), {"through": "1990-12"}, "season.too_few_seasons"),
        (ten_a_month(100), {"season_start": 13}, "series.bad_season_start"),
        (ten_a_month(100), {"level": 100}, "core.bad_level"),
        (ten_a_month(100), {"totals": ten_a_month(100)}, "season.not_seasons"),
        (ten_a_month(40), {}, "season.too_few_seasons"),
        (ten_a_month(40), {"totals": pd.Series(120.0, range(1990, 2001))}, "season.too_few_months"),
        (ten_a_month(0), {}, "series.too_short"),
        (pd.Series(1.0, range(1990, 2020)), {}, "season.not_months"),
        ([1.0] * 100, {}, "season.not_months"),
    ],
)
def test_bad_input_is_refused_with_its_cause(monthly, options, key):
    with pytest.raises(ChilefireError) as refusal:
        outlook(monthly, **options)
    assert refusal.value.message.key == key
    assert "{" not in str(refusal.value)
