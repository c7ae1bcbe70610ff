"""Telling the name of a place from other labels."""

import re
from collections.abc import Iterable
from functools import cache

from chilefire.read.knowledge import consult
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.knowledge.publishers import publishers
from chilefire.read.text import fold, name_key


def is_place(label: str) -> bool:
    if listed := _regions().get(name_key(label)):
        is_code = listed.isupper()
        if not is_code or (label.isupper() and not meaning(label).kinds):
            return True
    if is_country(label):
        return True
    return not fold(label).isdigit() and any(publisher.code(label) for publisher in publishers().values())


def codes_among(labels: Iterable[str]) -> set[str]:
    """Where most labels are two capitals, these are codes of places, even those that spell a word.

    >>> sorted(codes_among(["Year", "PT", "NO", "ID"])), codes_among(["ID", "Year", "NO", "Hectares"])
    (['ID', 'NO', 'PT'], set())
    """
    distinct = set(labels) - {""}
    codes = {label for label in distinct if len(label) == 2 and label.isalpha() and label.isupper()}
    return codes if len(codes) >= 3 and len(codes) * 2 > len(distinct) else set()


def is_country(label: str) -> bool:
    return name_key(label) in _countries() or (label.isupper() and label in _country_codes())


@cache
def _regions() -> dict[str, str]:
    lists = consult("places")["regions"].values()
    return {name_key(name): name.strip() for names in lists for name in re.split("[,/]", names)}


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    territories = (Locale(code).territories for code in ("en", "es", "pt", "fr"))
    return frozenset(name_key(name) for names in territories for name in names.values())


@cache
def _country_codes() -> frozenset[str]:
    from babel.core import get_global

    return frozenset(code for code in get_global("territory_aliases") if len(code) == 3 and code.isalpha())
