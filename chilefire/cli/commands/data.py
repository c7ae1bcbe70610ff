from dataclasses import replace

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import ALL, chosen_measures, chosen_region
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.cli.source import Source
from chilefire.core.errors import ChilefireError


@app.command()
@command
def data(*, measure: options.Measure = None, region: options.Region = ALL, source: Source, output: Output) -> None:
    """Show what was read, and how."""
    figures = source.load()
    table, code = figures.table, chosen_region(figures, region)
    kept = table[table.measure.isin(chosen_measures(figures, measure)) & ((table.region == code) | (code == ALL))]
    if kept.empty:
        raise ChilefireError("regions.missing", region=figures.regions[code])
    regions = {one: name for one, name in figures.regions.items() if code in (one, ALL)}
    output.send(replace(figures, table=kept, regions=regions))
