"""The typer application that commands add themselves to."""

import typer

app = typer.Typer(
    help="Forecast a country's wildfires and burned area, with ranges that hold.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _root() -> None:
    pass
