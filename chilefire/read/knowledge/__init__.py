"""What the reader consults: words, places and publishers. They are data, so a language or an agency takes no code."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def consult(topic: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{topic}.toml").read_text(encoding="utf-8"))
