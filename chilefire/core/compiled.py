"""Compiling with numba: once, cached, and announced."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call and cache: beside the source, or in the user's cache folder if that is read-only."""
    try:
        return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # numba found no writable folder at all
        return cast(Function, njit(nogil=True, error_model="numpy")(function))
