import math
from typing import Annotated

from typer import Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import chosen_measures, chosen_region
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source
from chilefire.core.errors import ChilefireError


@app.command()
@command
def season(
    *,
    through: Annotated[
        str | None,
        Option(metavar="DATE", help="The month (2026-12) or day (2027-01-15) of the figures. A past one is replayed."),
    ] = None,
    fires: Annotated[str | None, Option(metavar="NUMBER", help="The season's fires so far. Needs --through.")] = None,
    hectares: Annotated[
        str | None, Option(metavar="NUMBER", help="The season's burned area so far. Needs --through.")
    ] = None,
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
    status = season_status(
        figures,
        through,
        fires=_amount("--fires", fires, whole=True),
        hectares=_amount("--hectares", hectares),
        measure=chosen_measures(figures, measure)[0] if measure else None,
        region=chosen_region(figures, region),
        level=level,
        exceed=exceed,
        seed=seed,
    )
    output.send(status)


def _amount(option: str, text: str | None, *, whole: bool = False) -> float | None:
    """These are copied from bulletins, and in Chile's 18.000 is eighteen thousand."""
    from chilefire.read.numbers import readings

    if text is None:
        return None
    values = sorted({value for value in readings(text) if not math.isnan(value)})
    if not values:
        raise ChilefireError("season.bad_so_far", given=text)
    if len(values) > 1 and not whole:
        raise ChilefireError("season.unclear_amount", option=option, given=text, small=values[0], large=int(values[1]))
    return values[-1]
