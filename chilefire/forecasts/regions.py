"""Every region at once: shares of the total's paths."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.core.workers import each, tracked
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.shares import Part, Share, ShareForecast, Shares, part_of
from chilefire.forecasts.single import Recipe
from chilefire.read.figures import TOTAL
from chilefire.series.history import FEWEST_VALUES, History
from chilefire.series.regions import REST, RegionTable, remainder


@dataclass(frozen=True, eq=False, repr=False)
class RegionalForecast(Result):
    """A `Forecast` for "total" and for each region, by code. Path by path, the regions add up to the total."""

    topic = "regions"
    forecasts: Mapping[str, Forecast]
    notes: tuple[Message, ...] = ()

    @property
    def total(self) -> Forecast:
        return self.forecasts[TOTAL]

    def __getitem__(self, code: str) -> Forecast:
        return self.forecasts[code]

    def __iter__(self) -> Iterator[str]:
        return iter(self.forecasts)

    def alone(self, code: str, name: str) -> Forecast:
        """One region's forecast, with the notes that concern it."""
        if code not in self.forecasts:
            for note in self.notes:
                if note.values.get("region") == name:
                    raise ChilefireError(note.key, **note.values)
            raise ChilefireError("regions.missing", region=name)
        chosen = self.forecasts[code]
        about = [note for note in self.notes if name in (note.values.get("parent"), note.values.get("child"))]
        return replace(chosen, notes=tuple(dict.fromkeys((*chosen.history.notes, *chosen.notes, *about))))

    def to_frame(self) -> pd.DataFrame:
        return self._frame.copy()

    @cached_property
    def _frame(self) -> pd.DataFrame:
        parts = [made.columns() for made in tracked(self.forecasts.values(), Message("regions.summing"))]
        return pd.DataFrame({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})


def forecast_regions(
    table: RegionTable, horizon: int, recipe: Recipe, *, origin: int | None = None, jobs: int | None = None
) -> RegionalForecast:
    """A region that cannot be forecast is reported in the notes, and counted in a part called "rest"."""
    history = table.total if origin is None else table.total.first(origin - table.total.index[0] + 1)
    total = recipe.forecast(history, horizon)
    regions, notes = table.as_of(history.index[-1])
    own_part = partial(_part_or_reason, recipe=recipe, steps=total.index)
    outcomes = each(own_part, list(regions.values()), jobs=jobs, label=Message("regions.fitting"))

    parts: dict[str, Part] = {}
    for code, outcome in zip(list(regions), list(outcomes), strict=True):
        if isinstance(outcome, Part):
            parts[code] = outcome
        else:
            notes.append(Message("regions.failed", region=regions.pop(code).region_name, reason=outcome))
    if short := [region.region_name for region in regions.values() if len(region.known) < FEWEST_VALUES]:
        notes.append(Message("regions.short", count=len(short), regions=short[:8], needed=FEWEST_VALUES))
    if REST not in regions and (rest := remainder(history, list(regions.values()))):
        regions[REST], parts[REST] = rest, part_of(rest, replace(recipe, model="auto"), total.index)
        notes.append(Message("regions.rest", title=history.title))
    if not parts:
        return RegionalForecast({TOTAL: total}, (*total.notes, *table.notes, *notes))

    shares = Shares(total.paths, list(parts.values()), recipe.seed)
    forecasts: dict[str, Forecast] = {TOTAL: total}
    for at, (code, part) in enumerate(parts.items()):
        forecasts[code] = ShareForecast(
            regions[code], total.index, part.model, Share(shares, at), **recipe.presentation, notes=part.notes
        )
    return RegionalForecast(forecasts, (*total.notes, *table.notes, *notes))


def _part_or_reason(region: History, recipe: Recipe, steps: pd.Index) -> Part | Message:
    try:
        return part_of(region, recipe, steps)
    except ChilefireError as error:
        return error.message
