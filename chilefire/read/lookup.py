"""Finding the region that a user names."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from chilefire.core.errors import ChilefireError
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.gazetteer import gazetteer_of
from chilefire.read.knowledge.publishers import owner_of, publishers
from chilefire.read.text import name_key

_WHOLE = {TOTAL, "nacional", "national"}
_MOST_LISTED = 20


def find_region(name: str, regions: Mapping[str, str], other_levels: Mapping[str, Sequence[str]]) -> str:
    """`other_levels` are the columns of places that were not read, with some of their names."""
    for matches in _matches(name, regions):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ChilefireError("read.which_region", given=name, choices=matches[:_MOST_LISTED])
    key = name_key(name)
    if key in _WHOLE:
        return TOTAL
    for level, names in other_levels.items():
        if any(_matches(name, {label: label for label in names})):
            raise ChilefireError("read.at_another_level", given=name, level=_as_argument(level))
    labels = {name_key(title): code if code == title else f"{code} ({title})" for code, title in regions.items()}
    near = get_close_matches(key, labels, _MOST_LISTED, 0.5) if len(labels) > _MOST_LISTED else []
    choices = [labels[label] for label in near or list(labels)[:_MOST_LISTED]]
    choices = [TOTAL, *choices, *(["…"] if len(labels) > len(choices) else [])]
    if other_levels:
        options = [f"--by {_as_argument(level)}" for level in other_levels]
        raise ChilefireError("read.no_region_at_level", given=name, choices=choices, options=options)
    if (gazetteer := gazetteer_of([name])) and gazetteer.is_towns and owner_of(list(regions.values())):
        raise ChilefireError("read.is_a_comuna", given=name, choices=choices)
    raise ChilefireError("read.no_region", given=name, choices=choices)


def _matches(name: str, regions: Mapping[str, str]) -> Iterator[list[str]]:
    """The codes that the name could stand for, by ever looser rules."""
    key = name_key(name)
    yield [code for code in regions if name_key(code) == key]
    yield [code for code, title in regions.items() if name_key(title) == key]
    yield [code for code in regions if key.isdecimal() and code.lstrip("0") == key.lstrip("0")]
    for publisher in publishers().values():
        if (known := publisher.code(name)) and regions.get(known) == publisher.names[known]:
            yield [known]
    yield [code for code in regions if name_key(code.partition(" (")[0]) == key]
    if (gazetteer := gazetteer_of(regions)) and (place := gazetteer.names.get(key)):
        yield [code for code in regions if gazetteer.find(code) == place]


def _as_argument(level: str) -> str:
    return f'"{level}"' if " " in level else level.lower()
