"""A result as the content of a file."""

from pathlib import Path

from chilefire.core.files import write_atomically
from chilefire.core.result import Result
from chilefire.present.export import as_csv, as_json
from chilefire.present.html import as_html
from chilefire.present.terminal import as_text


def render(result: Result, kind: str) -> bytes:
    text = {"csv": as_csv, "json": as_json, "html": as_html, "table": as_text}[kind](result)
    return text.encode()


def save(result: Result, path: Path, kind: str) -> None:
    write_atomically(path, render(result, kind))
