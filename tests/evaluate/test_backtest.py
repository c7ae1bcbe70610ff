import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_pinball_loss

import chilefire
from chilefire import ChilefireError
from chilefire.evaluate.record import record_of
from chilefire.evaluate.rolling import Trial
from chilefire.evaluate.scores import PROBABILITIES, skill
from chilefire.forecasts.single import Recipe
from chilefire.series.history import as_history


@pytest.fixture(scope="module")
def hectares():
    return chilefire.load().series("hectares")


def test_a_row_is_the_forecast_that_could_have_been_made_then(hectares):
    table = chilefire.backtest(hectares, "auto").table.set_index(["model", "origin", "horizon"]).sort_index()
    then = chilefire.forecast(hectares.loc[:2014])
    row, quantiles = table.loc["auto", 2014, 3], then.quantiles(PROBABILITIES).loc[2017]
    assert (row.season, row.actual, row["median"]) == (2017, 570_197.39, pytest.approx(then.median[2017]))
    losses = [mean_pinball_loss([row.actual], [value], alpha=p) for p, value in quantiles.items()]
    assert row.pinball == pytest.approx(np.mean(losses))
    assert row.was_record == row.was_one_in_20 == 1
    assert len(table.loc["auto"]) == 20 * 6 - 15


def test_the_summary_by_hand(y):
    summary = chilefire.backtest(y, "naive", 1, origins=3).summary().set_index("model").loc["naive"]
    misses = np.array([68 - 94, 88 - 68, 79 - 88])
    assert (summary["count"], summary.mae, summary.rmse) == pytest.approx((3, 55 / 3, np.sqrt(np.mean(misses**2))))
    assert summary.mape == pytest.approx(100 * np.mean(np.abs(misses) / [68, 88, 79]))


def test_replaced_outliers_are_still_scored_as_they_were(hectares):
    table = chilefire.backtest(hectares, "ses", 1, outliers="replace").table
    assert set(table[table.season == 2017].actual) == {570_197.39}


def test_a_model_that_cannot_be_fitted_is_listed_and_none_stands_in(y):
    tested = chilefire.backtest(y, ["arima(5,1,5)", "naive"], 1)
    assert tested.models == ["naive", "climatology"]
    assert "arima(5,1,5) could not be fitted" in str(tested.notes[0])


def test_stated_odds_come_true_on_well_behaved_series():
    rng = np.random.default_rng(0)
    tests = [chilefire.backtest(rng.lognormal(5, 0.5, 80), "auto", 3, origins=30, exceed=200) for _ in range(8)]
    odds = (
        pd.concat(tested.odds() for tested in tests).query("model == 'auto'").groupby("event").mean(numeric_only=True)
    )
    assert (odds.stated - odds.happened).abs().max() < 0.07


def test_skill_s_range_tells_luck_from_a_steady_gain():
    rng = np.random.default_rng(0)
    reference, seasons = rng.exponential(size=20), np.arange(20)
    assert skill(0.8 * reference, reference, seasons) == pytest.approx((0.2, 0.2, 0.2))
    _, low, high = skill(rng.permutation(reference), reference, seasons)
    assert low < 0 < high


def test_skill_s_range_holds_though_neighbouring_seasons_share_their_luck():
    rng = np.random.default_rng(0)
    held = []
    for _ in range(1000):
        luck = np.convolve(rng.normal(0, 0.1, 22), np.ones(3), "valid")
        reference = rng.gamma(4, size=20)
        _, low, high = skill(0.9 * reference * (1 + luck), reference, np.arange(20))
        held.append(low < 0.1 < high)
    assert 0.86 < np.mean(held) < 0.94


def test_the_record_says_when_a_model_is_no_better():
    noise = np.random.default_rng(0).lognormal(5, 0.3, 50)

    def verdict(values, model):
        return record_of(Trial(as_history(values), 6), Recipe(model)).verdict

    assert verdict(noise, "naive") == "no_better"
    assert verdict(np.arange(1, 51) * noise**0.1, "auto") == "better"
    assert verdict(noise[:6], "auto") == verdict(np.ones(30), "auto") == "untested"


def test_monthly_origins_are_seasons_ends():
    table = chilefire.backtest(chilefire.load().monthly("fires"), "auto", 12, origins=2).table
    assert table[table.horizon == 1].month.unique().tolist() == [7]
    assert table.origin.unique().tolist() == [2024, 2025]


def test_five_seasons_leave_nothing_to_test(y):
    with pytest.raises(ChilefireError, match="at least 6 seasons"):
        chilefire.backtest(y.iloc[:5])
