"""What a header, a label or a title says, by the vocabulary."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from chilefire.read.knowledge import consult
from chilefire.read.text import plain, spaced, words

FIRES, HECTARES, AREA, VALUE = "fires", "hectares", "area", "value"
HINTED, IMPLIED, STATED = 1, 2, 3  # "Number"; "Forest fires in Spain"; "Number of fires"
TIME_KINDS = frozenset({"season", "year", "period", "month", "date"})
_POWER_OF_TEN = re.compile(r"[x×]? ?(?<!\d)10(?:(?:\^|\*\*)(\d)|([²³⁴⁵⁶⁹]))")
_LONG_WORD = re.compile(r"(?<![a-z])[a-z]{5,40}(?![a-z])")
_SHORT_PIECES = frozenset({"n", "nb", "no", "nr", "ha", "id", "of", "de"})
_TELLING = frozenset({"fire", "area", "burned", "in_unit:ha", "in_unit:acres", "date", "id", "forest", "false_alarm"})
_OF_A_MEASURE = frozenset(
    {"fire", "occurrence", "count", "area", "burned", "total", "national", "forest", "filler", "value", "unit", "scale"}
    | {"season", "year", "month", "period", "provisional", "in_unit"}
)


@dataclass(frozen=True)
class Meaning:
    """`measure` is FIRES or AREA. `rest` holds the words that say something besides which measure it is."""

    text: str = ""
    kinds: frozenset[str] = frozenset()
    measure: str | None = None
    certainty: int = 0
    unit: str | None = None
    scale: float = 1.0
    rest: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    place_rank: int | None = None

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_derived(self) -> bool:
        """A share, an average or the like, or not about fires' number or area at all."""
        return self.has("average", "derived", "bound", "ratio", "other_thing")

    @property
    def is_part(self) -> bool:
        return self.has("part", "subset", "threshold", "portion")

    @property
    def is_total(self) -> bool:
        return self.has("total", "subtotal") or (self.has("national") and not self.rest)

    @property
    def names_a_dimension(self) -> bool:
        return self.has(*TIME_KINDS, "place", "breakdown", "measure", "axis")


@lru_cache(maxsize=65_536)
def meaning(text: str) -> Meaning:
    """
    >>> found = meaning("Superfície ardida total (km²)")
    >>> found.measure, found.unit, found.is_total
    ('area', 'km2', True)
    """
    power = _POWER_OF_TEN.search(text)
    line = plain(spaced(_POWER_OF_TEN.sub(" ", text) if power else text))
    kinds = {name for name, pattern in _patterns().items() if pattern.search(line)}
    line = _LONG_WORD.sub(_pulled_apart, line.replace("_", " ").replace("#", " n "))
    if _any_phrase().search(line):
        for phrase, word in _phrases():
            line = phrase.sub(f" {word} ", line)
    known = _kinds_by_word()
    found = [word for word in words(line) if not word.isdigit()]
    kinds.update(*(known.get(word, ()) for word in found))
    details = [kind.split(":") for kind in sorted(kinds) if ":" in kind]
    units, scales, ranks = ([value for name, value in details if name == key] for key in ("in_unit", "scale", "place"))
    scales = [f"1e{plain(power[1] or power[2])}"] if power else scales
    kinds = {kind.partition(":")[0] for kind in kinds}
    rest = tuple(word for word in found if word not in _measure_words())
    if len(found) > 1 and len(found[-1]) == 1 and not rest and text[-1].isalpha() and found[-1] != "n":
        rest = (found[-1],)  # "Fires A" is not just "Fires"
    measure, certainty = _measure(kinds, rest)
    return Meaning(
        text,
        frozenset(kinds),
        measure,
        certainty,
        unit=units[0] if len(units) == 1 and "threshold" not in kinds else None,
        scale=float(scales[0]) if scales and "threshold" not in kinds else 1.0,
        rest=rest,
        unknown=tuple(word for word in found if word not in known),
        place_rank=int(ranks[-1]) if ranks else None,
    )


def joint_meaning(levels: Iterable[str]) -> Meaning:
    """Of a header several rows deep. The surest row gives the measure, and of equals the lowest."""
    found = [meaning(text) for text in levels if text]
    if len(found) <= 1:
        return found[0] if found else Meaning()
    surest = max(reversed(found), key=lambda level: level.certainty)
    return Meaning(
        " / ".join(level.text for level in found),
        frozenset().union(*(level.kinds for level in found)),
        surest.measure,
        surest.certainty,
        unit=next((level.unit for level in reversed(found) if level.unit), None),
        scale=max(level.scale for level in found),
        rest=tuple(word for level in found for word in level.rest),
        unknown=tuple(word for level in found for word in level.unknown),
    )


def without_measure(text: str) -> str:
    """
    >>> without_measure("Castilla y León (ha)"), without_measure("fires_north")
    ('Castilla y León', 'north')
    """
    pieces = list(re.finditer(r"[^\W_]+", text))
    naming = [piece for piece in pieces if meaning(piece[0]).rest or piece[0].isdigit()]
    return text[naming[0].start() : naming[-1].end()] if naming else ""


def hectares_in(unit: str) -> float:
    return float(consult("vocabulary")["units"][unit]["hectares"])


def _measure(kinds: set[str], rest: tuple[str, ...]) -> tuple[str | None, int]:
    counted = "occurrence" in kinds or {"count", "fire"} <= kinds
    if "area" in kinds or ("in_unit" in kinds and "threshold" not in kinds):
        only_a_unit = "area" not in kinds and "occurrence" not in kinds and "burned" in kinds
        return (None, 0) if counted and not only_a_unit else (AREA, STATED)
    if counted or ("fire" in kinds and not rest and "burned" not in kinds):
        return FIRES, STATED
    if "burned" in kinds and not rest:
        return AREA, IMPLIED
    if "fire" in kinds:
        return FIRES, IMPLIED
    return (FIRES, HINTED) if "count" in kinds and not rest else (None, 0)


def _pulled_apart(word: re.Match[str]) -> str:
    """Headers in one letter case often run their words together.

    >>> meaning("TOTALFIRES").measure, meaning("areaburnedha").unit, meaning("Burnet").kinds
    ('fires', 'ha', frozenset())
    """
    pieces, known = _pieces(word[0]), _kinds_by_word()
    is_told = max(map(len, pieces), default=0) > 3 and any(known[piece] & _TELLING for piece in pieces)
    return " ".join(pieces) if is_told else word[0]


@lru_cache(maxsize=4096)
def _pieces(word: str) -> tuple[str, ...]:
    """The known words that spell it, the longest first, or none."""
    known = _kinds_by_word()
    for cut in range(len(word), 0, -1):
        first, rest = word[:cut], word[cut:]
        if first in known and (cut > 2 or first in _SHORT_PIECES) and (not rest or _pieces(rest)):
            return (first, *_pieces(rest))
    return ()


@cache
def _kinds_by_word() -> dict[str, set[str]]:
    vocabulary = consult("vocabulary")
    groups = dict(vocabulary["words"])
    groups |= {f"place:{rank}": listed for rank, listed in vocabulary["places"].items()}
    groups |= {f"in_unit:{unit}": about["words"] for unit, about in vocabulary["units"].items()}
    groups |= {f"scale:{scale}": listed for scale, listed in vocabulary["scales"].items()}
    kinds = defaultdict(set)
    for kind, listed in [*groups.items(), *vocabulary["more_words"].items()]:
        for word in plain(listed).split():
            kinds[word].add(kind)
    return dict(kinds)


@cache
def _measure_words() -> frozenset[str]:
    listed = _kinds_by_word().items()
    return frozenset(word for word, kinds in listed if any(kind.partition(":")[0] in _OF_A_MEASURE for kind in kinds))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in consult("vocabulary")["patterns"].items()}


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), word) for pattern, word in consult("vocabulary")["phrases"].items()]


@cache
def _any_phrase() -> re.Pattern[str]:
    return re.compile("|".join(consult("vocabulary")["phrases"]))
