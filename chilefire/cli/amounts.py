"""Numbers typed as options. They are copied from bulletins, and in Chile's 18.000 is eighteen thousand."""

import math

from typer import BadParameter

from chilefire.core.words import Message


def amount(text: str) -> float:
    small, large = _readings(text)
    if small != large:
        raise BadParameter(str(Message("cli.unclear_amount", given=text, small=small, large=int(large))))
    return large


def count(text: str) -> float:
    """A count has no decimals, so a separator in it marks thousands."""
    value = _readings(text)[1]
    if value % 1:
        raise BadParameter(str(Message("cli.bad_count", given=text)))
    return value


def _readings(text: str) -> tuple[float, float]:
    from chilefire.read.numbers import readings

    values = [value for value in readings(text) if not math.isnan(value)]
    if not values or min(values) < 0:
        raise BadParameter(str(Message("cli.bad_amount", given=text)))
    return min(values), max(values)
