import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chilefire import ChilefireError
from chilefire.series.history import as_history


@given(st.dictionaries(st.integers(1900, 2030), st.floats(0, 1e9), min_size=5))
def test_every_value_keeps_its_year(values):
    history = as_history(pd.Series(values))
    assert history.to_series().dropna().to_dict() == values
    assert len(history) == max(values) - min(values) + 1


@pytest.mark.parametrize(("frequency", "steps"), [("MS", 12), ("QS", 4), ("YS", 1)])
def test_dates_show_their_own_spacing(frequency, steps):
    history = as_history(pd.Series(range(12), pd.date_range("2000", periods=12, freq=frequency)))
    assert (history.steps_a_year, len(history)) == (steps, 12)


@pytest.mark.parametrize(
    ("series", "cause"),
    [
        (pd.Series([1, 2, -3, 4, 5], range(2001, 2006)), "2003 is -3, below zero"),
        (pd.Series([1, 2, "many", 4, 5], range(2001, 2006)), "2003 is “many”"),
        (pd.Series([1, 2, np.inf, 4, 5], range(2001, 2006)), "2003 is inf"),
        (pd.Series([1, 2, 3, 4, 5], [2001, 2002, 2002, 2003, 2004]), "2002 appears more than once"),
        (pd.Series([1, 2, 3, 4, 5], list("abcde")), "index holds “a”"),
        (pd.Series([1, 2, 3, 4, 5], [2001, 2002, 2003, 2004, 20050]), "limit is 6,000"),
        (np.ones((6, 2)), "one series"),
    ],
)
def test_bad_series_are_refused_with_the_cause(series, cause):
    with pytest.raises(ChilefireError, match=cause):
        as_history(series)
