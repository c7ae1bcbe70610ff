"""The long table in which figures pass from step to step: a row for each region, measure, season and month."""

import pandas as pd

WHOLE_SEASON, NO_MONTH = 0, 13  # in place of a month: the season's total; fires whose month is not known
UNASSIGNED = "unspecified"
KEY = ["region", "measure", "season", "month"]


def as_table(facts: pd.DataFrame) -> pd.DataFrame:
    """Facts in the form of `Figures.table`, where a season's total has no month."""
    months = facts.month.to_numpy(dtype="int64")
    return facts.assign(month=pd.arrays.IntegerArray(months, months == WHOLE_SEASON)).reset_index(drop=True)


def as_facts(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(month=table.month.to_numpy(dtype="int64", na_value=WHOLE_SEASON))
