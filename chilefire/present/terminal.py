"""Documents as terminal text."""

import io
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Styled

from chilefire.core.result import Result
from chilefire.core.words import Message, printable
from chilefire.present.document import Document, Heading, Paragraph, Table, linear
from chilefire.present.views import describe

_GUTTER = "  "
_TEXT_WIDTH = 100


def write_document(document: Document, console: Console) -> None:
    blocks = linear(document)
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and not isinstance(before, Heading) and not isinstance(block, Paragraph):
            console.print()
        if isinstance(block, Table):
            console.print(_table(block), soft_wrap=True)  # a wrapped or cropped figure would mislead
        else:
            bold = isinstance(block, Heading) or block.strong
            for line in Styled(printable(block.text)).wrap(console, min(console.width, _TEXT_WIDTH)):
                console.print(Styled(line.plain.rstrip(), style="bold" if bold else ""), soft_wrap=True)


def document_text(document: Document) -> str:
    buffer = io.StringIO()
    write_document(document, Console(file=buffer, width=_TEXT_WIDTH, force_jupyter=False, color_system=None))
    return buffer.getvalue()


def as_text(result: Result) -> str:
    notes = [Paragraph(Message("terms.note", text=note)) for note in result.remarks()]
    return document_text([*describe(result), *notes]).rstrip()


def as_text_file(result: Result) -> str:
    return f"{as_text(result)}\n"


def _table(table: Table) -> Styled:
    """Laid out here, since rich's tables cannot span a header and take seconds over thousands of rows."""
    rows = [[str(column.header) for column in table.columns], *table.shown_rows()]
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    spans = []
    for group, members in groupby(range(len(widths)), key=lambda at: printable(table.columns[at].group)):
        positions = list(members)
        room = sum(widths[at] + len(_GUTTER) for at in positions) - len(_GUTTER)
        widths[positions[0]] += max(cell_len(group) - room, 0)
        spans.append(f" {group} ".center(room, "-") if group and cell_len(group) + 4 <= room else group.rjust(room))

    def line(row: list[str]) -> str:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, pads, table.columns, strict=True)
        return _GUTTER.join(pad + cell if column.spec else cell + pad for cell, pad, column in cells).rstrip()

    parts = [
        Styled(printable(table.title), style="bold"),
        Styled(_GUTTER.join(spans).rstrip(), style="cyan"),
        Styled(line(rows[0]), style="cyan"),
        Styled("\n".join(map(line, rows[1:]))),
    ]
    return Styled("\n").join(part for part in parts if part)
