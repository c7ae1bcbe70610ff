"""Climate indices and other outside series, by month or by year."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.read.dates import UnclearOrder, read_days
from chilefire.read.knowledge.meaning import meaning
from chilefire.read.periods import Day, month_number, parse_season
from chilefire.read.sheets.containers import name_of
from chilefire.read.table import mostly_numeric, numeric_column, read_table
from chilefire.read.text import cell_text, name_key

_YEAR = ("year", "yr", "ano", "anio", "annee", "season", "temporada", "saison")
_MONTH = ("month", "mon", "mes", "mois")
_DATE = ("date", "fecha", "data", "time", "period", "periodo", "periode", *_MONTH)
_VALUE = ("value", "valor", "valeur", "anom", "anomc")
# NOAA names a three-month mean by its months' initials. It is dated at the centre one.
_CENTRES = {"DJFMAMJJASONDJ"[at : at + 3]: at + 1 for at in range(12)}
_NO_DATA_CODES = [-99.9, -99.99, -999, -999.9, -9999]
_MOST_UNASKED = 3


def read_drivers(*files: Any, columns: Sequence[str] = (), decimal: str | None = None) -> pd.DataFrame:
    """A column for each driver, by month, or by year if no file has months. `columns` picks among a file's series."""
    tables = [_series_in(_without_summaries(read_table(file, decimal=decimal)), name_of(file)) for file in files]
    if any(isinstance(table.index, pd.PeriodIndex) for table in tables):
        tables = [table if isinstance(table.index, pd.PeriodIndex) else _from_december(table) for table in tables]
    if not columns:
        for file, table in zip(files, tables, strict=True):
            if table.shape[1] > _MOST_UNASKED:
                raise ChilefireError("drivers.which_column", file=name_of(file), choices=_quoted(table.columns))
    joined = pd.concat(tables, axis="columns").sort_index()
    keys = [name_key(name) for name in joined]
    for name in columns:
        if name_key(name) not in keys:
            raise ChilefireError("core.bad_choice", what="--driver-column", given=name, choices=_quoted(joined.columns))
    return joined.iloc[:, [keys.index(name_key(name)) for name in columns]] if columns else joined


def _series_in(table: pd.DataFrame, file: str) -> pd.DataFrame:
    def named(keys: Sequence[str]) -> str | None:
        return next((name for key in keys for name in table if name_key(name) == key), None)

    def parsed(name: str, parse: Callable[[Any], Any]) -> list[Any]:
        times = {cell: parse(cell) for cell in table[name].unique()}
        for cell, time in times.items():
            if time is None:
                raise ChilefireError("drivers.bad_time", file=file, column=name, value=cell_text(cell))
        return [times[cell] for cell in table[name]]

    centred = next((name for name in table if table[name].astype(str).str.upper().isin(_CENTRES).all()), None)
    year, month, day = named(_YEAR), centred or named(_MONTH), named(_DATE)
    across = {name: number for name in table if not name.isdigit() and (number := _month(name))}
    if year and len(across) == 12:
        years = parsed(year, parse_season)
        months = [
            pd.Series(numeric_column(table, name).to_numpy(), _months(years, [number] * len(years)))
            for name, number in across.items()
        ]
        return _checked(pd.concat(months).to_frame(file), file)
    if year and month:
        index, time = _months(parsed(year, parse_season), parsed(month, _month)), {year, month}
    elif day:
        days = parsed(day, _dates(table[day], file).get)
        index, time = _months([found.year for found in days], [found.month for found in days]), {day, year}
    elif year:
        index, time = pd.Index(parsed(year, parse_season)), {year}
    else:
        raise ChilefireError("drivers.no_time", file=file)

    numeric = [name for name in mostly_numeric(table) if name not in time]
    chosen = named(_VALUE)
    if not chosen and not numeric:
        for name in [name for name in table if name not in time][-1:]:
            numeric_column(table, name)  # its error names the cell that is no number
        raise ChilefireError("drivers.no_series", file=file)
    values = pd.DataFrame(
        {name: numeric_column(table, name).to_numpy() for name in ([chosen] if chosen else numeric)}, index
    )
    labels = [name for name in table if name not in time and name not in numeric]
    if index.has_duplicates and labels and values.shape[1] == 1:  # a row for each station or variable
        series = table[labels].astype(str).agg(" ".join, axis="columns").to_numpy()
        return pd.concat(
            {name: _checked(rows, file).iloc[:, 0] for name, rows in values.groupby(series)}, axis="columns"
        )
    return _checked(values, file)


def _without_summaries(table: pd.DataFrame) -> pd.DataFrame:
    while len(table) > 1 and _is_summary(table.iloc[-1]):
        table = table.iloc[:-1]
    return table


def _is_summary(row: pd.Series) -> bool:
    labels = [meaning(cell) for cell in row.dropna().iloc[:1] if isinstance(cell, str)]
    return any((label.is_total or label.is_derived) and not label.unknown for label in labels)


def _month(cell: Any) -> int | None:
    text = cell_text(cell)
    if text.isdigit():
        return int(text) if 1 <= int(text) <= 12 else None
    return _CENTRES.get(text.upper()) or month_number(cell)


def _dates(column: pd.Series, file: str) -> dict[Any, Day | None]:
    cells = list(column.unique())
    try:
        return dict(zip(cells, read_days(cells)[0], strict=True))
    except UnclearOrder as unclear:
        raise ChilefireError(
            "drivers.date_order", file=file, column=column.name, text=cells[unclear.position]
        ) from None


def _months(years: Sequence[int], months: Sequence[int]) -> pd.Index:
    return pd.PeriodIndex.from_fields(year=list(years), month=list(months), freq="M")


def _checked(values: pd.DataFrame, file: str) -> pd.DataFrame:
    if values.index.has_duplicates:
        raise ChilefireError("drivers.repeated", file=file, step=str(values.index[values.index.duplicated()][0]))
    return values.mask(values.isin(_NO_DATA_CODES)).sort_index()


def _from_december(yearly: pd.DataFrame) -> pd.DataFrame:
    """A year's value holds from its December, when it is first known, to the next November."""
    months = pd.period_range(f"{yearly.index.min()}-12", f"{yearly.index.max() + 1}-11", freq="M")
    return yearly.reindex((months - 11).year).set_axis(months)


def _quoted(names: pd.Index) -> list[str]:
    return [f"“{name}”" for name in names[:40]]
