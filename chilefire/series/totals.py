"""The whole, in seasons for which some regions have no figure. Their gap is neither a zero nor the loss of the rest."""

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.read.figures import TOTAL, Figures
from chilefire.series.history import RECENT_SEASONS

LONGEST_SILENCE = 5  # seasons without a figure, after which a region is taken to have ended
NEGLIGIBLE = 0.01
_LEAST_SHARE_PRESENT = 0.5


def totals_of(figures: Figures, measure: str) -> pd.Series:
    """`figures.series(measure)`, with any season that only some regions have filled in."""
    stated = figures.series(measure)
    seasons = figures.table.season[figures.table.measure == measure]
    if stated.empty or seasons.isin([*stated.index, figures.unfinished]).all():
        return stated
    table = figures.by_region(measure)
    table.attrs = {}
    table = table.reindex(pd.RangeIndex(table.index.min(), table.index.max() + 1))
    totals = completed(table.drop(columns=TOTAL).to_numpy().T, table.index, table[TOTAL].to_numpy()).dropna()
    totals.attrs = stated.attrs | totals.attrs
    return totals.rename(measure)


def completed(regions: Floats, seasons: pd.Index, stated: Floats | None = None) -> pd.Series:
    """Totals of regions x consecutive seasons. `attrs["estimated"]` lists those that rest on only some regions.

    The sum of those present is scaled up by the share that they held in the seasons before, so nothing later is read.
    A stated total stands, and its gaps are filled only while the regions have been adding up to it.
    """
    known, values = ~np.isnan(regions), np.nan_to_num(regions)
    sums = values.sum(axis=0)
    totals, estimated, adds_up = np.full(len(seasons), np.nan), [], stated is None
    for at, season in enumerate(seasons):
        if stated is not None and not np.isnan(stated[at]):
            totals[at], adds_up = stated[at], abs(stated[at] - sums[at]) <= NEGLIGIBLE * stated[at]
        elif adds_up and known[:, at].any():
            silent = ~known[:, at] & known[:, max(at - LONGEST_SILENCE, 0) : at].any(axis=1)
            before = slice(max(at - RECENT_SEASONS, 0), at)
            usual = values[:, before].sum(axis=1) / np.maximum(known[:, before].sum(axis=1), 1)
            present, absent = usual[known[:, at]].sum(), usual[silent].sum()
            share = present / (present + absent) if absent else 1.0
            if share >= _LEAST_SHARE_PRESENT:
                totals[at] = sums[at] / share
                estimated += [int(season)] if absent or stated is not None else []
    series = pd.Series(totals, seasons)
    series.attrs["estimated"] = estimated
    return series
