from typing import Annotated

from typer import Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import ALL, chosen_measures, chosen_region, together
from chilefire.cli.command import command
from chilefire.cli.drivers import DriverOptions
from chilefire.cli.grid import Grid
from chilefire.cli.output import Output
from chilefire.cli.source import Source
from chilefire.core.result import Result


@app.command()
@command
def forecast(
    *,
    horizon: options.Horizon = None,
    measure: options.Measure = None,
    region: options.Region = "total",
    monthly: options.Monthly = False,
    level: options.Level = 90,
    risk: Annotated[
        bool, Option("--risk", help="Give the odds of a record and of a normal season, and totals.")
    ] = False,
    exceed: options.Exceed = None,
    model: options.Model = "auto",
    output: Output,
    source: Source,
    transform: options.Transform = "log",
    outliers: options.Outliers = "keep",
    grid: Grid,
    drivers: DriverOptions,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
) -> None:
    """The coming seasons' fires and burned area, with ranges."""
    from chilefire.evaluate.briefing import brief_on
    from chilefire.forecasts import from_figures
    from chilefire.forecasts.risk import risk as risk_of
    from chilefire.forecasts.single import Recipe
    from chilefire.models.registry import refuse_unused

    recipe = Recipe(model, transform, outliers, level, seed, settings=grid.settings(), drivers=drivers.load())
    refuse_unused(["pipeline" if recipe.model == "auto" else recipe.model], recipe.settings)  # shown beside `auto`
    figures = source.load()
    measures, code = chosen_measures(figures, measure), chosen_region(figures, region)
    steps = options.steps_ahead(horizon, monthly)
    with_odds = risk or bool(exceed)
    if not (code == ALL or monthly or with_odds or output.figures_only):
        output.send(brief_on(figures, measures, code, steps, recipe, jobs), *figures.notes)
        return

    results: list[Result] = []
    for name in measures:
        if code == ALL:
            regional = from_figures.regional_months if monthly else from_figures.regional
            made = regional(figures, name, steps, recipe, jobs)
            results.append(risk_of(made, exceed) if with_odds else made)
        else:
            one = (from_figures.monthly if monthly else from_figures.seasonal)(figures, name, code, steps, recipe, jobs)
            results.append(risk_of(one, exceed) if with_odds else one)
    output.send(together(results), *figures.notes)
