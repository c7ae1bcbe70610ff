"""Figures, drivers and single fires settle the order of day and month alike."""

import pandas as pd
import pytest

from chilefire import ChilefireError
from chilefire.area.cells import MONTH, values_of
from chilefire.read.drivers import read_drivers
from chilefire.read.load import load

READERS = {
    "figures": lambda table: list(load(table).monthly("hectares").loc[lambda area: area > 0].index.month),
    "drivers": lambda table: list(read_drivers(table).index.month),
    "single fires": lambda table: list(values_of(table, "date", MONTH)),
}


@pytest.mark.parametrize("months_of", READERS.values(), ids=READERS)
@pytest.mark.parametrize(
    "dates",
    [
        "05/02/2020 20/03/2020 07/04/2020",
        "02/05/2020 03/20/2020 04/07/2020",
        "01/02/2020 01/03/2020 01/04/2020",
        "02/01/2020 03/01/2020 04/01/2020",
    ],
)
def test_the_column_shows_the_order(months_of, dates):
    assert months_of(pd.DataFrame({"date": dates.split(), "ha": 1.5})) == [2, 3, 4]


@pytest.mark.parametrize("months_of", READERS.values(), ids=READERS)
@pytest.mark.parametrize("dates", ["05/02/2020 06/03/2020 07/04/2020", "25/02/2020 03/26/2020 27/04/2020"])
def test_an_unclear_or_mixed_order_is_refused(months_of, dates):
    with pytest.raises(ChilefireError, match="month"):
        months_of(pd.DataFrame({"date": dates.split(), "ha": 1.5}))
