from typing import Annotated, Any

from typer import Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import ALL, chosen_measures, chosen_region, one_region, together
from chilefire.cli.command import command
from chilefire.cli.drivers import DriverOptions
from chilefire.cli.grid import Grid
from chilefire.cli.output import Output
from chilefire.cli.source import Source


@app.command()
@command
def backtest(
    *,
    model: Annotated[
        list[str] | None,
        Option(help="A model to score. May be repeated. Default: auto, naive and, for the total, pipeline."),
    ] = None,
    horizon: options.Horizon = None,
    origins: Annotated[int, Option(help="Forecast from the end of each of this many past seasons.")] = 20,
    measure: options.Measure = None,
    region: options.Region = "total",
    monthly: options.Monthly = False,
    level: options.Level = 90,
    exceed: options.Exceed = None,
    output: Output,
    source: Source,
    transform: options.Transform = "log",
    outliers: options.Outliers = "keep",
    grid: Grid,
    drivers: DriverOptions,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
) -> None:
    """Score models on seasons that they had not seen."""
    from chilefire.evaluate.backtest import DEFAULT_MODELS, backtest
    from chilefire.forecasts.from_figures import history_of
    from chilefire.read.figures import TOTAL

    figures = source.load()
    code = (one_region if monthly else chosen_region)(figures, region)
    # The pipeline's grid, for every region or on hundreds of months, is run only on request.
    models = model or [name for name in DEFAULT_MODELS if name != "pipeline" or (code == TOTAL and not monthly)]
    settings: dict[str, Any] = {"origins": origins, "level": level, "exceed": exceed, "seed": seed, "jobs": jobs}
    settings |= {"transform": transform, "outliers": outliers, "drivers": drivers.load(), **grid.settings()}
    steps = options.steps_ahead(horizon, monthly)
    results = []
    for name in chosen_measures(figures, measure):
        if monthly or code == TOTAL:
            totals = history_of(figures, name, code).to_series() if monthly else None
            results.append(backtest(history_of(figures, name, code, monthly), models, steps, totals=totals, **settings))
        else:
            only = None if code == ALL else code
            results.append(backtest(figures.by_region(name), models, steps, region=only, **settings))
    output.send(together(results), *figures.notes)
