"""A result as the content of a file."""

from importlib import import_module
from os import PathLike
from pathlib import Path

from chilefire.core.files import check_destination, write_atomically
from chilefire.core.result import Result

# kind: (module, function). Loaded on use, since a PDF needs matplotlib.
_WRITERS = {
    "csv": ("export", "as_csv"),
    "json": ("export", "as_json"),
    "xlsx": ("workbook", "as_workbook"),
    "pdf": ("pdf", "as_pdf"),
    "html": ("html", "as_page"),
    "table": ("terminal", "as_text_file"),
}


def kind_named_by(path: Path) -> str | None:
    ending = path.suffix[1:].lower()
    return ending if ending in _WRITERS else None


def render(result: Result, kind: str) -> bytes:
    module, function = _WRITERS[kind]
    content = getattr(import_module(f"chilefire.present.{module}"), function)(result)
    return content if isinstance(content, bytes) else content.encode()


def save(result: Result, path: str | PathLike[str]) -> None:
    """Write any result as the name's ending says: .pdf, .xlsx, .csv, .json or .html, and otherwise as text."""
    path = Path(path)
    check_destination(path)
    write_atomically(path, render(result, kind_named_by(path) or "table"))
