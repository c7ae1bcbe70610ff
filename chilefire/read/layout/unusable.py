"""Giving up on one table without giving up on its file."""

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message


class Unusable(ChilefireError):
    """A table that gives no totals. It is skipped if its file has another that does, and else it is the error."""

    def __init__(self, reason: Message, *, ambiguous: bool = False, weight: int = 1) -> None:
        super().__init__(reason.key, **reason.values)
        self.ambiguous = ambiguous
        self.weight = 9 if ambiguous else weight
