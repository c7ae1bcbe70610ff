"""`chilefire area`: the size of single fires."""

import json
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from chilefire.cli.app import app
from chilefire.cli.command import command
from chilefire.cli.options import Exceed, Jobs, Level, Seed
from chilefire.cli.output import Output
from chilefire.core.errors import ChilefireError
from chilefire.core.files import check_destination

area = Typer(help="Predict the size of single fires.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(area, name="area")

_MODELS = (
    "analogues, constant, gsgp, gp, svm-cortez, svm-rbf, svm-poly, "
    "linear, rbf-network, isotonic, svm-2, network, forest"
)
Sheet = Annotated[str | None, Option(help="The workbook's sheet, if it has several tables.")]
Decimal = Annotated[str | None, Option(help="point or comma, if the file does not show which.")]
Settings = Annotated[
    list[str] | None,
    Option(metavar="NAME=VALUE", help="A setting of the model, such as generations=200. May be repeated."),
]


@dataclass(frozen=True)
class Training:
    file: Annotated[
        Path | None, Argument(help="A table with a row for each fire. Default: the Montesinho fires, downloaded once.")
    ] = None
    target: Annotated[str | None, Option(help="The column of sizes. Default: the one named as a burned area.")] = None
    features: Annotated[
        list[str] | None,
        Option(help="Input columns, with commas between. Default: those named as weather, fire danger, place or date."),
    ] = None
    sheet: Sheet = None
    decimal: Decimal = None
    setting: Settings = None
    seed: Seed = 0

    @property
    def arguments(self) -> dict[str, Any]:
        settings = {name.replace("-", "_"): _setting(text) for name, text in _pairs(self.setting, "--setting").items()}
        shared = {name: getattr(self, name) for name in ("target", "features", "sheet", "decimal", "seed")}
        return {"data": self.file, "settings": settings, **shared}


@dataclass(frozen=True)
class ModelOutput(Output):
    """`-o` names the model's file, and the summary goes to standard output."""

    output: Annotated[Path | None, Option("--output", "-o", help="Save the model to this file. Required.")] = None

    def check(self, inputs: list[Path]) -> None:
        if self.output is None:
            raise ChilefireError("area.no_model_path")
        check_destination(self.output, inputs)
        if self.plot and self.plot.resolve() == self.output.resolve():
            raise ChilefireError("cli.same_destination", path=self.plot)
        self.summary.check(inputs)

    @property
    def summary(self) -> Output:
        return replace(Output(**{field.name: getattr(self, field.name) for field in fields(Output)}), output=None)


@dataclass(frozen=True)
class OneFire:
    temp: Annotated[float | None, Option(help="Temperature. Every value is in the training table's unit.")] = None
    rh: Annotated[float | None, Option(help="Relative humidity.")] = None
    wind: Annotated[float | None, Option(help="Wind speed.")] = None
    rain: Annotated[float | None, Option(help="Rain.")] = None
    ffmc: Annotated[float | None, Option(help="Fine Fuel Moisture Code.")] = None
    dmc: Annotated[float | None, Option(help="Duff Moisture Code.")] = None
    dc: Annotated[float | None, Option(help="Drought Code.")] = None
    isi: Annotated[float | None, Option(help="Initial Spread Index.")] = None
    month: Annotated[str | None, Option(help="The month's name or number, or a date.")] = None
    day: Annotated[str | None, Option(help="The weekday's name, or 1 for Monday to 7.")] = None
    set: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Any other input, by its column's name. May be repeated.")
    ] = None

    @property
    def values(self) -> dict[str, Any]:
        named = {name: value for name, value in vars(self).items() if name != "set" and value is not None}
        return _pairs(self.set, "--set", named)


@area.command()
@command
def compare(
    training: Training,
    output: Output,
    model: Annotated[
        list[str] | None,
        Option(help=f"Models, with commas between, or all: {_MODELS}. Default: the protocol's paper's."),
    ] = None,
    protocol: Annotated[str, Option(help="splits (50 of 70/30) or folds (30 rounds of 10).")] = "splits",
    runs: Annotated[int | None, Option(help="Another number of splits or rounds. A large table gets fewer.")] = None,
    exceed: Exceed = None,
    jobs: Jobs = -1,
) -> None:
    """Score models on fires that they have not seen, beside a constant."""
    from chilefire.area.comparison import compare

    options: dict[str, Any] = {"protocol": protocol.lower(), "runs": runs, "exceed": exceed or (), "jobs": jobs}
    output.send(compare(models=model, **options, **training.arguments))


@area.command()
@command
def fit(
    training: Training,
    output: ModelOutput,
    model: Annotated[str, Option(help=f"auto, which is analogues, or one of: {_MODELS}.")] = "auto",
) -> None:
    """Fit a model to past fires, and save it."""
    from chilefire.area.fitting import fit
    from chilefire.area.saved import save
    from chilefire.core.words import Message

    fitted = fit(model=model, **training.arguments)
    save(fitted, str(output.output))
    output.summary.send(fitted, Message("area.saved", path=output.output))


@area.command()
@command
def predict(
    model: Annotated[Path, Argument(help="A model saved by area fit.")],
    fire: OneFire,
    output: Output,
    file: Annotated[Path | None, Argument(help="A table with a row for each fire, or - for standard input.")] = None,
    level: Level = 90,
    exceed: Exceed = None,
    keep: Annotated[list[str] | None, Option(help="Copy this column to the result. May be repeated.")] = None,
    sheet: Sheet = None,
    decimal: Decimal = None,
) -> None:
    """Predict the size of each fire in a file, or of one fire given by options."""
    from chilefire.area.saved import load

    if file and fire.values:
        raise ChilefireError("area.file_and_options")
    options: dict[str, Any] = {"exceed": exceed or (), "keep": keep or (), "sheet": sheet, "decimal": decimal}
    output.send(load(model).predict(file or fire.values, level=level, **options))


def _pairs(items: list[str] | None, option: str, given: dict[str, Any] | None = None) -> dict[str, Any]:
    pairs = dict(given or {})
    for item in items or ():
        name, equals, value = (part.strip() for part in item.partition("="))
        if not (name and equals):
            raise ChilefireError("area.not_a_pair", option=option, given=item)
        if name in pairs:
            raise ChilefireError("area.given_twice", name=name)
        pairs[name] = value
    return pairs


def _setting(text: str) -> Any:
    """A number, true or false, or else the text itself."""
    try:
        return json.loads(text.lower())
    except ValueError:
        return text
