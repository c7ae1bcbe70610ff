"""The two Montesinho papers' printed errors, beside what their methods give in sample and on held-out fires."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chilefire.area.cells import file_of
from chilefire.area.comparison import RUNS, Comparison, compared
from chilefire.area.distribution import Unconditional, limits_for
from chilefire.area.download import MEAN_AREA, ROWS, fetch, is_montesinho
from chilefire.area.estimator import require
from chilefire.area.fires import read_fires, table_of
from chilefire.area.fitting import fit_model
from chilefire.area.models import CONSTANT, DEFAULT, RIVALS
from chilefire.area.trials import FOLDS, SPLITS, Plan, errors_of, splits_of
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result
from chilefire.core.words import Message

HOLDS, TOO_LOW, TOO_HIGH = "holds", "too_low", "too_high"
TOLERANCE = 0.02

# Castelli, Vanneschi and Popovič (2015): median MAE on the training and the test fires.
PRINTED_GSGP = {"gsgp": (12.0, 12.9), "gp": (13.8, 21.0)}
# Kerdprasop, Poomka, Chuaybamroong and Kerdprasop (2018), Table 3: MAE and RMSE, given as cross-validated.
PRINTED_SVM = {"svm-poly": (6.48, 7.65), "svm-rbf": (11.06, 56.09), "svm-cortez": (12.71, 64.7)}


@dataclass(frozen=True, eq=False, repr=False)
class Reproduction(Result):
    """`figures` has a row for each printed held-out error, and `comparison` the whole run of the paper's protocol."""

    topic = "area_paper"
    paper: str
    figures: pd.DataFrame
    comparison: Comparison
    notes: tuple[Message, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        return self.figures.copy()


def reproduce(
    paper: str, file: Path | None = None, *, seed: int = 0, jobs: int | None = None, runs: int | None = None
) -> Reproduction:
    """Rerun the paper, "gsgp" or "svm", on the Montesinho fires. `runs` lowers the number of splits or rounds."""
    if paper not in ("gsgp", "svm"):
        raise ChilefireError("core.bad_choice", what="--paper", given=paper, choices=["gsgp", "svm"])
    if runs is not None:
        require("--runs", runs, 1, 1000)
    table, notes = fetch() if file is None else (table_of(file), [])
    if not is_montesinho(table):
        raise ChilefireError("area.not_montesinho", file=file_of(table), rows=ROWS, mean=MEAN_AREA)
    fires = read_fires(table, "area")
    plan = Plan(fires, (), {}, limits_for(Unconditional.of(fires.sizes), ()), capped=False)
    comparisons, rows = (_gsgp_paper if paper == "gsgp" else _svm_paper)(plan, seed, jobs, runs)
    figures = pd.DataFrame([{"paper": paper, **row} for row in rows])
    notes += [note for comparison in comparisons for note in comparison.remarks()]
    return Reproduction(paper, figures, comparisons[0], tuple(notes))


def _gsgp_paper(plan: Plan, seed: int, jobs: int | None, runs: int | None) -> tuple[list[Comparison], list[Any]]:
    plan = replace(plan, models=(CONSTANT, *PRINTED_GSGP, *RIVALS))
    run = compared(plan, splits_of(SPLITS, runs or RUNS[SPLITS], seed), jobs)
    rows = [
        _figure(run, name, "mae", test, run.summary.loc[name, "train_mae"], printed_in_sample=train)
        for name, (train, test) in PRINTED_GSGP.items()
    ]
    return [run], rows


def _svm_paper(plan: Plan, seed: int, jobs: int | None, runs: int | None) -> tuple[list[Comparison], list[Any]]:
    """The polynomial SVM takes seconds to fit, so it gets its paper's one round of ten folds, not thirty."""
    splits = splits_of(FOLDS, runs or RUNS[FOLDS], seed)
    rounds = compared(replace(plan, models=(CONSTANT, "svm-cortez", "svm-rbf", DEFAULT)), splits, jobs)
    one_round = compared(replace(plan, models=(CONSTANT, "svm-poly")), splits_of(FOLDS, 1, seed)[:runs], jobs)
    rows = []
    for name, printed in PRINTED_SVM.items():
        model = fit_model(name, plan.fires, {}, seed, capped=False)[0]
        mae, mse = errors_of(model, model.inputs(plan.fires.columns), plan.fires.sizes)
        run = rounds if name in rounds.models else one_round
        rows += [_figure(run, name, "mae", printed[0], mae), _figure(run, name, "rmse", printed[1], np.sqrt(mse))]
    return [rounds, one_round], rows


def _figure(
    run: Comparison, model: str, error: str, printed: float, in_sample: float, printed_in_sample: float = np.nan
) -> dict[str, Any]:
    held_out = run.errors(model, f"test_{error}")
    return {
        "model": model,
        "error": error,
        "printed_in_sample": printed_in_sample,
        "in_sample": in_sample,
        "printed_held_out": printed,
        "held_out": np.median(held_out),
        "constant_held_out": np.median(run.errors(CONSTANT, f"test_{error}")),
        "verdict": verdict(printed, held_out),
    }


def verdict(printed: float, errors: np.ndarray) -> str:
    """A printed error holds if it is within 2% of the runs' median, or within two standard errors of it.

    That standard error is taken as 0.93 IQR / sqrt(runs), which is exact for normal errors and ignores wild runs.
    """
    low, middle, high = np.quantile(errors, [0.25, 0.5, 0.75])
    if abs(printed - middle) <= max(TOLERANCE * middle, 2 * 0.93 * (high - low) / np.sqrt(len(errors))):
        return HOLDS
    return TOO_LOW if printed < middle else TOO_HIGH
