from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import chosen_measures, one_region, together
from chilefire.cli.command import command
from chilefire.cli.grid import Grid
from chilefire.cli.output import Output
from chilefire.cli.source import Source


@app.command()
@command
def search(
    *,
    measure: options.Measure = None,
    region: options.Region = "total",
    monthly: options.Monthly = False,
    transform: options.Transform = "log",
    outliers: options.Outliers = "keep",
    grid: Grid,
    output: Output,
    source: Source,
) -> None:
    """The ARIMA and SARIMA grid and the smoothers, ranked, with root checks."""
    from chilefire.forecasts.from_figures import history_of
    from chilefire.models.search import rank_models

    settings = grid.settings()
    figures = source.load()
    code = one_region(figures, region)
    histories = [history_of(figures, name, code, monthly) for name in chosen_measures(figures, measure)]
    results = [rank_models(history, transform=transform, outliers=outliers, **settings) for history in histories]
    output.send(together(results), *figures.notes)
