"""The season so far, against earlier seasons at the same date."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chilefire.forecasts.season.ledger import Ledger

# A column's name, and how many of the latest seasons with months it is the mean of.
COMPARISONS = {"last_season": 1, "mean_5": 5, "mean_10": 10}


@dataclass(frozen=True, eq=False)
class Standing:
    """`earlier` holds each past season's figure at the same date, for the seasons that have their months."""

    so_far: float
    earlier: pd.Series

    @property
    def rank(self) -> int:
        """1 for the highest, among this season and the earlier ones. Ties share the higher place."""
        return 1 + int((self.earlier.to_numpy() > self.so_far * (1 + 1e-12)).sum())

    @property
    def ranked(self) -> int:
        return len(self.earlier) + 1

    def mean(self, count: int) -> float:
        """Of the latest `count` seasons with months. NaN if there are fewer."""
        return float(self.earlier.to_numpy()[-count:].mean()) if len(self.earlier) >= count else np.nan

    def seasons(self, count: int | None = None) -> list[tuple[int, int]]:
        """The seasons behind `mean(count)`, or behind the rank, as runs."""
        count = count or len(self.earlier)
        return runs_of(self.earlier.index[-count:]) if 0 < count <= len(self.earlier) else []

    def figures(self) -> dict[str, float | str]:
        def listed(count: int | None) -> str:
            return "; ".join(
                str(last) if first == last else f"{first} to {last}" for first, last in self.seasons(count)
            )

        return {
            "so_far": self.so_far,
            **{name: self.mean(count) for name, count in COMPARISONS.items()},
            "rank": self.rank,
            "ranked": self.ranked,
            **{f"{name}_of": listed(count) for name, count in COMPARISONS.items()},
            "rank_among": listed(None),
        }


def standing_of(ledger: Ledger) -> Standing:
    return Standing(ledger.so_far, pd.Series(ledger.past_sums(ledger.covered), ledger.seasons).dropna())


def runs_of(seasons: pd.Index) -> list[tuple[int, int]]:
    """The first and the last of each unbroken run.

    >>> runs_of(pd.Index([2018, 2019, 2020, 2025]))
    [(2018, 2020), (2025, 2025)]
    """
    runs = np.split(seasons.to_numpy(), np.flatnonzero(np.diff(seasons) > 1) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs]
