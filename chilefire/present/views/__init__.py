"""For each kind of result, the blocks that describe it. A module here is named by its results' `topic`."""

from functools import singledispatch
from importlib import import_module

from chilefire.core.result import Result
from chilefire.present.document import Document


@singledispatch
def view(result: Result) -> Document:
    raise TypeError(f"no view is registered for {type(result).__name__}")


def describe(result: Result) -> Document:
    import_module(f"{__name__}.{result.topic}")
    return view(result)
