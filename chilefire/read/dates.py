"""A column of dates, in which either the day or the month comes first throughout."""

from collections.abc import Iterable

from chilefire.read.periods import Day, day_of, serial_day


class UnclearOrder(ValueError):
    """No date shows the order, or, if `is_mixed`, some show each. `position` is a cell to blame."""

    def __init__(self, position: int, *, is_mixed: bool) -> None:
        super().__init__(position)
        self.position, self.is_mixed = position, is_mixed


def read_days(cells: Iterable[object], order: str | None = None) -> tuple[list[Day | None], str | None]:
    """Each cell's date, or None; and "dmy" or "mdy", if any date needed an order.

    >>> days, order = read_days(["03/04/2020", "03/25/2020"])
    >>> days[0][:3], order
    ((2020, 3, 4), 'mdy')
    """
    days = [day_of(cell) or serial_day(cell) for cell in cells]
    unordered = {at: day for at, day in enumerate(days) if day and day.unordered}
    if not unordered:
        return days, None
    order = order or _order(unordered)
    for at, day in unordered.items():
        month, number = (day.month, day.day) if order == "dmy" else (day.day, day.month)
        days[at] = day_of(f"{day.year}-{month}-{number}")
    return days, order


def _order(days: dict[int, Day]) -> str:
    """The fields are as for day/month/year."""
    day_first = [at for at, day in days.items() if day.day > 12]
    month_first = [at for at, day in days.items() if day.month > 12]
    if day_first and month_first:
        raise UnclearOrder(min(day_first, month_first, key=len)[0], is_mixed=True)
    if month_first:
        return "mdy"
    unequal = [at for at, day in days.items() if day.day != day.month]
    if day_first or not unequal:
        return "dmy"
    # Months and years are dated at their first day.
    firsts, seconds = {day.day for day in days.values()}, {day.month for day in days.values()}
    if {1} in (firsts, seconds) and (len(days) > 2 or len({day.year for day in days.values()}) > 1):
        return "dmy" if firsts == {1} else "mdy"
    raise UnclearOrder(unequal[0], is_mixed=False)
