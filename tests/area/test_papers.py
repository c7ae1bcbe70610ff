"""The papers' figures, on the Montesinho fires."""

import numpy as np
import pytest

from chilefire import ChilefireError, area, language
from chilefire.area.reproduce import reproduce, verdict
from chilefire.present.plots import image


def test_gsgp_at_the_papers_settings_matches_the_constant_and_trains_below_it(montesinho_file):
    summary = area.compare(montesinho_file, "gsgp", runs=50).summary
    assert summary.loc["gsgp", "test_mae"] <= 1.02 * summary.loc["constant", "test_mae"]
    assert summary.loc["gsgp", "train_mae"] < summary.loc["constant", "train_mae"]


def test_cortez_and_morais_s_svm_gives_their_figures(montesinho_file):
    row = area.compare(montesinho_file, "svm-cortez", protocol="folds").summary.loc["svm-cortez"]
    assert 12.65 <= row["test_mae"] <= 12.80
    assert row["test_rmse"] == pytest.approx(64.7, abs=0.15)


def test_the_svm_papers_figures_are_in_sample(montesinho_file):
    result = reproduce("svm", montesinho_file, runs=1)
    figures = result.to_frame().set_index(["model", "error"])
    assert figures.loc[("svm-rbf", "mae"), "in_sample"] == pytest.approx(11.06, abs=0.05)
    assert figures.loc[("svm-rbf", "mae"), "held_out"] == pytest.approx(12.92, abs=0.06)
    assert figures.loc[("svm-poly", "mae"), "held_out"] > 1e6
    assert "do not hold on fires that the model has not seen: svm-poly MAE, svm-poly RMSE, svm-rbf MAE" in " ".join(
        repr(result).split()
    )
    assert figures.loc["svm-cortez", "verdict"].tolist() == ["holds", "holds"]


def test_the_gsgp_paper_is_shown_beside_the_constant_in_both_languages(montesinho_file):
    result = reproduce("gsgp", montesinho_file, runs=1)
    printed = result.to_frame()[["model", "printed_in_sample", "printed_held_out"]]
    assert printed.to_numpy().tolist() == [["gsgp", 12.0, 12.9], ["gp", 13.8, 21.0]]
    assert result.comparison.curves.shape == (501, 4)
    with language("es"):
        assert "12,90" in repr(result)
        assert "Error mediano por generación".encode() in image(result, "svg")


def test_a_verdict_allows_for_the_spread_of_the_runs():
    steady, noisy = np.full(25, 10.0), np.linspace(4, 16, 25)
    assert [verdict(printed, steady) for printed in (9, 10.1, 11)] == ["too_low", "holds", "too_high"]
    assert verdict(9, noisy) == "holds"


def test_another_table_is_refused(fires_file):
    with pytest.raises(ChilefireError, match="not the Montesinho table"):
        reproduce("svm", fires_file)
