"""Options that mean the same in every command."""

from typing import Annotated

from typer import Option

Measure = Annotated[str | None, Option(help="fires or hectares. Default: every measure in the data.")]
Region = Annotated[str, Option(help="A region's name or code, or all.")]
Horizon = Annotated[int, Option(help="How many seasons ahead.")]
Level = Annotated[float, Option(help="Width of the range, in percent.")]
Exceed = Annotated[list[float] | None, Option(help="Give the chance of passing this value. May be repeated.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same input and seed give the same output.")]
Jobs = Annotated[int, Option(help="Worker processes; -1 for every core.")]
