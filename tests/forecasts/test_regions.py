import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chilefire


@pytest.fixture(scope="module")
def conaf():
    return chilefire.load()


def noisy(levels, seasons=25, seed=0, shared=0.0):
    rng = np.random.default_rng(seed)
    common = shared * rng.normal(size=seasons)
    columns = {name: level * np.exp(common + 0.05 * rng.normal(size=seasons)) for name, level in levels.items()}
    return pd.DataFrame(columns, range(2000, 2000 + seasons))


def assert_coherent(made):
    regions = np.array([made[code].paths for code in made if code != "total"])
    assert regions.min() >= 0
    np.testing.assert_allclose(regions.sum(axis=0), made.total.paths, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("measure", ["fires", "hectares"])
def test_chile_s_regions_are_shares_of_the_plain_forecast(conaf, measure):
    made = chilefire.forecast(conaf.by_region(measure))
    assert list(made) == ["total", *conaf.regions]
    assert_coherent(made)
    np.testing.assert_array_equal(made.total.paths, chilefire.forecast(conaf.series(measure)).paths)


def test_a_longer_horizon_leaves_earlier_seasons_as_they_were(conaf):
    short, long = (chilefire.forecast(conaf.by_region("hectares"), horizon)["VIII"] for horizon in (2, 6))
    np.testing.assert_allclose(short.mean, long.mean.iloc[:2], rtol=1e-4)


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 7, 300]), min_size=8, max_size=8), min_size=1, max_size=5))
def test_any_regions_add_up(columns):
    assert_coherent(chilefire.forecast(pd.DataFrame(columns).T, 2))


def test_regions_that_contradict_their_total_still_add_up_to_it():
    made = chilefire.forecast(noisy({"total": 50, "a": 90, "b": 2}), 3)
    assert_coherent(made)
    assert made["a"].median.iloc[0] == pytest.approx(49, rel=0.15)


def test_regions_are_not_inflated_to_fill_a_total_that_has_others():
    table = noisy({"a": 10, "b": 20, "c": 700})
    made = chilefire.forecast(table.assign(total=table.sum(axis=1)).drop(columns="c"), 1)
    assert made["a"].median.iloc[0] == pytest.approx(10, rel=0.15)
    assert made["rest"].median.iloc[0] == pytest.approx(700, rel=0.15)


def test_paths_keep_the_regions_correlation():
    table = noisy({"a": 100, "b": 100}, 40, shared=0.5).join(noisy({"c": 100}, 40, seed=1, shared=0.5))
    made = chilefire.forecast(table, 1)
    correlation = pd.DataFrame({code: made[code].paths[:, 0] for code in "abc"}).corr("spearman")
    assert correlation.a.b > 0.6
    assert abs(correlation.a.c) < 0.3


def test_a_split_is_no_collapse():
    table = noisy({"parent": 100, "child": 100, "other": 50})
    table.loc[:2021, "parent"] += table.loc[:2021, "child"]
    table.loc[:2021, "child"] = np.nan
    table.attrs["split_from"] = {"child": ("parent", 2022)}
    made = chilefire.forecast(table)
    for code in ("parent", "child"):
        np.testing.assert_allclose(made[code].median, 100, rtol=0.2)


def test_before_its_split_biobio_is_scored_with_nuble_inside_it(conaf):
    table = conaf.by_region("fires")
    rows = chilefire.backtest(table.loc[:2019], "auto", 1, origins=1, region="VIII").table
    assert rows.actual.unique().tolist() == [table.loc[2019, ["VIII", "XVI"]].sum()]


def test_one_bad_series_is_reported_and_the_rest_finish():
    table = noisy({"a": 10, "bad": 20, "new": 5, "gone": 5})
    table.loc[2010, "bad"], table.loc[:2022, "new"], table.loc[2010:, "gone"] = -1, np.nan, np.nan
    made = chilefire.forecast(table, 2)
    notes = " ".join(map(str, made.notes))
    assert list(made) == ["total", "a", "new"]
    assert "bad was not forecast. The value for 2010 is -1" in notes
    assert "gone was not forecast" in notes
    assert made["new"].model == "climatology"


def test_later_values_move_no_regional_forecast(conaf):
    honest = conaf.by_region("hectares").loc[:2021]
    changed = honest.copy()
    changed.loc[2021] *= np.linspace(0.1, 9, honest.shape[1])
    first, second = (chilefire.backtest(table, "auto", 1, origins=1).table for table in (honest, changed))
    pd.testing.assert_frame_equal(first[["region", "median", "upper"]], second[["region", "median", "upper"]])
    assert (first.actual != second.actual).any()


def test_results_do_not_depend_on_workers_or_a_cluster():
    from distributed import Client, LocalCluster

    table = noisy(dict.fromkeys("abcdef", 10))
    alone = chilefire.forecast(table, jobs=1).to_frame()
    pd.testing.assert_frame_equal(chilefire.forecast(table, jobs=2).to_frame(), alone)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        pd.testing.assert_frame_equal(chilefire.forecast(table).to_frame(), alone)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
