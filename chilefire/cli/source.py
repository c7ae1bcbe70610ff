"""The options that say what to read."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from chilefire.read.figures import Figures


@dataclass(frozen=True)
class Source:
    files: Annotated[
        list[Path] | None, Argument(help="An agency's files, or - for standard input. Default: CONAF's figures.")
    ] = None
    until: Annotated[str | None, Option(metavar="SEASON", help="Ignore everything after this season.")] = None
    extend: Annotated[bool, Option("--extend", help="Lay the files over CONAF's bundled figures.")] = False
    prefer: Annotated[
        str | None, Option(metavar="FILE", help="Which file wins where two disagree: first, last or its name.")
    ] = None
    sheet: Annotated[list[str] | None, Option(metavar="NAME", help="Read only this sheet. May be repeated.")] = None
    time_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of seasons or dates, by header or letter.")
    ] = None
    value_column: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="The column to read, or fires=NAME or hectares=NAME. May be repeated."),
    ] = None
    unit: Annotated[str | None, Option(help="What the file's figures are in: ha, acres, km2, m2 or fires.")] = None
    decimal: Annotated[str | None, Option(metavar="MARK", help="The file's decimal mark: point or comma.")] = None
    date_order: Annotated[str | None, Option(metavar="ORDER", help="How to read 01/02/2020: dmy or mdy.")] = None
    season_start: Annotated[
        str | None, Option(metavar="MONTH", help="The month in which a season begins, such as 7.")
    ] = None
    by: Annotated[
        str | None, Option(metavar="LEVEL", help="The level of place to read, such as comuna. Default: the coarsest.")
    ] = None
    as_totals: Annotated[
        bool, Option("--as-totals", help="Read a table of only some fires, count every record, or add up a breakdown.")
    ] = False

    def load(self) -> "Figures":
        from chilefire.read.load import load

        options = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "files"}
        return load(*(self.files or ()), **options)
