"""The options that say what to read."""

from dataclasses import dataclass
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
    until: Annotated[str | None, Option(help="Ignore everything after this season.")] = None

    def load(self) -> "Figures":
        from chilefire.read.load import load

        return load(*(self.files or ()), until=self.until)
