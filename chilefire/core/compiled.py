"""Compiling with numba: once, cached, and announced."""

import multiprocessing
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

from chilefire.core.words import Message

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call and cache: beside the source, or in the user's cache folder if that is read-only."""
    try:
        return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # numba found no writable folder at all
        return cast(Function, njit(nogil=True, error_model="numpy")(function))


class _Announcer(event.Listener):
    """numba sends this event only when a function is not in its cache."""

    announced = False

    def on_start(self, compiling: event.Event) -> None:
        ours = compiling.data["dispatcher"].py_func.__module__.startswith("chilefire.")
        if ours and not self.announced and multiprocessing.parent_process() is None:
            self.announced = True
            print(Message("cli.compiling"), file=sys.stderr, flush=True)

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
