"""The options that set the ARIMA grid."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from chilefire.core.errors import ChilefireError

_PART = re.compile(r"(\d{1,3})(?:(?:-|–|\.\.|:)(\d{1,3}))?")


def _orders(*flags: str, help: str) -> Any:
    return Option(*flags, metavar="ORDERS", help=help)


@dataclass(frozen=True)
class Grid:
    p: Annotated[str | None, _orders("--p", help="AR orders to try, such as 1, 0-2 or 0,2. Default: 0-2.")] = None
    d: Annotated[str | None, _orders("--d", help="Differences. Default: 0 if the KPSS test passes, else 1.")] = None
    q: Annotated[str | None, _orders("--q", help="MA orders. Default: 0-3, or 0-2 for months.")] = None
    seasonal_p: Annotated[
        str | None, _orders("--seasonal-p", "-P", help="Seasonal AR orders. Default: 0-2, or 0-1 for months.")
    ] = None
    seasonal_d: Annotated[
        str | None, _orders("--seasonal-d", "-D", help="Seasonal differences. Default: 0, or 1 for months.")
    ] = None
    seasonal_q: Annotated[
        str | None, _orders("--seasonal-q", "-Q", help="Seasonal MA orders. Default: 0-2, or 0-1 for months.")
    ] = None
    period: Annotated[int | None, Option(help="Length of the cycle; 1 for none. Default: 4, or 12 for months.")] = None
    criterion: Annotated[str | None, Option(help="Rank by aic, aicc, bic, mape, mae or rmse. Default: aicc.")] = None
    constant: Annotated[
        bool | None, Option("--constant/--no-constant", help="A mean or a drift. Default: only if d is 0.")
    ] = None

    def settings(self) -> dict[str, Any]:
        """What the user set, as the models' keyword arguments."""
        ranges = {
            "p": ("--p", self.p),
            "d": ("--d", self.d),
            "q": ("--q", self.q),
            "P": ("--seasonal-p", self.seasonal_p),
            "D": ("--seasonal-d", self.seasonal_d),
            "Q": ("--seasonal-q", self.seasonal_q),
        }
        orders = {letter: _parsed(option, text) for letter, (option, text) in ranges.items() if text is not None}
        others = {"period": self.period, "criterion": self.criterion, "constant": self.constant}
        return orders | {name: value for name, value in others.items() if value is not None}


def _parsed(option: str, text: str) -> tuple[int, ...]:
    """
    >>> _parsed("--p", "0-2, 4")
    (0, 1, 2, 4)
    """
    orders: list[int] = []
    for part in text.replace(" ", "").split(","):
        match = _PART.fullmatch(part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise ChilefireError("arima.bad_range", option=option, given=text)
        orders += range(int(match[1]), int(match[2] or match[1]) + 1)
    return tuple(orders)
