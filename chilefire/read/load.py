"""The reader's front door."""

from typing import Any

from chilefire.read.bundled import bundled
from chilefire.read.figures import Figures


def load(*files: Any, until: int | str | None = None, **options: Any) -> Figures:
    """With no file, the bundled CONAF figures."""
    if files or until:
        raise NotImplementedError
    return bundled()
