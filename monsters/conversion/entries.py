"""What a pasted spell and a pasted feat share: a name, labelled parts and running text."""

import re
from dataclasses import dataclass

from rules.text import Refused, Text

from .cleaning import as_text, title_case
from .formats import EMPTY
from .limits import MAX_ENTRY_LENGTH, MAX_NAME_LENGTH
from .markup import Line, read_lines
from .scanning import is_furniture
from .warnings import Warnings

_TOO_LONG = Text(
    "This is longer than {limit} characters. Paste one spell or feat at a time.",
    "Det här är längre än {limit} tecken. Klistra in en trollformel eller ett knep i taget.",
).format(limit=MAX_ENTRY_LENGTH)
SEVERAL = Text(
    "There is more than one entry here. Paste one spell or feat at a time.",
    "Här finns mer än en post. Klistra in en trollformel eller ett knep i taget.",
)


@dataclass(frozen=True)
class Entry:
    original: str
    lines: list[Line]


def read_entry(text: str) -> Entry:
    if len(text) > MAX_ENTRY_LENGTH:
        raise Refused(_TOO_LONG)
    original = as_text(text).strip()
    lines = [line for line in read_lines(original) if not is_furniture(line)]
    if not lines:
        raise Refused(EMPTY)
    return Entry(original, lines)


def name_from(title: str, warnings: Warnings) -> str:
    """Without the "[General]" or "(Combat)" after it."""
    name = title_case(re.split(r" ?\[| \((?i:general|combat|fighter|metamagic|item creation)", title)[0])
    if not name:
        warnings.missing("name")
    return warnings.shortened("name", name, MAX_NAME_LENGTH)
