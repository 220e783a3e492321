"""What makes a house rule fit into a rulebook."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from itertools import count
from typing import Any

from pydantic import ValidationError

from rules.character.choices import SECTIONS
from rules.magic.effects import Effect
from rules.reading.decoding import is_storable
from rules.reading.problems import at, cause_of, check_among
from rules.tables.book import BOOK, Rulebook
from rules.tables.entries import Entry, Feat, ImprovementKind
from rules.text import Refused, Text

MAX_NAME = 100
MAX_TEXT = 20_000

KINDS = {
    "weapons": Text("weapon", "vapen"),
    "armour": Text("armour", "pansar"),
    "shields": Text("shield", "sköld"),
    "items": Text("item", "föremål"),
    "effects": Text("effect", "effekt"),
    "actions": Text("action", "handling"),
    "feats": Text("feat", "knep"),
    "abilities": Text("ability", "förmåga"),
    "improvements": Text("improvement", "förbättring"),
}


def free_key(book: Rulebook, table: str, name: str) -> str:
    return key_not_among(book.table(table), name)


def key_not_among(taken: Container[str], name: str) -> str:
    """Its prefix keeps it clear of whatever the game's own tables gain later."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "_".join(["house", *re.findall(r"[a-z0-9]+", plain)])[:40]
    keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def is_own(table: str, key: str) -> bool:
    """Whether the entry is a campaign's own, and not one of the game's."""
    return key not in BOOK.table(table)


def checked(book: Rulebook, table: str, key: str, fields: Mapping[str, Any]) -> Entry:
    """The entry that `fields` add to `book`, or make of the one that is there. Raises `Refused`."""
    try:
        entry = book.amended([(table, key, fields)]).table(table)[key]
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Refused(at(error["loc"], cause_of(error))) from invalid
    if not all(0 < len(name.strip()) <= MAX_NAME for name in (entry.name.en, entry.name.sv)):
        reason = Text("A name must have 1 to {limit} characters.", "Ett namn ska ha 1 till {limit} tecken.")
        raise Refused(reason.format(limit=MAX_NAME))
    if any(len(text) > MAX_TEXT or not is_storable(text) for text in _strings(entry.model_dump())):
        reason = Text(
            "A text may have at most {limit} characters, and no null character.",
            "En text får ha högst {limit} tecken, och inga nolltecken.",
        )
        raise Refused(reason.format(limit=MAX_TEXT))
    if isinstance(entry, ImprovementKind):
        check_among(key, BOOK.improvements)
        check_among(entry.section, SECTIONS)
    for number in numbers_named(entry):
        check_among(number, book.numbers)
    return entry


def numbers_named(entry: Entry) -> list[str]:
    """The keys of `Rulebook.numbers` that the entry puts a bonus on, or has tested."""
    if isinstance(entry, Effect):
        ways = entry.ways.values()
        return [
            *(each.number for way in ways for each in way.bonuses),
            *(each.test for way in ways for each in way.does.stuck),
        ]
    return list(entry.bonuses) if isinstance(entry, Feat) else []


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
