"""Drivers' files as people save them."""

import pytest

from chilefire import ChilefireError
from chilefire.read.drivers import read_drivers

ROWS = "date,oni\n2020-01,-1.5\n2020-02,0.5\n"


@pytest.mark.parametrize("content", [ROWS + "Total,-1\nAverage,-0.5\n", "Details,Values\n" + ROWS])
def test_summaries_and_upper_headers_are_skipped(write, content):
    assert read_drivers(write(content)).oni.tolist() == [-1.5, 0.5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(ROWS.replace("-1.5", "(1.5)"), r"B2.*\(1.5\)"), ("year,month\n2020,1\n2020,2\n", "no column of figures")],
)
def test_a_file_without_a_series_is_told_why(write, content, cause):
    with pytest.raises(ChilefireError, match=cause):
        read_drivers(write(content))
