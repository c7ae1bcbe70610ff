from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import chosen_measures, chosen_region
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source


@app.command()
@command
def season(
    *,
    through: options.Through = None,
    fires: options.Fires = None,
    hectares: options.Hectares = None,
    measure: options.Measure = None,
    region: options.Region = "total",
    level: options.Level = 90,
    exceed: options.Exceed = None,
    output: Output,
    source: Source,
    seed: options.Seed = 0,
) -> None:
    """Where the season under way stands, and where it will end."""
    from chilefire.forecasts.season import season_status

    figures = source.load()
    measures = chosen_measures(figures, measure)
    status = season_status(
        figures,
        through,
        fires=fires,
        hectares=hectares,
        measure=measures[0] if measure and len(measures) == 1 else None,
        region=chosen_region(figures, region),
        level=level,
        exceed=exceed,
        seed=seed,
    )
    output.send(status)
