"""Which labels name one and the same place: AB and Alberta, AISEN and Aysén."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from chilefire.read.knowledge import consult
from chilefire.read.text import name_key

_SHARE_LISTED = 0.6
_LIKENESS_OF_A_SLIP = 0.83


@dataclass(frozen=True)
class Gazetteer:
    """One country's places. `names` gives the usual name for the key of each spelling."""

    names: dict[str, str]
    is_towns: bool

    def find(self, label: str) -> str | None:
        """The place's usual name.

        >>> towns = gazetteer_of(["Temuco", "Lota"])
        >>> towns.find("AISEN"), towns.find("CURACAUTIIN"), towns.find("Lyon")
        ('Aysén', 'Curacautín', None)
        """
        key = name_key(label.partition(" (")[0] if self.is_towns else label)
        if key in self.names or not self.is_towns:
            return self.names.get(key)
        near = get_close_matches(key, self.names, 1, _LIKENESS_OF_A_SLIP)
        return self.names[near[0]] if near else None


def gazetteer_of(labels: Collection[str]) -> Gazetteer | None:
    """The list that has most of these labels, if one has. It decides whether PE is in Canada or in Brazil."""
    keys = [name_key(label) for label in labels]
    counts = [sum(key in gazetteer.names for key in keys) for gazetteer in _gazetteers()]
    return _gazetteers()[counts.index(max(counts))] if max(counts) >= _SHARE_LISTED * len(keys) > 0 else None


@cache
def _gazetteers() -> list[Gazetteer]:
    def names(listed: str) -> dict[str, str]:
        places = (place.strip().split("/") for place in listed.split(","))
        return {name_key(name): spellings[0] for spellings in places for name in spellings}

    kinds = consult("places").items()
    return [Gazetteer(names(listed), kind == "towns") for kind, lists in kinds for listed in lists.values()]
