from chilefire.cli.app import app
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source


@app.command()
@command
def data(source: Source, output: Output) -> None:
    """Show what was read, and how."""
    output.send(source.load())
