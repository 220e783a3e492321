"""Sharing out what the party found."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.character_file.shape import MAX_COUNT, MAX_LABEL, MAX_NOTE
from rules.gear.shopping import SHELVES
from rules.tables.book import Rulebook
from rules.text import Refused, Text

MAX_FINDS = 50

_BULLET = re.compile(r"^[-–•*]\s+")
_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:× ?|(?:x|st\.?) )(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?),? \(?[x×] ?(?P<count>[0-9]{1,9})\)?", re.IGNORECASE),
)
_BARE_COUNT = re.compile(r"(?P<count>[0-9]{1,9}) (?P<name>.+)")


class Split(NamedTuple):
    each: int
    remainder: int


def split(copper: int, sharers: int) -> Split:
    """Equal shares, as large as whole coppers allow. With nobody to share, all of it remains."""
    return Split(*divmod(copper, sharers)) if sharers else Split(0, copper)


class Find(NamedTuple):
    """One of the book's goods has a `key`, anything else a `name`."""

    quantity: int
    table: str
    key: str
    name: str
    note: str


def read_finds(text: str, book: Rulebook) -> list[Find]:
    """One on each line, such as `3 x Torch` or `Rusty key: from the well`. Raises `Refused`."""
    lines = [line for line in (" ".join(line.split()) for line in text.splitlines()) if line]
    if len(lines) > MAX_FINDS:
        reason = Text("List at most {limit} things at a time.", "Skriv högst {limit} saker åt gången.")
        raise Refused(reason.format(limit=MAX_FINDS))
    wares = dict(_wares(book))
    return [_find(_BULLET.sub("", line), wares) for line in lines]


def _wares(book: Rulebook) -> Iterator[tuple[str, tuple[str, str]]]:
    for table in SHELVES:
        for goods in book.goods(table).values():
            if not goods.retired:
                yield from ((name.casefold(), (table, goods.key)) for name in (goods.name.en, goods.name.sv))


def _find(line: str, wares: dict[str, tuple[str, str]]) -> Find:
    name, _colon, note = (part.strip() for part in line.partition(": "))
    if len(name) > MAX_LABEL or len(note) > MAX_NOTE:
        reason = Text(
            "“{start}…” is too long. A name may have {name} characters, and a note after a colon {note}.",
            "”{start}…” är för långt. Ett namn får ha {name} tecken, och en anteckning efter kolon {note}.",
        )
        raise Refused(reason.format(start=line[:30], name=MAX_LABEL, note=MAX_NOTE))
    counted = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
    # In "10 metres of chain" the number is no count.
    if not counted and (bare := _BARE_COUNT.fullmatch(name)) and bare["name"].casefold() in wares:
        counted = bare
    quantity, name = (int(counted["count"]), counted["name"]) if counted else (1, name)
    if not 1 <= quantity <= MAX_COUNT:
        reason = Text(
            "{name}: there can be from 1 to {limit}.", "{name}: antalet ska vara från 1 till {limit}."
        )
        raise Refused(reason.format(name=name, limit=MAX_COUNT))
    table, key = wares.get(name.casefold(), ("items", ""))
    return Find(quantity, table, key, "" if key else name, note)
