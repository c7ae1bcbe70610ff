"""Each region's season: what it has had, and its share of the paths of what the whole has still to come."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.core.workers import tracked
from chilefire.forecasts.regions import forecast_regions
from chilefire.forecasts.season.final import Outlook, as_outlook
from chilefire.forecasts.season.ledger import Ledger, open_ledger
from chilefire.forecasts.season.remainder import Remainder, past_remainders
from chilefire.forecasts.shares import Part, Share, Shares, part_of
from chilefire.forecasts.single import Recipe
from chilefire.read.figures import Figures
from chilefire.series.history import History, as_history
from chilefire.series.regions import RegionTable, remainder

_USUAL_HORIZON = 6  # shares are sampled, so only `forecast`'s own horizon gives its very figures


def regional_ledgers(
    figures: Figures, measure: str, season: int, through: date, so_far: dict[str, float]
) -> tuple[dict[str, Ledger], list[Message]]:
    """A ledger for each region that has a past, on the borders that it had when the season began."""
    histories, notes = RegionTable(figures.by_region(measure)).as_of(season - 1)
    rows = figures.table[figures.table.measure == measure]
    own = {str(code): replace(figures, table=part) for code, part in rows.groupby("region")}
    ledgers = {}
    for code, history in tracked(histories.items(), Message("season.reading_regions")):
        months = own[code].monthly(measure, code)
        for child, (parent, first) in figures.split_from.items():
            if (parent, first) == (code, season) and child in own:
                about, months = months.attrs, months.add(own[child].monthly(measure, child), fill_value=0)
                months.attrs = about
                names = {"child": figures.regions[child], "parent": history.region_name}
                notes.append(Message("season.new_region", **names))
        try:
            ledger = open_ledger(months, figures.season_start, history.to_series(), through, so_far.get(code), fewest=1)
        except ChilefireError as error:
            notes.append(Message("regions.failed", region=history.region_name, reason=error.message))
            continue
        # Seasons from before a split have been cut down to today's borders, and their months must follow.
        published = own[code].series(measure, code).reindex(ledger.seasons).to_numpy()
        kept = np.nan_to_num(history.on(ledger.seasons) / np.where(published > 0, published, np.nan), nan=1.0)
        ledgers[code] = replace(ledger, past=ledger.past * kept[:, None])
    return ledgers, notes


def before_the_season(
    figures: Figures, total: Outlook, ledgers: dict[str, Ledger], recipe: Recipe
) -> dict[str, Outlook]:
    """The regions' rows of `forecast`."""
    origin = total.history.index[-1]
    ahead = total.season - origin
    table = RegionTable(figures.by_region(total.history.measure))
    forecasts = forecast_regions(table, max(ahead, _USUAL_HORIZON), recipe, origin=origin, jobs=1).forecasts
    return {
        code: as_outlook(ledger, forecasts[code].predictive, recipe, ahead - 1)
        for code, ledger in ledgers.items()
        if code in forecasts
    }


def during_the_season(total: Outlook, ledgers: dict[str, Ledger], recipe: Recipe) -> dict[str, Outlook]:
    """Path by path, these add up to the total, less any part of it that they do not cover."""
    if not ledgers:
        return {}
    histories = [_remainders(ledger) for ledger in ledgers.values()]
    pairs = list(zip(ledgers.values(), histories, strict=True))
    parts = [_part(ledger, history, recipe) for ledger, history in tracked(pairs, Message("regions.fitting"))]
    if rest := remainder(_remainders(total.ledger), histories):
        parts.append(part_of(rest, recipe, total.index))
    shares = Shares(total.paths - total.so_far, parts, recipe.seed)
    return {code: as_outlook(ledger, Share(shares, at), recipe) for at, (code, ledger) in enumerate(ledgers.items())}


def _remainders(ledger: Ledger) -> History:
    return as_history(pd.Series(past_remainders(ledger), ledger.seasons), fewest=1)


def _part(ledger: Ledger, remainders: History, recipe: Recipe) -> Part:
    """The plain forecast of a region's remainder, lifted as its own recent months call for."""
    part = part_of(remainders, recipe, pd.RangeIndex(ledger.season, ledger.season + 1))
    informed, plain = (np.median(model.predict(ledger).values) for model in (Remainder(), Remainder(persistence=0)))
    return replace(part, knots=part.knots * (informed / plain if plain else 1.0))
