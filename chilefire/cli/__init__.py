"""The command line. Modules here import numerical libraries only inside commands, so that help is immediate."""

import atexit
import gc
import os
from importlib import import_module
from pkgutil import iter_modules

from chilefire.cli import commands
from chilefire.cli.app import app
from chilefire.cli.interrupt import interrupt_quietly
from chilefire.cli.streams import spell_plainly_where_needed

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on matrices this small, threads only wait for each other
    # The libraries make very many objects that live to the end. Searching them for garbage took a third of a run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    spell_plainly_where_needed()
    interrupt_quietly()
    app(prog_name="chilefire")
