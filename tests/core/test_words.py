"""The catalogue is whole, in both languages."""

import re
from datetime import date
from pathlib import Path
from string import Formatter

import pytest

import chilefire
from chilefire.core.words import LOCALES, entries, language, show

PACKAGE = Path(chilefire.__file__).parent
TOPICS = [path.stem for path in (PACKAGE / "words").glob("*.toml")]
CATALOGUE = {f"{topic}.{name}": entry for topic in TOPICS for name, entry in entries(topic).items()}
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))


def placeholders(template):
    forms = template.values() if isinstance(template, dict) else [template]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name} - {"count"}


def test_every_entry_has_every_language_with_the_same_values():
    assert [key for key, entry in CATALOGUE.items() if set(entry) != set(LOCALES)] == []
    assert [key for key, entry in CATALOGUE.items() if placeholders(entry["en"]) != placeholders(entry["es"])] == []


def test_every_key_in_the_code_is_in_the_catalogue():
    used = set(re.findall(r'(?:Message|ChilefireError)\(\s*"(\w+\.\w+)"|"(\w+\.\w+)" if |else "(\w+\.\w+)"', SOURCE))
    keys = {key for found in used for key in found if key.split(".")[0] in TOPICS}
    assert len(keys) > 200
    assert sorted(keys - set(CATALOGUE)) == []


def test_every_entry_is_used():
    patterns = [re.sub(r"\{.*?\}", r"\\w*", key) for key in re.findall(r'f"(\w+\.\w*\{[^"]*)"', SOURCE)]
    unused = [key for key in CATALOGUE if not re.search(f"[\"']{key}[\"']", SOURCE)]
    assert [key for key in unused if not any(re.fullmatch(pattern, key) for pattern in patterns)] == []


@pytest.mark.parametrize(
    ("value", "spec", "english", "spanish"),
    [
        (1234567.8, "amount", "1,234,568", "1.234.568"),
        (12.34, "amount", "12.3", "12,3"),
        (0.125, ".1%", "12.5%", "12,5%"),
        (2027, "", "2027", "2027"),
        (1, "month", "January", "enero"),
        (date(2027, 1, 15), "", "January 15, 2027", "15 de enero de 2027"),
    ],
)
def test_numbers_and_dates_follow_the_language(value, spec, english, spanish):
    assert show(value, spec) == english
    with language("es"):
        assert show(value, spec) == spanish
