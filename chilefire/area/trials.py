"""Fitting models to the training fires of shared splits, and scoring them on the fires held out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from chilefire.area.distribution import Distribution
from chilefire.area.evolution import Evolver
from chilefire.area.fires import Fires
from chilefire.area.fitted import AreaModel
from chilefire.area.fitting import fit_model
from chilefire.area.rule import in_blocks
from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.core.workers import each

SPLITS, FOLDS = "splits", "folds"
FOLD_COUNT, TEST_SHARE = 10, 0.3
PROBABILITIES = np.arange(1, 20) / 20  # the first and last make the 90% range


@dataclass(frozen=True)
class Split:
    """One of 70/30, or one fold of ten. It is the same for every model, and whatever the number of runs."""

    seed: int
    run: int
    fold: int | None = None

    def held_out(self, count: int) -> np.ndarray:
        places = np.random.default_rng([self.seed, self.run]).permutation(count)
        return np.asarray(places < round(TEST_SHARE * count) if self.fold is None else places % FOLD_COUNT == self.fold)

    @property
    def model_seed(self) -> int:
        return int(np.random.default_rng([self.seed, self.run, 1 + (self.fold or 0)]).integers(2**31))


def splits_of(protocol: str, runs: int, seed: int) -> list[Split]:
    folds = range(FOLD_COUNT) if protocol == FOLDS else [None]
    return [Split(seed, run, fold) for run in range(1, runs + 1) for fold in folds]


@dataclass(frozen=True)
class Plan:
    """`capped` holds predictions to the largest training fire, as `area predict` does and the papers did not."""

    fires: Fires
    models: Sequence[str]
    settings: Mapping[str, Any]
    limits: Sequence[float] = ()
    capped: bool = True


def run_trials(plan: Plan, splits: Sequence[Split], jobs: int | None) -> pd.DataFrame:
    """A row for each split and model."""
    trials = each(partial(_trial, plan), splits, jobs=jobs, label=Message("area.fitting"))
    return pd.DataFrame([row for rows in trials for row in rows])


def _trial(plan: Plan, split: Split) -> list[dict[str, Any]]:
    held_out = split.held_out(len(plan.fires))
    train, test = plan.fires.take(~held_out), plan.fires.take(held_out)
    rows = []
    with threadpool_limits(1):  # or the last digits would depend on the number of jobs
        for name in plan.models:
            model, estimator = fit_model(name, train, plan.settings, split.model_seed, capped=plan.capped)
            row = {
                "model": name,
                "run": split.run,
                "fold": split.fold,
                "train_rows": len(train),
                "test_rows": len(test),
            }
            row |= {key: getattr(model, key) for key in ("converged", "cap_share", "rows_used")}
            for part, fires in (("train", train), ("test", test)):
                X = model.inputs(fires.columns)
                row[f"{part}_mae"], row[f"{part}_mse"] = errors_of(model, X, fires.sizes)
                if isinstance(estimator, Evolver):
                    row[f"{part}_curve"] = _curve(model, estimator, X, fires.sizes)
            if isinstance(model.rule, Distribution):
                row |= distribution_scores(model.rule, model.inputs(test.columns), test.sizes, plan.limits)
            rows.append(row)
    return rows


def errors_of(model: AreaModel, X: Floats, sizes: Floats) -> tuple[float, float]:
    """The mean absolute error and the mean squared error."""
    errors = np.minimum(np.abs(model.sizes_of(X) - sizes), 1e150)  # so that the square is finite
    return float(errors.mean()), float((errors**2).mean())


def _curve(model: AreaModel, estimator: Evolver, X: Floats, sizes: Floats) -> Floats:
    blocks = zip(in_blocks(X), in_blocks(sizes), strict=True)
    totals = [np.abs(model.bounded(estimator.staged_predict(rows)) - real).sum(axis=1) for rows, real in blocks]
    return np.asarray(np.sum(totals, axis=0) / len(sizes))


def distribution_scores(rule: Distribution, X: Floats, sizes: Floats, limits: Sequence[float]) -> dict[str, float]:
    """Pinball loss over the 5%, 10%, ... 95% quantiles, the 90% range's coverage, and a Brier score for each limit."""
    quantiles, chances = rule.describe(X, list(PROBABILITIES), limits)

    def pinball(shortfalls: Floats) -> float:
        return float(np.maximum(PROBABILITIES * shortfalls, (PROBABILITIES - 1) * shortfalls).mean())

    briers = ((chances - (sizes[:, None] > np.asarray(limits))) ** 2).mean(axis=0)
    return {
        "coverage": float(((quantiles[:, 0] <= sizes) & (sizes <= quantiles[:, -1])).mean()),
        "pinball": pinball(sizes[:, None] - quantiles),
        "log_pinball": pinball(np.log1p(sizes)[:, None] - np.log1p(quantiles)),
        **{brier_column(limit): float(score) for limit, score in zip(limits, briers, strict=True)},
    }


def brier_column(limit: float) -> str:
    return f"brier_over_{limit:.12g}"
