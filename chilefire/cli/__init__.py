"""The command line. Modules here import numerical libraries only inside commands, so that help is immediate."""

from importlib import import_module
from pkgutil import iter_modules

from chilefire.cli import commands
from chilefire.cli.app import app

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")


def main() -> None:
    app(prog_name="chilefire")
