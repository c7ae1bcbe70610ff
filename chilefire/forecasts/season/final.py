"""A season's final total: what has burned, and a forecast of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.season.ledger import Ledger, open_ledger
from chilefire.forecasts.season.origin import Through, last_day, month_end
from chilefire.forecasts.season.remainder import Remainder, seen_remainders
from chilefire.forecasts.season.standing import Standing, standing_of
from chilefire.forecasts.single import Recipe
from chilefire.models.predictive import Predictive
from chilefire.series.history import FEWEST_VALUES


@dataclass(frozen=True, eq=False)
class Final:
    """What has burned, plus one step of another distribution, which is in the unit of the data."""

    burned: float
    rest: Predictive
    step: int = 0

    def quantiles(self, probabilities: Floats) -> Floats:
        return self.burned + np.maximum(self.rest.quantiles(probabilities)[self.step, None], 0)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return self.rest.draw(count, rng)[:, self.step, None]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Outlook(Forecast):
    """A forecast of one row: the final total of the season under way, or of the next if none has begun."""

    topic = "season"
    ledger: Ledger

    @property
    def season(self) -> int:
        return self.ledger.season

    @property
    def through(self) -> date | None:
        """The last day that the figures cover. None for a pre-season outlook."""
        return self.ledger.through

    @property
    def so_far(self) -> float:
        return self.ledger.so_far

    @cached_property
    def standing(self) -> Standing | None:
        """The season so far against earlier ones at the same date. None for a pre-season outlook."""
        return standing_of(self.ledger) if self.through else None

    def course(self, probabilities: Sequence[float] | Floats) -> pd.DataFrame:
        """Quantiles of the running total, with a row for each count of months that is still to be reached."""
        final = self.quantiles(probabilities)
        ledger = self.ledger
        has_months = not np.isnan(ledger.past.sum(axis=1)).all()
        counts = range(int(ledger.elapsed) + 1 if has_months else 12, 12)
        wanted = final.columns.to_numpy()
        rows = [self.so_far + Remainder().predict(ledger, count).quantiles(wanted)[0] for count in counts]
        # Each month is forecast on its own, so they are put in order and held under the final total.
        rising = np.minimum(np.maximum.accumulate([*rows, final.iloc[0]]), final.to_numpy())
        return pd.DataFrame(rising, pd.Index([*counts, 12], name="months"), final.columns)

    def to_frame(self) -> pd.DataFrame:
        """Before the season the columns of `standing` are there, and empty."""
        about = {"through": str(self.through), **(self.standing or standing_of(self.ledger)).figures()}
        return pd.DataFrame(self.columns() | (about if self.through else dict.fromkeys(about, np.nan)))


def outlook(
    monthly: pd.Series,
    season_start: int | None = None,
    totals: pd.Series | None = None,
    *,
    through: Through | None = None,
    so_far: float | None = None,
    level: float = 90,
    seed: int = 0,
) -> Outlook:
    """Forecast the final total of the season in which `monthly` ends; or of the next, if it ends with a season.

    Args:
        monthly: A Series on a monthly PeriodIndex. NaN or a missing row is unknown, not zero.
        season_start: The month in which a season begins: 7, unless the series came from `chilefire.load` with its own.
        totals: By season, for seasons that lack their months. Those of this season and later ones are not looked at.
        through: A month ("2026-12") or a day ("2027-01-15"). Nothing after it is looked at. A day inside the last
            month says that this month's figure is as of that day.
        so_far: The season's total as of `through`, in place of its months.
        level: The width of the range that is shown, in percent.
    """
    if not isinstance(monthly, pd.Series):
        raise ChilefireError("season.not_months")
    start = monthly.attrs.get("season_start", 7) if season_start is None else season_start
    ledger = open_ledger(monthly, start, totals, None if through is None else last_day(through), so_far)
    return outlook_of(ledger, Recipe(level=level, seed=seed))


def outlook_of(ledger: Ledger, recipe: Recipe) -> Outlook:
    if not ledger.through:
        ahead = ledger.season - ledger.history.index[-1]
        return as_outlook(ledger, recipe.forecast(ledger.history, ahead).predictive, recipe, ahead - 1)
    count = int(np.isfinite(seen_remainders(ledger)).sum())
    if count < FEWEST_VALUES:
        raise ChilefireError("season.too_few_months", title=ledger.history.title, count=count, needed=FEWEST_VALUES)
    return as_outlook(ledger, Remainder().predict(ledger), recipe)


def as_outlook(ledger: Ledger, rest: Predictive, recipe: Recipe, step: int = 0) -> Outlook:
    index = pd.RangeIndex(ledger.season, ledger.season + 1, name="season")
    final = Final(ledger.so_far, rest, step)
    return Outlook(
        ledger.history, index, recipe.model, final, **recipe.presentation, notes=_notes(ledger), ledger=ledger
    )


def _notes(ledger: Ledger) -> tuple[Message, ...]:
    history, through = ledger.history, ledger.through
    # A past that never varies does not fix the total of a season that has begun.
    notes = [note for note in history.notes if not through or note.key != "series.constant"]
    if history.index[-1] + 1 < ledger.season:
        notes.append(Message("season.unseen", title=history.title, last=history.label(history.index[-1])))
    if through and through != month_end(through):
        notes.append(Message("season.partial_month", month=through.month, through=through))
    return (*ledger.notes, *notes)
