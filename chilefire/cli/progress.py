"""Progress bars, and the notice of a first run's compiling, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from chilefire.core.words import Message
from chilefire.core.workers import tracked_by


@contextmanager
def showing_progress() -> Iterator[None]:
    busy = False

    def bar(outputs: Iterable[Any], count: int, label: Message) -> Iterator[Any]:
        nonlocal busy
        if busy or not sys.stderr.isatty():  # a loop inside a tracked loop gets no bar of its own
            yield from outputs
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        busy = True
        try:
            yield from track(outputs, escape(str(label)), count, console=Console(stderr=True), transient=True)
        finally:
            busy = False

    with tracked_by(bar):
        yield
