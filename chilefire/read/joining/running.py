"""Months that hold the season's total so far, with no header that says so."""

import numpy as np

from chilefire.core.errors import ChilefireError
from chilefire.read.parts.part import Part

_FEWEST_SEASONS, _FEWEST_MONTHS = 3, 6


def refuse_running_totals(part: Part, season_start: int) -> None:
    """They rise unevenly all through each season, never fall inside one, and start again in the next."""
    months = part.facts[part.facts.month.between(1, 12) & part.facts.value.notna()]
    if part.is_records or months.season.nunique() < _FEWEST_SEASONS:
        return
    months = months.assign(month=(months.month - season_start) % 12)
    table = months.pivot_table("value", "season", "month", "sum").ffill(axis="columns").to_numpy()
    if table.shape[1] < _FEWEST_MONTHS:
        return
    steps = np.diff(np.nan_to_num(table), axis=1)
    rises_unevenly = (
        (steps >= 0).all() and (steps > 0).mean() > 0.5 and np.ptp(steps[0]) > 0 and np.ptp(steps, axis=0).any()
    )
    if rises_unevenly and (np.nan_to_num(table[1:, 0]) < table[:-1, -1] / 2).all():
        raise ChilefireError("read.running_totals", place=part.place)
