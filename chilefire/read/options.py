"""The choices with which a user settles what a file leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from chilefire.core.errors import ChilefireError
from chilefire.read.knowledge.meaning import FIRES, Meaning, meaning
from chilefire.read.numbers import decimal_mark
from chilefire.read.periods import month_number
from chilefire.read.text import fold


@dataclass(frozen=True)
class Options:
    """Checked forms of `load`'s keywords. With `several_files`, `unit` serves only those that state none."""

    sheet: tuple[str, ...] = ()
    time_column: str | None = None
    value_column: tuple[str, ...] = ()
    unit: Meaning | None = None
    decimal: str | None = None
    date_order: str | None = None
    season_start: int | None = None
    by: str | None = None
    as_totals: bool = False
    extend: bool = False
    prefer: str | None = None
    several_files: bool = False

    @classmethod
    def checked(cls, several_files: bool, given: dict[str, Any]) -> "Options":
        names = [field.name for field in fields(cls) if field.name != "several_files"]
        for name in given.keys() - names:
            raise ChilefireError("core.bad_choice", what="option", given=name, choices=[*names, "until"])
        checks: dict[str, Callable[[Any], Any]] = {
            "sheet": _several,
            "time_column": str,
            "value_column": _several,
            "unit": _unit,
            "decimal": decimal_mark,
            "date_order": _date_order,
            "season_start": _month,
            "prefer": str,
        }
        values = {name: checks.get(name, _as_given)(value) for name, value in given.items() if value is not None}
        return cls(**values, several_files=several_files)


def _as_given(value: Any) -> Any:
    return value


def _several(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, Sequence) and not isinstance(value, str) else [value]))


def _unit(value: Any) -> Meaning:
    found = meaning(str(value))
    if found.rest or not (found.unit or found.measure == FIRES):
        choices = ["ha", "acres", "km2", "m2", "mi2", "“thousand ha”", FIRES]
        raise ChilefireError("core.bad_choice", what="--unit", given=value, choices=choices)
    return found


def _date_order(value: Any) -> str:
    if fold(value) not in ("dmy", "mdy"):
        raise ChilefireError("core.bad_choice", what="--date-order", given=value, choices=["dmy", "mdy"])
    return fold(value)


def _month(value: Any) -> int:
    month = int(value) if str(value).isdecimal() else month_number(value)
    if month not in range(1, 13):
        raise ChilefireError("series.bad_season_start", given=value)
    return int(month)  # type: ignore[arg-type]
