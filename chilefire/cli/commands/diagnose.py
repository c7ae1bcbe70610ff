from typing import Annotated

from typer import Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import chosen_measures, one_region, together
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source


@app.command()
@command
def diagnose(
    *,
    measure: options.Measure = None,
    region: options.Region = "total",
    monthly: options.Monthly = False,
    transform: options.Transform = "log",
    outliers: options.Outliers = "keep",
    d: Annotated[
        int | None, Option("--d", help="Differences. Default: 0 if the KPSS level test passes, else 1.")
    ] = None,
    output: Output,
    source: Source,
) -> None:
    """Outliers, the transform, KPSS and ADF, the ACF and PACF."""
    from chilefire.forecasts.from_figures import history_of
    from chilefire.prepare.diagnosis import diagnose

    figures = source.load()
    code = one_region(figures, region)
    histories = [history_of(figures, name, code, monthly) for name in chosen_measures(figures, measure)]
    results = [diagnose(history, transform=transform, outliers=outliers, d=d) for history in histories]
    output.send(together(results), *figures.notes)
