"""Running one function over many inputs, on any joblib back end, with progress."""

import signal
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message

Input = TypeVar("Input")
Output = TypeVar("Output")
Tracker = Callable[[Iterable[Any], int, Message], Iterable[Any]]

_tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


@contextmanager
def tracked_by(tracker: Tracker) -> Iterator[None]:
    """Pass each long loop's outputs, their count and a label through `tracker`: how a progress bar is attached."""
    token = _tracker.set(tracker)
    try:
        yield
    finally:
        _tracker.reset(token)


def each(
    work: Callable[[Input], Output], inputs: Sequence[Input], *, jobs: int | None, label: Message
) -> Iterable[Output]:
    """`work` applied to each input, in order. `jobs=None` follows `joblib.parallel_config`, and -1 uses every core."""
    if jobs is not None and jobs < 1 and jobs != -1:
        raise ChilefireError("core.bad_jobs", given=jobs)
    outputs: Iterable[Output]
    if jobs == 1 or len(inputs) < 2:
        outputs = map(work, inputs)
    else:
        from joblib import Parallel, delayed

        with _deaf_to_ctrl_c():
            outputs = Parallel(n_jobs=jobs, return_as="generator")(delayed(work)(item) for item in inputs)
    return _shown(outputs, len(inputs), label)


def tracked(items: Collection[Input], label: Message) -> Iterable[Input]:
    """For a plain loop that may be long."""
    return _shown(items, len(items), label)


def _shown(items: Iterable[Output], count: int, label: Message) -> Iterable[Output]:
    tracker = _tracker.get()
    return tracker(items, count, label) if tracker else items


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile inherit this. The parent then stops them, and they print no tracebacks."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
