"""The part of a season that is still to come. docs/season.md gives the method."""

from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.forecasts.season.ledger import Ledger
from chilefire.models.auto import Auto
from chilefire.models.auto.curves import Curves

_SHARES_REMEMBERED = 10
_FLOOR = 0.01  # of a typical season: differences between amounts far below it say nothing
_TELLING_SHARE = 0.05  # of a season: recent months that usually hold less tell less
_LARGEST_SURPRISE = 2.5


@dataclass(frozen=True)
class Remainder:
    """The fields are fixed in use. They are here so that benchmarks/countries_left_out.py can vary them.

    Attributes:
        persistence: The correlation between the surprise in the recent months and that in the months to come.
        recency: What a month counts for, beside the one after it, in that surprise.
    """

    persistence: float = 0.35
    recency: float = 0.25

    def predict(self, ledger: Ledger, months: int = 12) -> Curves:
        """The distribution of what `so_far` does not cover, in the season's first `months` months."""
        surprise, correlation = self._evidence(ledger)
        average = Auto().average(past_remainders(ledger, months))
        return average.predict(1, correlation * surprise, np.sqrt(1 - correlation**2))

    def _evidence(self, ledger: Ledger) -> tuple[float, float]:
        """How unusual the season has lately been, in SDs, and how far that carries over."""
        weights, now = ledger.covered, ledger.so_far
        if ledger.months is not None:
            fading = self.recency ** np.maximum(ledger.elapsed - np.arange(1, 13), 0)
            weights, now = fading * ledger.covered, fading @ ledger.months
        before, typical = ledger.past_sums(weights), np.median(ledger.history.known)
        if not weights.any() or np.isnan(before).all() or not typical:
            return 0.0, 0.0
        surprise = Auto().average(np.append(before, now) + _FLOOR * typical).surprises()[-1]
        usual = before[~np.isnan(before)][-_SHARES_REMEMBERED:].mean()
        telling = np.sqrt(min(usual / typical / _TELLING_SHARE, 1))
        return float(
            np.clip(np.nan_to_num(surprise), -_LARGEST_SURPRISE, _LARGEST_SURPRISE)
        ), self.persistence * telling


def past_remainders(ledger: Ledger, months: int = 12) -> Floats:
    """What each past season had in the same stretch. One that lacks its months has the usual share of its total."""
    remainders = seen_remainders(ledger, months)
    totals = ledger.history.on(ledger.seasons)
    shares = (remainders / np.where(totals > 0, totals, np.nan))[~np.isnan(remainders) & (totals > 0)]
    usual = min(shares[-_SHARES_REMEMBERED:].mean(), 1) if len(shares) else (1 - ledger.covered)[:months].sum() / 12
    return np.where(np.isnan(remainders), usual * totals, remainders)


def seen_remainders(ledger: Ledger, months: int = 12) -> Floats:
    remainders = ledger.past_sums((1 - ledger.covered) * (np.arange(12) < months))
    if months < 12 or not ledger.covered.any():
        return remainders
    by_difference = np.maximum(ledger.history.on(ledger.seasons) - ledger.past_sums(ledger.covered), 0)
    return np.where(np.isnan(remainders), by_difference, remainders)
