"""An ARIMA model's orders: their limits, their name, and the length of series that they need."""

import math
from collections.abc import Iterable
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.models.arima.likelihood import Orders
from chilefire.models.arima.standardised import Standardised

LARGEST = {"p": 8, "d": 2, "q": 8, "P": 3, "D": 1, "Q": 3}
MOST_MODELS = 600


class Order(NamedTuple):
    p: int
    d: int
    q: int
    P: int
    D: int
    Q: int
    period: int

    @property
    def name(self) -> str:
        """
        >>> Order(1, 1, 0, 2, 0, 1, 4).name
        'sarima(1,1,0)(2,0,1)[4]'
        """
        plain = f"arima({self.p},{self.d},{self.q})"
        return f"s{plain}({self.P},{self.D},{self.Q})[{self.period}]" if self.P or self.D or self.Q else plain

    @property
    def lags(self) -> Orders:
        return self.p, self.P, self.q, self.Q

    def parameters(self, data: Standardised) -> int:
        """The variance counts as one."""
        return sum(self.lags) + data.design.shape[1] + 1

    def lack_of_data(self, data: Standardised) -> Message | None:
        """AICc needs two more values than parameters, and a seasonal term needs two pairs of values at its lag."""
        needed = max(self.parameters(data), self.period * max(self.P, self.Q)) + 2
        if data.count >= needed:
            return None
        lost = len(data.start_steps)
        return Message("arima.too_short", needed=needed + lost, count=data.count + lost)


def checked_orders(letter: str, given: Any) -> tuple[int, ...]:
    """One order or several, sorted and within their limit."""
    most = LARGEST[letter]
    several = isinstance(given, Iterable) and not isinstance(given, str)
    orders = list(islice(given, MOST_MODELS)) if several else [given]
    for order in orders or [None]:
        if not isinstance(order, Integral) or not 0 <= int(order) <= most:
            raise ChilefireError("arima.bad_order", letter=letter, given=order, most=most)
    return tuple(sorted(set(map(int, orders))))


def check_size(p: int, P: int, q: int, Q: int, *, D: int, period: int | None) -> None:
    """Every smaller order is fitted too, as a start for the larger ones."""
    if (count := math.prod(order + 1 for order in (p, P, q, Q))) > MOST_MODELS:
        raise ChilefireError("arima.too_many_models", count=count, most=MOST_MODELS)
    if period == 1 and (P or Q or D):
        raise ChilefireError("arima.seasonal_without_period")
