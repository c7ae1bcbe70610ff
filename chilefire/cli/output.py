"""The options that say where a result goes, and sending it there."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from chilefire.core.errors import ChilefireError
from chilefire.core.files import check_destination, write_atomically
from chilefire.core.result import Result
from chilefire.core.words import Message, language, printable
from chilefire.present.save import kind_named_by, render

_OTHER_FORMATS = (".xls", ".ods", ".doc", ".docx", ".png", ".svg", ".jpg", ".jpeg", ".parquet", ".tsv")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class Language(StrEnum):
    en = "en"
    es = "es"


def _speak(context: Context, code: Language) -> Language:
    """Read before the other options, so that a mistake in one of them is told in this language."""
    context.find_root().with_resource(language(code))
    return code


@dataclass(frozen=True)
class Output:
    format: Annotated[
        Format | None, Option(case_sensitive=False, help="Default: a table, or what -o's name ends in.")
    ] = None
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write to this file: .csv, .json, .xlsx, .pdf, .html or text.")
    ] = None
    plot: Annotated[Path | None, Option(help="Also draw the result to this .png, .svg or .pdf file.")] = None
    lang: Annotated[
        Language, Option(case_sensitive=False, is_eager=True, callback=_speak, help="Language of results and messages.")
    ] = Language.en

    @property
    def kind(self) -> str:
        named = kind_named_by(self.output) if self.output else None
        if named and self.format not in (None, named):
            raise ChilefireError("cli.format_clash", format=self.format, path=self.output)
        return named or self.format or "table"

    @property
    def figures_only(self) -> bool:
        """Whether only the result's table is wanted, so that work on its commentary can be skipped."""
        return self.kind in ("csv", "json")

    def check(self, inputs: list[Path]) -> None:
        """Refuse a bad destination before any work is done."""
        for path in filter(None, (self.output, self.plot)):
            check_destination(path, inputs)
        if self.kind == "table" and self.output and self.output.suffix.lower() in _OTHER_FORMATS:
            raise ChilefireError("cli.output_format", path=self.output)
        if self.plot:
            from chilefire.present.plots import IMAGE_FORMATS

            if self.plot.suffix[1:].lower() not in IMAGE_FORMATS:
                raise ChilefireError("cli.plot_format", path=self.plot, choices=IMAGE_FORMATS)
            if self.output and self.output.resolve() == self.plot.resolve():
                raise ChilefireError("cli.same_destination", path=self.plot)

    def send(self, result: Result, *notes: Message) -> None:
        """Results to standard output or the file, and notes to standard error."""
        from rich.console import Console

        from chilefire.present.terminal import write_document
        from chilefire.present.views import describe

        for note in dict.fromkeys([*notes, *result.remarks()]):
            print(printable(Message("terms.note", text=note)), file=sys.stderr)
        if self.plot:
            from chilefire.present.plots import image

            write_atomically(self.plot, image(result, self.plot.suffix[1:].lower()))
        if self.output:
            write_atomically(self.output, render(result, self.kind))
        elif self.kind == "table":
            console = Console()
            with console.capture() as captured:  # rich would end the process itself on a closed pipe
                write_document(describe(result), console)
            sys.stdout.write(captured.get())
        else:
            sys.stdout.buffer.write(render(result, self.kind))
