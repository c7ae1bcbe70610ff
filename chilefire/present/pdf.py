"""Documents as PDF, typeset by typst. Everything reaches the template as JSON data, so text is never run as markup."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

import matplotlib
import typst

from chilefire import __version__
from chilefire.core.result import Result
from chilefire.core.words import Message, current_language, printable
from chilefire.present.document import Block, Cards, Chart, Heading, PageBreak, Paragraph, Table, Title
from chilefire.present.plots import image
from chilefire.present.views import describe

_CHARACTERS_ACROSS = 104  # at the tables' usual size
_WRAPS_AT = 24


def as_pdf(result: Result) -> bytes:
    blocks = describe(result)
    if not any(isinstance(block, Chart) for block in blocks):
        blocks = [*blocks, Chart(result)]
    if result.remarks():
        blocks = [*blocks, Heading(Message("present.notes_sheet")), *map(Paragraph, result.remarks())]
    title = next((str(block.text) for block in blocks if isinstance(block, Title | Heading)), "chilefire")
    content = {
        "language": current_language(),
        "title": printable(title),
        "footer": f"chilefire {__version__}",
        "blocks": [_data(block) for block in blocks],
    }
    return typst.compile(
        Path(__file__).with_name("document.typ"),
        font_paths=[Path(matplotlib.get_data_path()) / "fonts" / "ttf"],  # the plots' own font
        sys_inputs={"content": json.dumps(content)},
    )


def _data(block: Block) -> dict[str, Any]:
    match block:
        case Title(text, subtitle):
            return {"kind": "title", "text": printable(text), "subtitle": printable(subtitle)}
        case Heading(text):
            return {"kind": "heading", "text": printable(text)}
        case Paragraph(text, strong):
            return {"kind": "paragraph", "text": printable(text), "strong": strong}
        case Cards(cards):
            texts = [[printable(text) for text in (card.label, card.figure, *card.lines)] for card in cards]
            return {"kind": "cards", "cards": texts}
        case Chart(result, brief, elastic):
            return {"kind": "chart", "svg": image(result, "svg", brief=brief).decode(), "elastic": elastic}
        case PageBreak():
            return {"kind": "pagebreak"}
    return _table(block)


def _table(table: Table) -> dict[str, Any]:
    rows = [[printable(cell) for cell in row] for row in table.shown_rows()]
    headers = [printable(column.header) for column in table.columns]
    groups = [(name, len(list(same))) for name, same in groupby(printable(column.group) for column in table.columns)]
    narrowest = [
        max([*(len(word) for word in header.split()), *(min(len(row[at]), _WRAPS_AT) for row in rows)], default=0) + 2.5
        for at, header in enumerate(headers)
    ]
    widest = [max(map(len, cells)) + 2.5 for cells in zip(headers, *rows, strict=True)]
    return {
        "kind": "table",
        "title": printable(table.title),
        "groups": groups if any(name for name, _ in groups) else [],
        "headers": headers,
        "numeric": [bool(column.spec) for column in table.columns],
        "rows": rows,
        "padding": 0.65 + min(max(_CHARACTERS_ACROSS - sum(widest), 0) / len(headers) / 3.6, 1.1),
        "scale": min(1, _CHARACTERS_ACROSS / sum(narrowest)),
    }
