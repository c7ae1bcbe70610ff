"""The command line. Modules here import numerical libraries only inside commands, so that help is immediate."""

import typer

from chilefire.cli.command import command

app = typer.Typer(
    help="Forecast a country's wildfires and burned area, with ranges that hold.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    app(prog_name="chilefire")
