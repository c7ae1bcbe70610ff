"""The one exception for a user's mistake."""

from typing import Any

from chilefire.core.words import Message


class ChilefireError(ValueError):
    """Bad input or a senseless option. Takes a catalogue key and its values, and names the cause and the remedy."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return str(self.message)
