"""Sharing out what the party found."""

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from difflib import get_close_matches
from types import MappingProxyType
from typing import NamedTuple

from rules.character_file.shape import MAX_COUNT, MAX_LABEL, MAX_NOTE
from rules.gear import money
from rules.gear.shopping import SHELVES
from rules.monsters.block import MAX_NAME
from rules.reading.plurals import singulars
from rules.tables.book import Rulebook
from rules.text import Refused, Text

MAX_FINDS = 50

_BULLET = re.compile(r"^[-–•*]\s+")
_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:× ?|(?:x|st\.?) )(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?),? \(?[x×] ?(?P<count>[0-9]{1,9})\)?", re.IGNORECASE),
)
_BARE_COUNT = re.compile(r"(?P<count>[0-9]{1,9}) (?P<name>.+)")
_PLUS = r"[+−–-] ?[0-9]{1,2}"
_ENCHANTED = (
    re.compile(rf"(?P<name>.+?),? ?\(?(?P<plus>{_PLUS})\)?"),
    re.compile(rf"(?P<plus>{_PLUS})[ -](?P<name>.+)"),
)
WORTH = r"(?i:värd[at]?|värt|värde|worth|à)"
_ABOUT = r"(?:(?:about|ca\.?|cirka|omkring|ungefär) )?"
_EACH = r"(?i:[ /](?:each|apiece|(?:per )?styck(?:et)?|st\.?|var(?:dera)?))?"
_VALUABLE = (
    re.compile(rf"(?P<name>.+?),? \(?{WORTH} {_ABOUT}(?P<worth>[td]?[0-9][^()]*?){_EACH}\)?{_EACH}"),
    re.compile(rf"(?P<name>.+?) \((?P<worth>[0-9][0-9 .,]* ?[pgsck]p){_EACH}\)"),
)
_COLON_BY_A_WORTH = re.compile(rf"^([^:]*): (?={WORTH} [0-9])|^([^:]* {WORTH}): (?=[0-9])")
"""What follows a colon is a note, which the players read."""
_A_COIN = re.compile(r"[pgsck]p\b|guld|gold|silver|koppar|copper|platin", re.IGNORECASE)
_NO_THINGS: Mapping[str, str] = MappingProxyType({})


class Split(NamedTuple):
    each: int
    remainder: int


def split(copper: int, sharers: int) -> Split:
    """Equal shares, as large as whole coppers allow. With nobody to share, all of it remains."""
    return Split(*divmod(copper, sharers)) if sharers else Split(0, copper)


_A_SLIP_OF_THE_PEN = 0.9


class Find(NamedTuple):
    """One of the book's goods has a `key`, one of the library a `thing`, and anything else a `name`."""

    quantity: int
    table: str
    key: str
    name: str
    note: str
    enchantment: int = 0
    worth: int = 0
    """In copper, of a valuable."""
    thing: str = ""


def read_finds(text: str, book: Rulebook, things: Mapping[str, str] = _NO_THINGS) -> list[Find]:
    """One on each line, such as `3 x Torch`, `Dagger +1` or `Rusty key: from the well`. Raises `Refused`.

    `things` are the library's, by their true names in lower case.
    """
    wares = dict(wares_of(book))
    return [find_in(line, wares, things) for line in lines_of(text)]


def lines_of(text: str) -> list[str]:
    lines = [_BULLET.sub("", line) for line in (" ".join(line.split()) for line in text.splitlines()) if line]
    check_count(len(lines))
    return lines


def check_count(count: int) -> None:
    if count > MAX_FINDS:
        reason = Text("List at most {limit} things at a time.", "Skriv högst {limit} saker åt gången.")
        raise Refused(reason.format(limit=MAX_FINDS))


def wares_of(book: Rulebook) -> Iterator[tuple[str, tuple[str, str]]]:
    for table in SHELVES:
        for goods in book.goods(table).values():
            if not goods.retired:
                yield from ((name.casefold(), (table, goods.key)) for name in (goods.name.en, goods.name.sv))


def find_in(line: str, wares: Mapping[str, tuple[str, str]], things: Mapping[str, str]) -> Find:
    line = _COLON_BY_A_WORTH.sub(r"\1\2 ", line)
    name, _colon, note = (part.strip() for part in line.partition(": "))
    if len(name) > MAX_LABEL or len(note) > MAX_NOTE:
        reason = Text(
            "“{start}…” is too long. A name may have {name} characters, and a note after a colon {note}.",
            "”{start}…” är för långt. Ett namn får ha {name} tecken, och en anteckning efter kolon {note}.",
        )
        raise Refused(reason.format(start=line[:30], name=MAX_LABEL, note=MAX_NOTE))
    counted = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
    # In "10 metres of chain" the number is no count.
    if not counted and (bare := _BARE_COUNT.fullmatch(name)) and _known(bare["name"], wares, things):
        counted = bare
    quantity, name = (int(counted["count"]), counted["name"]) if counted else (1, name)
    if not 1 <= quantity <= MAX_COUNT:
        reason = Text(
            "{name}: there can be from 1 to {limit}.", "{name}: antalet ska vara från 1 till {limit}."
        )
        raise Refused(reason.format(name=name, limit=MAX_COUNT))
    return (_known(name, wares, things) or Find(1, "items", "", name, ""))._replace(
        quantity=quantity, note=note
    )


def _known(name: str, wares: Mapping[str, tuple[str, str]], things: Mapping[str, str]) -> Find | None:
    for word in singulars(name.casefold()):
        if ware := wares.get(word):
            return Find(1, *ware, "", "")
        if thing := things.get(word):
            return Find(1, "items", "", "", "", thing=thing)
    # As a plain thing, a misspelt true name would give the secret away.
    for close in get_close_matches(name.casefold(), things, 1, _A_SLIP_OF_THE_PEN):
        reason = Text(
            "“{name}” is nearly a magic thing. Did you mean {close}?",
            "”{name}” är nästan ett magiskt föremål. Menade du {close}?",
        )
        raise Refused(reason.format(name=name, close=close))
    for found in filter(None, (pattern.fullmatch(name) for pattern in _ENCHANTED)):
        table, key = wares.get(found["name"].casefold(), ("items", ""))
        if table != "items":
            return Find(
                1, table, key, "", "", enchantment=int(re.sub("[−–]", "-", found["plus"]).replace(" ", ""))
            )
    if priced := next(filter(None, (pattern.fullmatch(name) for pattern in _VALUABLE)), None):
        # As part of a plain thing's name, a worth that cannot be read would be told to the players.
        with nullcontext() if _A_COIN.search(priced["worth"]) else suppress(Refused):
            return Find(1, "items", "", priced["name"][:MAX_NAME], "", worth=money.parse(priced["worth"]))
    return None
