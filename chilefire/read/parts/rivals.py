"""Choosing, among columns or rows of one measure, the one that holds the total."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import HINTED, Meaning, hectares_in
from chilefire.read.layout.unusable import Unusable


class Rival(NamedTuple):
    position: int
    label: str
    meaning: Meaning


def choose(rivals: Sequence[Rival], values: Callable[[list[int]], Floats] | None) -> Rival:
    """The one whose header says no more than the measure, or that the others add up to. Anything else is refused."""
    if len(rivals) == 1:
        return rivals[0]
    shared = set.intersection(*(set(rival.meaning.rest) for rival in rivals))

    def is_bare(rival: Rival) -> bool:
        return shared.issuperset(rival.meaning.rest)

    best = [rival for rival in rivals if rival.meaning.certainty > HINTED] or list(rivals)
    best = [rival for rival in best if is_bare(rival) or rival.meaning.is_total or rival.meaning.has("version")] or best
    best = [rival for rival in best if rival.meaning.has("value")] or best
    burned = [rival for rival in best if rival.meaning.has("burned") and not rival.meaning.has("forest")]
    if burned and all(
        rival in burned or (rival.meaning.has("forest") and not rival.meaning.is_total) for rival in best
    ):
        best = burned  # "Forest area" beside "Burned area" is a part of it, or all the forest there is
    if len(best) == 1:
        return best[0]
    if values:
        best.sort(key=lambda rival: rival.meaning.unit != "ha")
        units = [hectares_in(rival.meaning.unit or "ha") * rival.meaning.scale for rival in best]
        table = values([rival.position for rival in best]) * units
        tolerance = 0.01 if len(set(units)) > 1 else 1e-9
        if np.allclose(table, table[:, :1], rtol=tolerance, atol=max(units) * (tolerance > 1e-9), equal_nan=True):
            return best[0]
        table = np.nan_to_num(table)
        top = int(table.sum(axis=0).argmax())
        largest, others, rest = table[:, top], np.delete(table, top, axis=1), best[:top] + best[top + 1 :]
        if others.shape[1] > 1 and adds_up(others.sum(axis=1), largest):
            return best[top]
        is_wider = best[top].meaning.is_total or (
            not best[top].meaning.has("forest") and all(rival.meaning.has("forest") for rival in rest)
        )
        is_running_sum = len(largest) > 2 and np.allclose(np.cumsum(others[:, 0])[:12], largest[:12])
        covers = (others <= largest[:, None] * 1.001 + 1).mean() >= 0.98
        if is_wider and is_bare(best[top]) and covers and not is_running_sum:
            return best[top]
    raise Unusable(Message("read.rival_columns", choices=[rival.label for rival in best[:12]]), ambiguous=True)


def adds_up(parts: np.ndarray, total: np.ndarray, tolerance: float = 0.002) -> bool:
    """Whether one is the other nearly everywhere: an agency's table may have a slip or two."""
    known = total > 0
    return bool(known.any() and np.isclose(parts[known], total[known], rtol=tolerance).mean() >= 0.8)
