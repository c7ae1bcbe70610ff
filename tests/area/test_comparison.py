import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import brier_score_loss, mean_pinball_loss

from chilefire import area
from chilefire.area.significance import normality_p, resampled_p
from chilefire.area.trials import splits_of


@given(st.integers(10, 300), st.integers(0, 2**32 - 1))
def test_a_round_tests_each_fire_once_and_a_split_holds_out_30_percent(count, seed):
    folds = np.array([split.held_out(count) for split in splits_of("folds", 1, seed)])
    assert (folds.sum(axis=0) == 1).all()
    assert np.ptp(folds.sum(axis=1)) <= 1
    assert abs(splits_of("splits", 1, seed)[0].held_out(count).sum() - 0.3 * count) <= 0.5 + 1e-9


def test_errors_equal_scikit_learns_with_gaps_filled_from_the_training_fold_alone(fires):
    fires.loc[::4, "temp"] = np.nan
    X, y, predictions = fires[["temp", "wind"]], fires["area"], np.empty((2, len(fires)))
    for split in splits_of("folds", 1, seed=3):
        test = split.held_out(len(fires))
        filled = X.fillna(X[~test].median())
        predictions[0, test] = y[~test].median()
        predictions[1, test] = LinearRegression().fit(filled[~test], y[~test]).predict(filled[test]).clip(0)
    errors = predictions - y.to_numpy()
    summary = area.compare(fires, "linear", features="temp,wind", protocol="folds", runs=1, seed=3).summary
    np.testing.assert_allclose(summary["test_mae"], np.abs(errors).mean(axis=1))
    np.testing.assert_allclose(summary["test_rmse"], np.sqrt((errors**2).mean(axis=1)))


def test_nothing_about_the_test_fires_reaches_any_model(make_fires):
    fires = make_fires(40)
    test, changed = splits_of("splits", 1, seed=0)[0].held_out(len(fires)), fires.copy()
    changed.loc[test, ["area", "temp", "fuel"]] = [5000.0, 900.0, "peat"]
    settings = {"generations": 5, "trees": 5, "epochs": 5}
    before, after = (area.compare(table, "all", runs=1, settings=settings).summary for table in (fires, changed))
    pd.testing.assert_series_equal(before["train_mae"], after["train_mae"], check_exact=True)
    assert (after["test_mae"] >= 5000 - fires["area"].max()).all()


def test_the_unconditional_scores_equal_scikit_learns(fires):
    test, y = splits_of("splits", 1, seed=0)[0].held_out(len(fires)), fires["area"].to_numpy()
    scores = area.compare(fires, "auto", runs=1, exceed=[5], settings={"trees": 5}).distribution["constant"]
    levels = np.arange(1, 20) / 20
    quantiles = np.quantile(y[~test], levels, method="averaged_inverted_cdf")
    losses = [mean_pinball_loss(y[test], [q] * 36, alpha=level) for q, level in zip(quantiles, levels, strict=True)]
    assert scores["pinball"] == pytest.approx(np.mean(losses))
    assert scores["brier_over_5"] == pytest.approx(brier_score_loss(y[test] > 5, [np.mean(y[~test] > 5)] * 36))
    assert scores["coverage"] == pytest.approx(np.mean((quantiles[0] <= y[test]) & (y[test] <= quantiles[-1])))


def test_a_real_signal_wins_and_noise_does_not(make_fires):
    fires, options = make_fires(300), {"models": "auto,svm-cortez", "runs": 10, "settings": {"trees": 10}}
    real = area.compare(fires, **options)
    assert real.winners == ["analogues", "svm-cortez"]
    assert real.gain == pytest.approx(1 - (means := real.runs["test_mae"].groupby("model").mean()).min() / means.max())
    assert real.distribution.loc["log_pinball", "gain"] > 0.3
    assert area.compare(fires.assign(area=fires["area"].to_numpy()[::-1]), **options).winners == []


def test_rank_sum_p_values_are_multiplied_by_the_number_of_comparisons(fires):
    result = area.compare(fires, "linear,gsgp,isotonic", runs=12, settings={"generations": 10})
    plain = stats.mannwhitneyu(*(result.errors(name, "train_mae") for name in ("constant", "gsgp"))).pvalue
    assert result.summary.loc["constant", "train_rank_sum_p"] == pytest.approx(3 * plain)
    assert result.curves["gsgp"].iloc[-1].tolist() == pytest.approx(
        result.summary.loc["gsgp", ["train_mae", "test_mae"]]
    )
    assert result.curves.shape == (11, 2)


def test_resampled_test_is_the_t_test_with_its_variance_inflated():
    differences = np.array([-0.3, -0.1, 0.05, -0.2, -0.15])
    plain = stats.ttest_1samp(differences, 0)
    assert resampled_p(differences, 0) == pytest.approx(plain.pvalue)
    assert resampled_p(differences, 0.6) == pytest.approx(2 * stats.t.cdf(plain.statistic / 2, 4))


def test_normality_test_tells_normal_errors_from_skewed_ones():
    normal = stats.norm.ppf(np.arange(1, 51) / 51)
    assert normality_p(normal + 10) > 0.5 > 0.01 > normality_p(np.exp(2 * normal))


def test_notes_say_when_an_svm_stopped_and_how_often_the_cap_was_met(fires):
    settings = {"max_iter": 20, "generations": 40, "initial_depth": 3, "max_nodes": 20}
    notes = " ".join(map(str, area.compare(fires, "svm-poly,gp", runs=2, settings=settings).remarks()))
    assert "svm-poly was stopped before it converged in 2 of 2 fits" in notes
    assert "gp met its cap on nodes in 2 of 2 fits" in notes
