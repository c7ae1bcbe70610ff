"""The steps before a model, in the paper's order: outliers on the raw values, then the transform."""

from typing import Any

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.prepare.outliers import find_outliers
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.transform import choose_transform
from chilefire.series.history import as_history

OUTLIER_RULES = ("keep", "replace")


def prepare(y: Any, *, transform: str = "log", outliers: str = "keep") -> Prepared:
    """A series as the models receive it. `transform` is log, none or box-cox, and `outliers` is keep or replace."""
    history = as_history(y)
    if str(outliers).lower() not in OUTLIER_RULES:
        raise ChilefireError("core.bad_choice", what="--outliers", given=outliers, choices=OUTLIER_RULES)
    values, notes = history.values, []
    if outliers.lower() == "replace":
        found = find_outliers(history)
        values = found.replaced
        changes = zip(found.labels, history.values[found.flagged], values[found.flagged], strict=True)
        notes = [
            Message("prepare.replaced", title=history.title, step=step, old=old, new=new) for step, old, new in changes
        ]
    return Prepared(history, values, choose_transform(values, transform), tuple(notes))


def transform(y: Any, kind: str = "log") -> Prepared:
    """The series under a transform: log, none or box-cox. Its `z` holds the values."""
    return prepare(y, transform=kind)
