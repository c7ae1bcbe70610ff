"""The reader's front door."""

from typing import Any

from chilefire.core.errors import ChilefireError
from chilefire.read.bundled import bundled
from chilefire.read.figures import Figures


def load(*files: Any, until: int | str | None = None, **options: Any) -> Figures:
    """Fire statistics from an agency's files as they were published, or with no file the bundled CONAF figures.

    Args:
        files: Paths of CSV, text, xlsx, xls or ods files, "-" for standard input, open files, or DataFrames.
        until: The last season to keep, such as 2022 or "2021-22".
        **options: What a file may leave open. An error says which one it needs.
            sheet: Read only this sheet, or these.
            time_column, value_column: A header or a column's letter. "fires=NAME" also says what the column holds.
            unit: "ha", "acres", "km2", "m2" or "mi2", perhaps after "thousand" or "million"; or "fires".
            decimal: "." or ",".
            date_order: "dmy" or "mdy".
            season_start: The month in which a season begins.
            by: The level of place to read, such as "comuna". The default is the coarsest.
            as_totals: Read a table that covers only some fires, or add up a breakdown that has no total.
            extend: Lay the files over the bundled figures.
            prefer: Which file wins where two disagree: "first", "last" or its name.

    >>> load(until="2016-17").series("fires").iloc[-1].item()
    5274.0
    """
    last = None if until is None else _season(until)
    given = [file for item in files for file in (item if isinstance(item, list | tuple) else [item])]
    if not given:
        if options.get("by"):
            raise ChilefireError("read.by_without_file", level=options["by"])
        if needless := [name for name, value in options.items() if value]:
            raise ChilefireError("read.option_without_file", option=f"--{needless[0].replace('_', '-')}")
        return bundled() if last is None else bundled().until(last)

    # Imported here, since the main job reads no file.
    from chilefire.read.joining.assemble import read_figures
    from chilefire.read.joining.notes import with_account_noted
    from chilefire.read.options import Options

    figures = read_figures(given, Options.checked(len(given) > 1, options), last)
    return with_account_noted(figures if last is None else figures.until(last))


def _season(until: int | str) -> int:
    from chilefire.read.periods import parse_season

    season = parse_season(until)
    if season is None:
        raise ChilefireError("read.bad_until", given=until)
    return season
