"""What every command shares: option groups, progress, and how a failure ends."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from chilefire.cli.output import Output
from chilefire.cli.progress import showing_progress
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message, printable

USER_MISTAKE, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
_Idle = Annotated[int, typer.Option(hidden=True)]


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Make a typer command of a function that takes an `Output`. A dataclass parameter is spread into its fields."""
    parameters = inspect.signature(function).parameters.values()
    groups: dict[str, Any] = {
        parameter.name: parameter.annotation for parameter in parameters if is_dataclass(parameter.annotation)
    }
    spread = [
        member.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for parameter in parameters
        for member in (
            inspect.signature(parameter.annotation).parameters.values() if parameter.name in groups else [parameter]
        )
    ]

    # Scripts pass these to every command alike. One that draws no random numbers, or needs no workers, just takes them.
    idle = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=0, annotation=_Idle)
        for name in ("seed", "jobs")
        if name not in {parameter.name for parameter in spread}
    ]
    spread += idle

    def run(**values: Any) -> None:
        for parameter in idle:
            del values[parameter.name]
        inputs = [path for name, value in values.items() if name not in ("output", "plot") for path in _paths(value)]
        built = {name: group(**{f.name: values.pop(f.name) for f in fields(group)}) for name, group in groups.items()}
        output = next(group for group in built.values() if isinstance(group, Output))
        try:
            output.check(inputs)
            with showing_progress():
                function(**values, **built)
            sys.stdout.flush()
        except ChilefireError as error:
            _stop(error.message, USER_MISTAKE)
        except KeyboardInterrupt:
            _stop(Message("cli.interrupted"), INTERRUPTED)
        except BrokenPipeError:
            _drop_unwritten_output()
            raise typer.Exit(CLOSED_PIPE) from None
        except OSError as error:
            _drop_unwritten_output()
            _stop(Message("cli.system", reason=str(error)), USER_MISTAKE)

    run.__name__, run.__doc__ = function.__name__, function.__doc__
    run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return run


def _paths(value: Any) -> list[Path]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Path)]


def _stop(reason: Message, code: int) -> None:
    print(printable(Message("terms.error", text=reason)), file=sys.stderr)
    raise typer.Exit(code)


def _drop_unwritten_output() -> None:
    """Or Python fails again, with a traceback, when it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
