"""Models side by side on shared splits, with the constant always among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from chilefire.area.distribution import Unconditional, limits_for
from chilefire.area.estimator import require
from chilefire.area.fires import read_fires
from chilefire.area.fitting import check_settings
from chilefire.area.models import CONSTANT, DEFAULT, MODELS, RIVALS, models_named
from chilefire.area.significance import ALPHA, bonferroni, normality_p, rank_sum_p, resampled_p
from chilefire.area.trials import FOLDS, SPLITS, Plan, Split, brier_column, run_trials, splits_of
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message

PARTS = ("train", "test")
RUNS = {SPLITS: 50, FOLDS: 30}
USUAL_MODELS = {
    SPLITS: (CONSTANT, DEFAULT, "gsgp", "gp", "svm-cortez", *RIVALS),
    FOLDS: (CONSTANT, DEFAULT, "svm-cortez", "svm-rbf"),
}
LARGE_TABLE = 3000
_LARGE_TABLE_RUNS = {SPLITS: 10, FOLDS: 1}


def compare(
    data: Any = None,
    models: str | Sequence[str] | None = None,
    *,
    protocol: str = SPLITS,
    runs: int | None = None,
    target: str | None = None,
    features: str | Sequence[str] | None = None,
    exceed: Sequence[float] = (),
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> "Comparison":
    """Score models on fires that they were not fitted to. `data`, `target` and `features` are as for `fit`.

    `protocol` is "splits", 50 random 70/30 splits, or "folds", 30 rounds of 10-fold cross-validation. Each setting
    goes to every model that has it.
    """
    if protocol not in RUNS:
        raise ChilefireError("core.bad_choice", what="--protocol", given=protocol, choices=list(RUNS))
    names = models_named(models or USUAL_MODELS[protocol])
    fires = read_fires(data, target, features, sheet=sheet, decimal=decimal)
    notes, large = list(fires.notes), len(fires) > LARGE_TABLE
    if large and not models and (slow := [name for name in names if MODELS[name].slow]):
        names = [name for name in names if name not in slow]
        notes.append(Message("area.slow_left_out", names=slow, limit=LARGE_TABLE))
    check_settings(names, settings or {})
    plan = Plan(fires, names, settings or {}, limits_for(Unconditional.of(fires.sizes), exceed))
    runs = (_LARGE_TABLE_RUNS if large else RUNS)[protocol] if runs is None else runs
    require("--runs", runs, 1, 1000)
    return compared(plan, splits_of(protocol, runs, seed), jobs, notes)


def compared(plan: Plan, splits: Sequence[Split], jobs: int | None, notes: Sequence[Message] = ()) -> "Comparison":
    trials = run_trials(plan, splits, jobs)
    curves = {
        (name, part): np.median(np.stack(list(own[f"{part}_curve"])), axis=0)
        for name, own in trials.groupby("model", sort=False)
        for part in PARTS
        if f"{part}_curve" in own and own[f"{part}_curve"].notna().all()
    }
    return Comparison(
        protocol=SPLITS if splits[0].fold is None else FOLDS,
        target=plan.fires.target,
        fires=len(plan.fires),
        limits=tuple(plan.limits),
        trials=trials.drop(columns=[f"{part}_curve" for part in PARTS], errors="ignore"),
        curves=pd.DataFrame(curves).rename_axis("generation"),
        notes=tuple(notes),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """`trials` has a row for each split and model. `curves` has the median MAE of each generation's best individual,
    in a column for each (model, "train" or "test")."""

    topic = "area_comparison"
    protocol: str
    target: str
    fires: int
    limits: tuple[float, ...]
    trials: pd.DataFrame
    curves: pd.DataFrame
    notes: tuple[Message, ...] = ()

    @property
    def models(self) -> list[str]:
        return list(self.trials["model"].unique())

    @property
    def reference(self) -> str:
        """The model that the rank-sum tests set against each other one: GSGP as in its paper, or else the first."""
        return "gsgp" if "gsgp" in self.models else self.models[:2][-1]

    @cached_property
    def runs(self) -> pd.DataFrame:
        """Errors by model and run. A run of ten folds pools them, so that each fire is tested once."""
        errors: dict[str, pd.Series] = {}
        for part in PARTS:
            rows, keys = self.trials[f"{part}_rows"], [self.trials["model"], self.trials["run"]]
            totals = self.trials[[f"{part}_mae", f"{part}_mse"]].mul(rows, axis=0).groupby(keys, sort=False).sum()
            means = totals.div(rows.groupby(keys, sort=False).sum(), axis=0)
            errors |= {f"{part}_mae": means[f"{part}_mae"], f"{part}_rmse": np.sqrt(means[f"{part}_mse"])}
        return pd.DataFrame(errors)

    def errors(self, model: str, column: str) -> np.ndarray:
        """One model's column of `runs`."""
        return np.asarray(self.runs[column].xs(model, level="model"))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """By model: median errors over the runs, the mean difference from the constant's, and the tests."""
        medians = self.runs.groupby("model", sort=False).median()
        return medians.join(pd.DataFrame.from_dict({name: self._tests(name) for name in self.models}, orient="index"))

    @cached_property
    def distribution(self) -> pd.DataFrame:
        """By score, on held-out fires: the default model's, the unconditional distribution's, the gain and its p."""
        if DEFAULT not in self.models:
            return pd.DataFrame()
        names = ["pinball", "log_pinball", *map(brier_column, self.limits), "coverage"]
        own, usual = (self._scores(model)[names] for model in (DEFAULT, CONSTANT))
        frame = pd.DataFrame({DEFAULT: own.mean(), CONSTANT: usual.mean()})
        frame["gain"] = 1 - frame[DEFAULT] / frame[CONSTANT].where(frame[CONSTANT] > 0)
        frame["p"] = [bonferroni(self._against_constant(DEFAULT, name)[1], len(names) - 1) for name in names]
        frame.loc["coverage", ["gain", "p"]] = np.nan
        return frame

    @property
    def winners(self) -> list[str]:
        """The models whose test MAE is below the constant's by more than chance would give."""
        return list(self.summary.index[(self.summary["difference"] < 0) & (self.summary["difference_p"] < ALPHA)])

    @property
    def gain(self) -> float:
        """The share by which the best winner's mean test MAE is below the constant's."""
        return float(-self.summary.loc[self.winners, "difference"].min() / self.errors(CONSTANT, "test_mae").mean())

    def to_frame(self) -> pd.DataFrame:
        frame = self.summary.assign(rank_sum_reference=self.reference)
        if not self.distribution.empty:
            frame = frame.join(self.distribution[[DEFAULT, CONSTANT]].T)
        frame = frame.rename_axis("model").reset_index()
        frame.insert(1, "protocol", self.protocol)
        frame.insert(2, "runs", self.trials["run"].nunique())
        return frame

    def remarks(self) -> tuple[Message, ...]:
        notes = list(self.notes)
        for name, own in self.trials.groupby("model", sort=False):
            if stopped := int((~own["converged"]).sum()):
                notes.append(Message("area.fits_not_converged", model=name, stopped=stopped, fits=len(own)))
            if (own["rows_used"] < own["train_rows"]).any():
                notes.append(Message("area.subsampled", model=name, rows=own["rows_used"].max()))
            if own["cap_share"].any():
                met = {"fits": len(own), "met": int((own["cap_share"] > 0).sum()), "share": own["cap_share"].mean()}
                notes.append(Message("area.cap_met", model=name, **met))
        return tuple(notes)

    def _scores(self, model: str) -> pd.DataFrame:
        return self.trials[self.trials["model"] == model]

    def _against_constant(self, model: str, score: str) -> tuple[float, float]:
        own = self._scores(model)
        differences = own[score].to_numpy() - self._scores(CONSTANT)[score].to_numpy()
        p = resampled_p(differences, own["test_rows"].sum() / own["train_rows"].sum())
        return float(np.average(differences, weights=own["test_rows"])), p

    def _tests(self, model: str) -> dict[str, float]:
        comparisons = len(self.models) - 1
        difference, p = self._against_constant(model, "test_mae")
        wins = np.mean(self.errors(model, "test_mae") < self.errors(CONSTANT, "test_mae"))
        tests = {"difference": difference, "share_better": float(wins), "difference_p": bonferroni(p, comparisons)}
        tests = dict.fromkeys(tests, np.nan) if model == CONSTANT else tests
        for part in PARTS:
            own, reference = (self.errors(name, f"{part}_mae") for name in (model, self.reference))
            tests[f"{part}_normality_p"] = normality_p(own)
            p = np.nan if model == self.reference else rank_sum_p(own, reference)
            tests[f"{part}_rank_sum_p"] = bonferroni(p, comparisons)
        return tests
