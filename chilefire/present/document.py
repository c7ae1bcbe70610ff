"""What a result says, apart from the medium: the terminal, HTML, a workbook and a PDF all set these blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chilefire.core.result import Result
from chilefire.core.words import Text, show

_MINUTE = 0.01


@dataclass(frozen=True)
class Heading:
    text: Text


@dataclass(frozen=True)
class Paragraph:
    text: Text
    strong: bool = False


@dataclass(frozen=True)
class Column:
    """`spec` is a format for `show`; a column without one holds text. Neighbours with one `group` share a header."""

    header: Text
    spec: str = ""
    group: Text = ""


@dataclass(frozen=True)
class Table:
    """Cells hold numbers as numbers, so that a workbook gets real ones, and None or NaN where there is nothing."""

    title: Text
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def shown_rows(self) -> list[list[str]]:
        """Beside whole fires or hectares, the digits of a minute amount say nothing."""
        cells = [list(zip(row, (column.spec for column in self.columns), strict=True)) for row in self.rows]
        amounts = (cell for row in cells for cell, spec in row if spec == "amount" and isinstance(cell, float))
        least = _MINUTE if any(amount >= 100 for amount in amounts) else 0

        def shown(cell: Any, spec: str) -> str:
            is_minute = spec == "amount" and isinstance(cell, float) and 0 < cell < least
            return f"<{show(least, spec)}" if is_minute else show(cell, spec)

        return [[shown(*cell) for cell in row] for row in cells]


@dataclass(frozen=True)
class Chart:
    """The plot of a result, which only a PDF sets: if `brief` its main panels alone, if `elastic` shrunk to fit the
    page that it is on."""

    result: Result
    brief: bool = False
    elastic: bool = False


@dataclass(frozen=True)
class Title:
    text: Text
    subtitle: Text = ""


@dataclass(frozen=True)
class Card:
    label: Text
    figure: Text
    lines: Sequence[Text]


@dataclass(frozen=True)
class Cards:
    """Headline figures, side by side."""

    cards: Sequence[Card]


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Title | Heading | Paragraph | Table | Cards | Chart | PageBreak
Document = list[Block]


def linear(document: Document) -> list[Heading | Paragraph | Table]:
    """For media without pages: titles and cards as headings and paragraphs, and no charts."""
    blocks: list[Heading | Paragraph | Table] = []
    for block in document:
        if isinstance(block, Title):
            blocks += [Heading(block.text), *([Paragraph(block.subtitle)] if block.subtitle else [])]
        elif isinstance(block, Cards):
            for card in block.cards:
                blocks += [Paragraph(f"{card.label}: {card.figure}", strong=True), *map(Paragraph, card.lines)]
        elif isinstance(block, Heading | Paragraph | Table):
            blocks.append(block)
    return blocks
