"""Documents as HTML, for Jupyter."""

from html import escape
from itertools import groupby

from chilefire.core.result import Result
from chilefire.core.words import Message
from chilefire.present.document import Column, Heading, Paragraph, Table, linear
from chilefire.present.views import describe


def as_html(result: Result) -> str:
    notes = [f"<p><small>{_text(Message('terms.note', text=note))}</small></p>" for note in result.remarks()]
    # These classes stop MathJax from reading a user's `$x^$` as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{"".join([*map(_block, linear(describe(result))), *notes])}</div>'
    )


def as_page(result: Result) -> str:
    style = "body{font-family:sans-serif;max-width:60em;margin:2em auto} td,th{padding:.2em .7em;text-align:right}"
    return f"<!doctype html><meta charset=utf-8><title>chilefire</title><style>{style}</style>{as_html(result)}\n"


def _text(text: object) -> str:
    return escape(str(text))


def _block(block: Heading | Paragraph | Table) -> str:
    match block:
        case Heading(text):
            return f"<h4>{_text(text)}</h4>"
        case Paragraph(text, strong):
            return f"<p><strong>{_text(text)}</strong></p>" if strong else f"<p>{_text(text)}</p>"
    return _table(block)


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        def cell(text: str, column: Column) -> str:
            return f"<{tag}{'' if column.spec else ' style=text-align:left'}>{_text(text)}</{tag}>"

        return f"<tr>{''.join(map(cell, cells, table.columns))}</tr>"

    groups = [(name, len(list(members))) for name, members in groupby(str(column.group) for column in table.columns)]
    spans = "".join(f"<th colspan={count} style=text-align:center>{_text(name)}</th>" for name, count in groups)
    head = f"<tr>{spans}</tr>" if any(name for name, _ in groups) else ""
    head += row("th", [str(column.header) for column in table.columns])
    body = "".join(row("td", cells) for cells in table.shown_rows())
    title = f"<p><strong>{_text(table.title)}</strong></p>" if table.title else ""
    return f"{title}<table class=dataframe><thead>{head}</thead><tbody>{body}</tbody></table>"
