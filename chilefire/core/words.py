"""Words for users, looked up in the catalogue (`chilefire/words/`) and set in the reader's language."""

import math
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from importlib.resources import files
from numbers import Real
from string import Formatter
from typing import Any

LOCALES = {"en": "en_US", "es": "es_CL"}
MISSING = "–"

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_language = ContextVar("language", default="en")


@contextmanager
def language(code: str) -> Iterator[None]:
    """Show results, plots and errors in English ("en") or Chilean Spanish ("es") inside the block."""
    if code not in LOCALES:
        raise ValueError(str(Message("core.unknown_language", given=code, choices=list(LOCALES))))
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


class Message:
    """A catalogue entry with its values. It becomes text when shown, so one result serves both languages.

    The key `read.negative` is entry `negative` of `words/read.toml`. An entry may give `one` and `other`
    forms, chosen by the value `count`. Values are set by `show`.
    """

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        topic, name = self.key.split(".")
        template = entries(topic)[name][current_language()]
        if isinstance(template, dict):
            template = template["one" if self.values["count"] == 1 else "other"]
        return _Setter().format(template, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, str(self)) == (other.key, str(other))

    def __hash__(self) -> int:
        return hash(self.key)


Text = str | Message


@cache
def entries(topic: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("chilefire").joinpath("words", f"{topic}.toml").read_text(encoding="utf-8"))


def show(value: Any, spec: str = "") -> str:
    """A value as text in the current language.

    A number takes a Python format, or `amount` (thousands grouped, decimals only where they matter), `chance`
    (a percentage that never claims certainty) or `month` (the name of month 1-12). With no format an integer is
    left bare, as a year must be. A list is joined with commas. A date takes a Babel pattern.

    >>> show(12345.6, "amount"), show(0.042, "amount"), show(0.001, "chance")
    ('12,346', '0.042', '<1%')
    """
    if isinstance(value, list | tuple):
        return ", ".join(show(item, spec) for item in value)
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return MISSING
    if isinstance(value, date) or spec == "month":
        from babel.dates import format_date

        day, pattern = (value, spec or "long") if isinstance(value, date) else (date(2000, value, 1), "LLLL")
        return format_date(day, pattern, locale=LOCALES[current_language()])
    if isinstance(value, Real):
        return _number(value, spec).translate(_separators(current_language()))
    return str(value)


def first_few(items: Sequence[object], most: int) -> list[object]:
    return list(items) if len(items) <= most else [*items[:most], "…"]


def first_and_last(labels: list[str]) -> list[str]:
    """A run of seasons or months, cut short in the middle."""
    return labels if len(labels) <= 6 else [*labels[:3], "…", labels[-1]]


def printable(text: object) -> str:
    """Control characters in a user's text would drive a terminal, or break a drawing."""
    return _CONTROL.sub(" ", str(text))


def _number(value: Any, spec: str) -> str:
    if spec == "amount":
        if abs(value) >= 1e15 or 0 < abs(value) < 1e-4:
            return f"{value:.2e}"
        return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"
    if spec == "chance":
        return "<1%" if value < 0.005 else ">99%" if value >= 0.995 else f"{value:.0%}"
    shown = format(value, spec)
    return shown.lstrip("+-") if float(value) and not shown.strip("+-0.%") else shown  # never "-0%"


@cache
def _separators(code: str) -> dict[int, str]:
    if code == "en":
        return {}
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(LOCALES[code]), ord("."): get_decimal_symbol(LOCALES[code])}


class _Setter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return show(value, format_spec)
