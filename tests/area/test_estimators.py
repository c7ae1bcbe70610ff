import numpy as np
import pytest
from scipy.stats import norm
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.utils.estimator_checks import check_estimator

from chilefire import ChilefireError, area
from chilefire.area.forest import Trees
from chilefire.area.models import MODELS

ESTIMATORS = [name for name in area.__all__ if name.endswith("Regressor")]
QUICK = {"generations": 20, "trees": 5, "epochs": 40, "pool_size": 60}


def quick(estimator):
    own = estimator.get_params()
    return estimator.set_params(**{key: value for key, value in {**QUICK, "random_state": 0}.items() if key in own})


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    X = rng.normal([0, 50, 3], [1, 20, 0.1], (150, 3))
    return X[:100], np.exp(X[:100, 0] + rng.normal(0, 0.3, 100)), X[100:]


@pytest.mark.parametrize("name", ESTIMATORS)
def test_passes_every_scikit_learn_check_with_none_skipped(name, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or scikit-learn skips one check
    results = check_estimator(quick(getattr(area, name)()))
    assert len(results) > 40
    assert {result["status"] for result in results} == {"passed"}


@pytest.mark.parametrize("name", MODELS)
def test_overflowing_inputs_give_finite_sizes_on_old_and_new_rows(name):
    X = np.array([[0, 1], [1, 1e200], [800, 0], [1e200, 800]] * 3, dtype=float)
    estimator = quick(MODELS[name].build()).fit(X, [0, 1, 5, 30] * 3)
    predictions = estimator.predict(np.vstack([X, [[1e200, 1e200], [-1e300, 1e-300], [0, 0]]]))
    assert np.isfinite(predictions).all()
    assert (predictions >= 0).all()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"gamma": 80.0, "C": 1.0}, {"gamma": 80.0}),
        ({"kernel": "poly", "degree": 3, "gamma": 0.2, "C": 1.0}, {"kernel": "poly", "gamma": 0.2, "coef0": 1}),
    ],
)
def test_svm_is_scikit_learns_on_standardised_inputs_and_log_sizes(data, ours, theirs):
    X, y, new = data
    scaler = StandardScaler().fit(X)
    expected = np.expm1(SVR(**theirs).fit(scaler.transform(X), np.log1p(y)).predict(scaler.transform(new)))
    got = area.SVMRegressor(epsilon=0.1, **ours).fit(X, y).predict(new)
    np.testing.assert_allclose(got, np.maximum(expected, 0), rtol=0.01, atol=0.005)  # the solver's own tolerance


def test_svm_that_does_not_converge_stops_and_says_so(data):
    svm = area.SVMRegressor("poly", degree=7, gamma=1.0, epsilon=0.01, max_iter=50)
    with pytest.warns(ConvergenceWarning, match="after 50 steps"):
        svm.fit(*data[:2])
    assert (svm.converged_, svm.n_iter_) == (False, 50)


def test_svm_learns_from_at_most_max_rows(data):
    assert len(area.SVMRegressor(epsilon=0.0, max_rows=20, random_state=0).fit(*data[:2]).rule_.centres) <= 20


def test_line_and_curve_are_scikit_learns(data):
    X, y, new = data
    line = LinearRegression().fit(X, y).predict(new)
    np.testing.assert_allclose(area.LinearRegressor().fit(X, y).predict(new), np.maximum(line, 0), atol=1e-9)
    curve = IsotonicRegression(out_of_bounds="clip").fit(X[:, 0], y).predict(new[:, 0])
    np.testing.assert_allclose(area.IsotonicRegressor().fit(-X, y).predict(-new), curve, atol=1e-9)


def test_forest_as_arrays_predicts_as_scikit_learn_does(data):
    X, y, new = data
    forest = RandomForestRegressor(7, random_state=0).fit(X, y)
    values = np.concatenate([tree.tree_.value.ravel() for tree in forest])
    np.testing.assert_allclose(Trees.of(forest).average(new, values), forest.predict(new))


def test_constant_is_the_training_median_and_distribution():
    constant = area.ConstantRegressor().fit(np.zeros((6, 1)), [0, 0, 1, 3, 10, 200])
    assert constant.predict([[5.0]]) == [2]
    assert constant.predict_quantiles([[5.0]], [0, 0.1, 0.6, 1]).tolist() == [[0, 0, 3, 200]]
    np.testing.assert_allclose(constant.predict_exceedance([[5.0]], [-1, 0, 10, 200]), [[1, 4 / 6, 1 / 6, 0]])


@pytest.fixture(scope="module")
def analogues():
    """ln(size) is normal, with the first input as its mean and a standard deviation of 1."""
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (3000, 3))
    return area.AnalogueRegressor(30, random_state=0).fit(X, np.exp(X[:, 0] + rng.normal(size=3000)))


def test_analogues_recover_a_known_distribution(analogues):
    new = np.random.default_rng(1).uniform(-1, 1, (200, 3))
    logs = np.log(analogues.predict_quantiles(new, [0.1, 0.5, 0.9]))
    assert np.abs(logs - new[:, :1] - norm.ppf([0.1, 0.5, 0.9])).mean() < 0.2
    assert np.abs(analogues.predict_exceedance(new, [2])[:, 0] - norm.sf(np.log(2) - new[:, 0])).mean() < 0.05


def test_an_unknown_input_widens_the_range_instead_of_taking_a_typical_value(analogues):
    ranges = np.log(analogues.predict_quantiles([[0, 0, 0], [np.nan, 0, 0], [0, np.nan, np.nan]], [0.05, 0.95]))
    known, without_cause, without_noise = np.diff(ranges)[:, 0]
    assert without_cause == pytest.approx(2 * 1.645 * np.sqrt(1 + 4 / 3), rel=0.1)
    assert max(known, without_noise) < 0.8 * without_cause


def test_analogues_do_not_depend_on_units(data):
    X, y, new = data
    plain = area.AnalogueRegressor(10, random_state=0).fit(X, y).predict_quantiles(new)
    scaled = area.AnalogueRegressor(10, random_state=0).fit(X * 1024, y * 1e4).predict_quantiles(new * 1024)
    np.testing.assert_allclose(scaled, plain * 1e4)


@pytest.mark.parametrize(
    "estimator",
    [
        area.GSGPRegressor(population_size=1),
        area.GSGPRegressor(generations=2.5),
        area.GSGPRegressor(mutation_step=float("nan")),
        area.GPRegressor(max_nodes=10),
        area.GPRegressor(parsimony=-1),
        area.SVMRegressor("sigmoid"),
        area.SVMRegressor(C=-1),
        area.SVMRegressor(epsilon="wide"),
        area.SVMRegressor(coef0="one"),
    ],
    ids=repr,
)
def test_senseless_settings_are_refused(estimator, data):
    with pytest.raises(ChilefireError, match=r"Give a|Choose from"):
        estimator.fit(*data[:2])
