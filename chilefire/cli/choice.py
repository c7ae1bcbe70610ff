"""Turning --measure and --region into what the figures call them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Bundle, Result

if TYPE_CHECKING:
    from chilefire.read.figures import Figures

ALL = "all"


def chosen_measures(figures: "Figures", given: list[str] | None) -> list[str]:
    for measure in given or ():
        if measure.lower() not in figures.measures:
            raise ChilefireError("core.bad_choice", what="--measure", given=measure, choices=figures.measures)
    return list(dict.fromkeys(map(str.lower, given))) if given else figures.measures


def chosen_region(figures: "Figures", region: str) -> str:
    """A code, or ALL."""
    return ALL if region.lower() in (ALL, "todas") else figures.region_code(region)


def one_region(figures: "Figures", region: str) -> str:
    if (code := chosen_region(figures, region)) == ALL:
        raise ChilefireError("cli.one_region")
    return code


def together(results: Sequence[Result]) -> Result:
    return results[0] if len(results) == 1 else Bundle(tuple(results))
