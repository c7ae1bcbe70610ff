"""Comparing users' text whatever its letter case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-zà-ÿ]{2})(?=[A-Z])|(?:(?<=[a-z])|(?<=[A-Z]{3}))(?=[A-Z][a-z]{2})")
_STUCK_YEAR = re.compile(r"(?<=[a-z])(?=\d{4}\b)")
_MARKS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=65_536)
def plain(text: str) -> str:
    """Lower case with no accents, and single spaces. Punctuation stays.

    >>> plain("  Región del BÍO-BÍO ")
    'region del bio-bio'
    """
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text))
    return " ".join(text.casefold().split())


def fold(text: object) -> str:
    """Only the words, so that two spellings of a name compare equal.

    >>> fold("O'Higgins"), fold("ÑUBLE_total")
    ('o higgins', 'nuble total')
    """
    return " ".join(_WORD.findall(plain(str(text))))


def name_key(text: object) -> str:
    """
    >>> name_key("Bío Bío") == name_key("BIOBIO")
    True
    """
    return fold(text).replace(" ", "") or str(text)


def spaced(text: str) -> str:
    """
    >>> spaced("SuperficieQuemadaTotal")
    'Superficie Quemada Total'
    """
    return _CAMEL_HUMP.sub(" ", text)


def words(text: str) -> list[str]:
    """The words of plain text, with a year that is stuck to one set apart."""
    return _WORD.findall(_STUCK_YEAR.sub(" ", text))


def cell_text(cell: object) -> str:
    """A cell as a label: a workbook's 2017.0 is 2017."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())
