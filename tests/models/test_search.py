import io
import warnings

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.arima.model import ARIMA

import chilefire
from chilefire.core.errors import ChilefireError
from chilefire.models.arima.best import BestArima
from chilefire.models.arima.model import Arima
from chilefire.models.pipeline import Pipeline
from chilefire.models.search import rank_models
from chilefire.prepare.steps import prepare

COLUMNS = ["p", "d", "q", "P", "D", "Q", "loglik", "aic", "aicc", "bic", "mape", "mae", "rmse", "min_root", "status"]
ZEROS = [12, 0, 30, 7, 0, 55, 3, 18, 0, 9, 41, 6]


@pytest.fixture(scope="module")
def fires():
    return chilefire.load().series("fires")


@pytest.fixture(scope="module")
def table(fires):
    return chilefire.search(fires)


def test_the_default_is_the_papers_grid(fires, table):
    assert list(table.columns) == COLUMNS
    assert len(table.drop_duplicates(["p", "q", "P", "Q"])) == 108
    given = chilefire.search(fires, p=range(3), d=1, q=range(4), P=range(3), Q=range(3), period=4, transform="log")
    pd.testing.assert_frame_equal(table, given)


def test_rejected_rows_follow_the_ranked_ones_with_their_reason(table):
    accepted = table.status == "ok"
    assert (accepted == (table.min_root > 1.01)).all()
    assert 0 < accepted.sum() < 108
    assert accepted.is_monotonic_decreasing
    assert table.aicc[accepted].is_monotonic_increasing
    assert table.status[~accepted].str.match("rejected: an (AR|MA) root has modulus 1.0").all()


def test_optima_and_criteria_match_statsmodels(fires, table):
    equal = 0
    for row in table.query("P + Q <= 1 and p <= 1").itertuples():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            seasonal = (row.P, 0, row.Q, 4)
            theirs = ARIMA(np.diff(np.log(fires)), order=(row.p, 0, row.q), seasonal_order=seasonal, trend="n").fit()
        if np.abs([np.inf, *theirs.arroots, *theirs.maroots]).min() > 1.01:
            assert row.loglik > theirs.llf - 0.01
        if abs(row.loglik - theirs.llf) < 0.01:
            assert [row.aic, row.aicc, row.bic] == pytest.approx([theirs.aic, theirs.aicc, theirs.bic], abs=0.02)
            equal += 1
    assert equal >= 12


def test_a_row_is_the_fit_that_its_name_gives(fires, table):
    for row in table.iloc[::15].itertuples():
        fit = Arima(row.p, row.d, row.q, row.P, row.D, row.Q).fit(prepare(fires))
        assert [fit.loglik, fit.errors.mae, fit.min_root] == pytest.approx([row.loglik, row.mae, row.min_root], 1e-3)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
@pytest.mark.parametrize("transform", ["log", "none", "box-cox"])
def test_the_unit_changes_no_choice(fires, unit, transform):
    plain, scaled = (chilefire.search(y, transform=transform) for y in (fires, fires * unit))
    assert scaled[["p", "q", "P", "Q", "status"]].equals(plain[["p", "q", "P", "Q", "status"]])
    assert scaled.mae.to_numpy() == pytest.approx(plain.mae.to_numpy() * unit)


@pytest.mark.parametrize("criterion", ["aic", "BIC", "mape", "mae", "rmse"])
def test_each_criterion_picks_its_least(fires, table, criterion):
    row = table.loc[table[table.status == "ok"][criterion.lower()].idxmin()]
    assert BestArima(criterion=criterion).fit(prepare(fires)).order[:6] == tuple(row.iloc[:6])


def test_d_follows_kpss_and_the_constant_follows_d(fires):
    noise = np.random.default_rng(1).normal(100, 5, 50)
    level, walk = (BestArima().fit(prepare(y)) for y in (noise, fires))
    assert (level.order.d, len(level.coefficients)) == (0, 1)
    assert (walk.order.d, len(walk.coefficients)) == (1, 0)
    assert len(BestArima(constant=True).fit(prepare(fires)).coefficients) == 1


def test_a_grid_too_large_for_its_series_lists_failures_and_finishes():
    table = chilefire.search([3, 5, 4, 8, 6], d=1)
    failed = table.status.str.match(r"failed: it needs \d+ values, and the series has 5")
    assert (len(table), failed.sum()) == (108, 105)
    assert table.loglik[failed].isna().all()
    for model in (BestArima(), Pipeline()):
        assert np.isfinite(model.fit(prepare([3, 5, 4, 8, 6])).predict(6).quantiles(np.array([0.05, 0.95]))).all()


def test_the_pipeline_goes_on_without_any_arima(y):
    with pytest.raises(ChilefireError, match=r"No model of the grid.*needs \d+ values"):
        BestArima(p=6, q=6).fit(prepare(y))
    fit = Pipeline(p=6, q=6).fit(prepare(y))
    assert fit.best_arima is None
    assert fit.name == fit.best_smoother.name


@pytest.mark.parametrize("transform", ["log", "none"])
@pytest.mark.parametrize("d", [0, 1, 2])
def test_a_broken_fit_never_wins_on_a_straight_line(transform, d):
    table = chilefire.search(range(10, 90, 10), d=d, transform=transform)
    accepted = table[table.status == "ok"]
    assert np.isfinite(accepted.aicc).all()
    assert table.status[0].startswith("exact" if (transform, d) == ("none", 2) else "ok")


def test_mape_is_undefined_with_a_zero():
    assert chilefire.search(ZEROS).mape.isna().all()
    assert "MAPE is undefined" in repr(rank_models(ZEROS))
    for model in (BestArima(criterion="mape"), Pipeline(criterion="mape")):
        with pytest.raises(ChilefireError, match="MAPE is undefined"):
            model.fit(prepare(ZEROS))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"p": range(10**9)}, "p is 9.*0 to 8"),
        ({"q": []}, "order q"),
        ({"p": 1.5}, "p is 1.5"),
        ({"d": [0, 1]}, "one value of d"),
        ({"p": range(9), "q": range(9)}, "729 models.*600"),
        ({"period": 1, "P": 1}, "period of 2 or more"),
        ({"criterion": "hqic"}, "aic, aicc, bic, mape, mae, rmse"),
    ],
)
def test_a_senseless_grid_is_refused(y, options, cause):
    with pytest.raises(ChilefireError, match=cause):
        chilefire.search(y, **options)


@pytest.mark.parametrize(("criterion", "error"), [("aicc", "mae"), ("rmse", "rmse"), ("mape", "mape")])
def test_the_pipeline_takes_the_better_finalist_on_the_same_seasons(fires, criterion, error):
    fit = Pipeline(criterion=criterion).fit(prepare(fires))
    assert fit.d == 1
    assert (np.isnan(fit.best_arima.fitted) == np.isnan(fit.best_smoother.fitted)).all()
    rivals = [fit.best_arima, *fit.ranking.smoothers]
    assert fit.name == min(rivals, key=lambda rival: getattr(rival.errors, error)).name


def test_the_command_shows_a_screen_and_its_csv_holds_everything(cli, table):
    shown = cli("search", "--measure", "fires").stdout
    assert len(shown.splitlines()) < 45
    assert all(text in shown for text in ("108", "In-sample", "holt-winters", "not beyond 1.01"))
    rows = pd.read_csv(io.StringIO(cli("search", "--format", "csv").stdout))
    assert rows.groupby("measure").size().to_dict() == {"fires": 115, "hectares": 115}
    assert rows.loglik[:108].to_numpy() == pytest.approx(table.loglik.to_numpy())


def test_the_commands_options_set_the_grid(cli):
    options = ["--p", "0,2", "--d", 0, "--q", "0-1", "-P", 1, "--seasonal-q", 0, "--period", 5, "--no-constant"]
    rows = pd.read_csv(io.StringIO(cli("search", "--measure", "fires", "--format", "csv", *options).stdout))
    assert set(rows.model[:4]) == {f"sarima({p},0,{q})(1,0,0)[5]" for p in (0, 2) for q in (0, 1)}
    assert len(rows) == 4 + 7


@pytest.mark.parametrize("orders", ["2-0", "x", "", "-1"])
def test_a_bad_range_exits_2(cli, orders):
    outcome = cli("search", "--p", orders)
    assert outcome.exit_code == 2
    assert "such as 1, 0-2 or 0,2" in outcome.stderr


def test_the_plot_shows_the_winners_inverse_roots(fires):
    from matplotlib.figure import Figure

    ranking = rank_models(fires)
    _, ar, ma = ranking.plot(Figure().subplots(3))
    theirs = ranking.grid.best.to_statsmodels()
    for ax, roots in ((ar, theirs.arroots), (ma, theirs.maroots)):
        assert np.sort(ax.lines[-1].get_xdata()) == pytest.approx(np.sort((1 / roots).real))
