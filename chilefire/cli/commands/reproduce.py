from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from chilefire.cli import options
from chilefire.cli.app import app
from chilefire.cli.choice import together
from chilefire.cli.command import command
from chilefire.cli.output import Output
from chilefire.core.errors import ChilefireError
from chilefire.core.result import Result


class Paper(StrEnum):
    chile = "chile"
    gsgp = "gsgp"
    svm = "svm"
    all = "all"


@app.command()
@command
def reproduce(
    *,
    file: Annotated[
        Path | None, Argument(help="For gsgp and svm, the Montesinho fires. Default: download them once.")
    ] = None,
    paper: Annotated[Paper, Option(case_sensitive=False, help="Which paper.")] = Paper.chile,
    runs: Annotated[
        int | None, Option(min=1, help="For gsgp and svm, fewer splits than the papers', for a quick look.")
    ] = None,
    output: Output,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
) -> None:
    """The papers' tables: printed beside computed."""
    if file and paper == Paper.chile:
        raise ChilefireError("cli.no_file_for_chile")
    results: list[Result] = []
    if paper in (Paper.chile, Paper.all):
        from chilefire.papers import chile

        results.append(chile.reproduce())
    for name in (Paper.gsgp, Paper.svm):
        if paper in (name, Paper.all):
            from chilefire.area.reproduce import reproduce as montesinho

            results.append(montesinho(name.value, file, seed=seed, jobs=jobs, runs=runs))
    output.send(together(results))
