"""Results as CSV and JSON, which are the same in every language."""

import pandas as pd

from chilefire.core.result import Result
from chilefire.core.words import Message, language

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"


def plain_frame(result: Result) -> pd.DataFrame:
    """The result's table, with any words in English."""
    with language("en"):
        frame = result.to_frame()
        for name in frame.columns[frame.dtypes == "object"]:
            frame[name] = frame[name].map(lambda cell: str(cell) if isinstance(cell, Message) else cell)
    return frame


def as_csv(result: Result) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe, which marks it as text."""
    frame = plain_frame(result)
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        frame[name] = frame[name].astype(object).replace(_FORMULA, r"'\1", regex=True)
    frame.columns = frame.columns.astype(str).str.replace(_FORMULA, r"'\1", regex=True)
    return str(frame.to_csv(index=False, lineterminator="\n", float_format="%.12g"))


def as_json(result: Result) -> str:
    return f"{plain_frame(result).to_json(orient='records', indent=1, force_ascii=False, default_handler=str)}\n"
