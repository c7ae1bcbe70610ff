"""A model's own record on one series, in a word."""

from dataclasses import dataclass, replace

import numpy as np

from chilefire.evaluate.backtest import Backtest, run_trial
from chilefire.evaluate.rolling import REFERENCE, Trial
from chilefire.forecasts.single import Recipe

_FEWEST_FORECASTS = 5


@dataclass(frozen=True, eq=False)
class Record:
    """`skill` is the share of the rival's error that was saved, `low` and `high` its 90% range.

    `over_one_in_ten` is the share of outcomes that passed what was given a chance of 10%.
    """

    backtest: Backtest | None = None
    count: int = 0
    skill: float = np.nan
    low: float = np.nan
    high: float = np.nan
    coverage: float = np.nan
    over_one_in_ten: float = np.nan

    @property
    def verdict(self) -> str:
        """untested, no_better, unclear (better, but within luck) or better."""
        if self.count < _FEWEST_FORECASTS or np.isnan(self.skill):
            return "untested"
        return "no_better" if self.skill < 0.0005 else "better" if self.low > 0 else "unclear"


def record_of(trial: Trial, recipe: Recipe, jobs: int | None = 1) -> Record:
    """Against quoting the last ten seasons or, for a recipe with drivers, against the same model without them."""
    recipes = [recipe, replace(recipe, drivers=None)] if recipe.drivers else [recipe]
    tested = run_trial(trial, recipes, jobs=jobs)
    if tested is None:
        return Record()
    summary = tested.summary(by=None, reference=recipe.model if recipe.drivers else REFERENCE)
    for row in summary[summary.model == recipe.name].to_dict("records"):
        passed = (tested.table["rank"][tested.table.model == recipe.name] > 0.9).mean()
        return Record(tested, row["count"], row["skill"], row["skill_low"], row["skill_high"], row["coverage"], passed)
    return Record()
