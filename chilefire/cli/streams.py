"""Standard output and error on a terminal that lacks some characters."""

import codecs
import io
import sys
import unicodedata

_PLAIN = str.maketrans({"–": "-", "—": "-", "−": "-", "“": '"', "”": '"', "«": '"', "»": '"', "’": "'", "±": "+-"})


def spell_plainly_where_needed() -> None:
    """Biobío becomes Biobio rather than an error. CSV and JSON are always UTF-8."""
    codecs.register_error("chilefire.plain", _without_accents)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="chilefire.plain")


def _without_accents(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN))
    return "".join(part for part in parts if not unicodedata.combining(part)).encode("ascii", "replace"), error.end
