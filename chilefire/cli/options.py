"""Options that mean the same in every command."""

from typing import Annotated

from typer import Option

from chilefire.cli.amounts import amount, count
from chilefire.models.registry import CHOICES

Measure = Annotated[list[str] | None, Option(help="fires or hectares. Default: every measure in the data.")]
Region = Annotated[str, Option(help="A region's name or code, or all.")]
Horizon = Annotated[int | None, Option(help="How many seasons ahead (default 6) or, with --monthly, months (12).")]
Monthly = Annotated[bool, Option("--monthly", help="Month by month.")]
Level = Annotated[float, Option(help="Width of the range, in percent.")]
Model = Annotated[str, Option(help=f"One of: {', '.join(CHOICES)}.")]
Exceed = Annotated[
    list[float] | None,
    Option(parser=amount, metavar="NUMBER", help="Give the chance of passing this value. May be repeated."),
]
Through = Annotated[
    str | None,
    Option(metavar="DATE", help="The month (2026-12) or day (2027-01-15) of the figures. A past one is replayed."),
]
Fires = Annotated[
    float | None, Option(parser=count, metavar="NUMBER", help="The season's fires so far. Needs --through.")
]
Hectares = Annotated[
    float | None, Option(parser=amount, metavar="NUMBER", help="The season's burned area so far. Needs --through.")
]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same input and seed give the same output.")]
Jobs = Annotated[int, Option(help="Worker processes; -1 for every core.")]
Transform = Annotated[str, Option(help="log, none or box-cox, for ARIMA and the smoothers. auto picks its own.")]
Outliers = Annotated[str, Option(help="keep, or replace them by the paper's rule.")]


def steps_ahead(horizon: int | None, monthly: bool) -> int:
    return horizon if horizon is not None else 12 if monthly else 6
