from typing import Annotated

from typer import Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import ALL, chosen_measures, chosen_region
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source
from chilefire.core.errors import ChilefireError


@app.command()
@command
def report(
    *,
    output: Output,
    horizon: Annotated[int, Option(help="How many seasons ahead.")] = 6,
    measure: options.Measure = None,
    region: options.Region = "total",
    level: options.Level = 90,
    exceed: options.Exceed = None,
    through: options.Through = None,
    fires: options.Fires = None,
    hectares: options.Hectares = None,
    model: options.Model = "auto",
    source: Source,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
) -> None:
    """The outlook as a PDF for a director: give -o outlook.pdf."""
    from chilefire.evaluate.report import report
    from chilefire.read.figures import TOTAL

    if not output.output and not output.format:
        raise ChilefireError("cli.report_needs_output")
    figures = source.load()
    code = chosen_region(figures, region)
    made = report(
        figures,
        horizon=horizon,
        measures=chosen_measures(figures, measure),
        region=TOTAL if code == ALL else code,  # the total's report has every region
        model=model,
        level=level,
        exceed=exceed,
        through=through,
        fires=fires,
        hectares=hectares,
        seed=seed,
        jobs=jobs,
    )
    output.send(made)
