"""Finding the region that a user names."""

from collections.abc import Mapping
from difflib import get_close_matches

from chilefire.core.errors import ChilefireError
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.publishers import publishers
from chilefire.read.text import name_key

_WHOLE = {TOTAL, "nacional", "national"}
_MOST_LISTED = 20


def find_region(name: str, regions: Mapping[str, str]) -> str:
    key = name_key(name)
    for matches in (
        [code for code in regions if name_key(code) == key],
        [code for code, title in regions.items() if name_key(title) == key],
        [code for code in regions if key.isdecimal() and code.lstrip("0") == key.lstrip("0")],
        [
            code
            for publisher in publishers().values()
            if (code := publisher.code(name)) and regions.get(code) == publisher.names[code]
        ],
        [code for code in regions if name_key(code.partition(" (")[0]) == key],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ChilefireError("read.which_region", given=name, choices=matches[:_MOST_LISTED])
    if key in _WHOLE:
        return TOTAL
    labels = {name_key(title): code if code == title else f"{code} ({title})" for code, title in regions.items()}
    near = get_close_matches(key, labels, _MOST_LISTED, 0.5) if len(labels) > _MOST_LISTED else []
    choices = [labels[label] for label in near or list(labels)[:_MOST_LISTED]]
    more = ["…"] if len(labels) > len(choices) else []
    raise ChilefireError("read.no_region", given=name, choices=[TOTAL, *choices, *more])
