"""Recognising a publisher, and with it a calendar, a unit and region codes."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from chilefire.read.knowledge import consult
from chilefire.read.periods import LAST_YEAR
from chilefire.read.text import fold, name_key

_REGION_WORD = re.compile(r"\b(region|reg)\b( del?\b)?")
_ROMAN = re.compile(r"[ivx]+")


@dataclass(frozen=True, eq=False)
class Publisher:
    credit: str
    phrases: Collection[str] = ()
    columns: Collection[str] = ()
    country: str = ""
    season_start: int | None = None
    unit: str | None = None
    decimal: str | None = None
    loose_rows: bool = False
    provisional: Collection[int] = ()
    shared_names: Collection[str] = ()
    regions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def names(self) -> dict[str, str]:
        return {code: region["name"] for code, region in self.regions.items()}

    @property
    def split_from(self) -> dict[str, tuple[str, int]]:
        return {code: tuple(region["split_from"]) for code, region in self.regions.items() if "split_from" in region}

    def first_season(self, code: str) -> int:
        """Before it, a total is whole without this region. A place that is not a region may begin at any time."""
        if code not in self.regions:
            return LAST_YEAR
        return int(self.regions[code].get("since") or self.split_from.get(code, ("", 0))[1])

    def code(self, label: str) -> str | None:
        """The code of a region however it is written: `VIII`, `8`, `Región del Bío-Bío`, `08 Biobío`."""
        first, _, rest = _REGION_WORD.sub(" ", fold(label)).strip().partition(" ")
        whole = self._codes.get(name_key(first + rest).lstrip("0"))
        code = self._codes.get(first.lstrip("0"))
        return whole or (code if code and rest and code == self.code(rest) else None)

    def owns(self, labels: Collection[str]) -> bool:
        """Whether these are its regions, and could hardly be another country's."""
        if not self.regions or len(labels) > 10 * len(self.regions):
            return False
        known = [label for label in labels if self.code(label) and not fold(label).isdigit()]
        keys = {name_key(_REGION_WORD.sub(" ", fold(label))) for label in known}
        keys = {key for key in keys if not key.isdigit()}
        if not keys or len(known) < 0.6 * len(labels):
            return False
        if all(_ROMAN.fullmatch(key) for key in keys):  # I, II, III... is how any country might number its regions
            numbers = {self.regions[self._codes[key]]["number"] for key in keys}
            return len(numbers) >= 12 or numbers != set(range(1, len(numbers) + 1))
        return len(keys) > 1 or not keys <= set(map(name_key, self.shared_names)) or keys == {"rm"}

    @cached_property
    def _codes(self) -> dict[str, str]:
        return {
            name_key(spelling): code
            for code, region in self.regions.items()
            for spelling in (code, region["number"], region["name"], *region.get("also", ()))
        }


@cache
def publishers() -> dict[str, Publisher]:
    return {name: Publisher(**about) for name, about in consult("publishers").items()}


def conaf() -> Publisher:
    return publishers()["conaf"]


def named_in(titles: Iterable[str], headers: Iterable[str]) -> Publisher | None:
    text, columns = f" {fold(' '.join(titles))} ", set(map(name_key, headers))
    for publisher in publishers().values():
        if any(f" {phrase} " in text for phrase in publisher.phrases):
            return publisher
        if publisher.columns and set(map(name_key, publisher.columns)) <= columns:
            return publisher
    return None


def owner_of(regions: Collection[str]) -> Publisher | None:
    return next((publisher for publisher in publishers().values() if publisher.owns(regions)), None)
