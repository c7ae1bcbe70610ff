"""What a result says, apart from the medium: the terminal, HTML, a workbook and a PDF all set these blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chilefire.core.result import Result
from chilefire.core.words import Text, show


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
        return [[show(cell, column.spec) for cell, column in zip(row, self.columns, strict=True)] for row in self.rows]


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
