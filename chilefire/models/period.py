"""The length of the cycle in a seasonal model."""

from numbers import Integral

from chilefire.core.errors import ChilefireError
from chilefire.series.history import History

LONGEST_PERIOD = 24
PAPER_PERIOD = 4


def check_period(period: int | None) -> None:
    if period is not None and not (isinstance(period, Integral) and 1 <= period <= LONGEST_PERIOD):
        raise ChilefireError("arima.bad_period", given=period, most=LONGEST_PERIOD)


def period_for(history: History, period: int | None) -> int:
    """Unless it is given: a year of months or quarters, or for whole seasons the Chilean paper's cycle of four."""
    return int(period or (history.steps_a_year if history.steps_a_year > 1 else PAPER_PERIOD))
