"""What every result can do: print, display in Jupyter, plot, and become a DataFrame."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from chilefire.core.words import Message

if TYPE_CHECKING:
    import pandas as pd


class Result(ABC):
    """Declare subclasses as `@dataclass(frozen=True, eq=False, repr=False)`.

    `topic` names the modules of `present.views` and `present.plots` that register the class.
    """

    topic: ClassVar[str]

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The figures as one tidy table: what CSV and JSON hold, the same in every language."""

    def remarks(self) -> tuple[Message, ...]:
        """Notes on the input and its handling. The command line prints them to standard error."""
        return tuple(getattr(self, "notes", ()))

    def plot(self, ax: Any = None) -> Any:
        """Draw on matplotlib axes (one for each panel), or on a new figure, and return the axes."""
        from chilefire.present.plots import plot

        return plot(self, ax)

    def __repr__(self) -> str:
        from chilefire.present.terminal import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from chilefire.present.html import as_html

        return as_html(self)


@dataclass(frozen=True, eq=False, repr=False)
class Bundle(Result):
    """Results of one kind shown together, such as one for each measure."""

    topic = "bundle"
    results: tuple[Result, ...]
    notes: tuple[Message, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.concat([result.to_frame() for result in self.results], ignore_index=True)

    def remarks(self) -> tuple[Message, ...]:
        return tuple(dict.fromkeys([*self.notes, *(note for result in self.results for note in result.remarks())]))
