"""Random tables. An entry may hold dice, and `[[key]]` for a roll on another table."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rules import dice
from rules.dice import Dice, Group
from rules.live_text import DICE
from rules.tables.book import read_table
from rules.text import Refused, Text

MAX_ROLLS = 50
_ROLLED = re.compile(rf"\[\[(?P<table>[\w:]+)\]\]|(?<!\w){DICE}(?!\w)")
_FACES = re.compile(r"([0-9]{1,4})(?: ?[-–—] ?([0-9]{1,4})|(\+))?\.?")
_ENDLESS = Text(
    "The tables lead on to more than {limit} rolls. Does one of them name itself?",
    "Tabellerna leder vidare till fler än {limit} slag. Pekar någon av dem på sig själv?",
).format(limit=MAX_ROLLS)


class TableEntry(NamedTuple):
    faces: range
    text: Text
    does: str = ""
    """Of a mishap: the spell "fails", or runs "backwards"."""


@dataclass(frozen=True)
class RandomTable:
    name: Text
    dice: Dice
    entries: tuple[TableEntry, ...]

    @classmethod
    def even(cls, name: Text, texts: list[Text]) -> "RandomTable":
        entries = tuple(TableEntry(range(face, face + 1), text) for face, text in enumerate(texts, 1))
        return cls(name, Dice((Group(1, len(entries)),)), entries)

    @classmethod
    def of_rows(cls, name: Text, heading: str, rows: list[list[str]]) -> "RandomTable":
        """A first column of numbers, such as 2–5, says what gives each row, and its `heading` the dice."""

        def told(cells: list[str]) -> Text:
            return Text.same(": ".join(filter(None, cells)))

        spans = [_faces(row[0]) for row in rows if row[1:]]
        if len(spans) < len(rows) or not all(spans):
            return cls.even(name, [told(row) for row in rows])
        least, most = min(each.start for each in spans), max(each.start for each in spans)
        most = max(most, *(each[-1] for each in spans if each.stop <= dice.MAX_NUMBER), least)
        thrown = Dice((Group(1, most - least + 1),), least - 1)
        with suppress(Refused):
            thrown = stated if (stated := dice.parse(heading)).groups else thrown
        return cls(
            name, thrown, tuple(TableEntry(s, told(row[1:])) for s, row in zip(spans, rows, strict=True))
        )

    def entry_at(self, total: int) -> TableEntry:
        """A total that no row has gives the nearest."""
        return min(self.entries, key=lambda each: max(each.faces[0] - total, total - each.faces[-1], 0))


def _faces(cell: str) -> range:
    if not (found := _FACES.fullmatch(cell.strip())):
        return range(0)
    first, last = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    return range(first, dice.MAX_NUMBER + 1 if found[3] else last + 1)


@cache
def included_tables() -> dict[str, RandomTable]:
    def table(row: dict[str, list[list[str]]]) -> RandomTable:
        rows = row["entries"]
        entries = tuple(
            TableEntry(range(face, face + 1), Text(each[0], each[:2][-1]), *each[2:])
            for face, each in enumerate(rows, 1)
        )
        return RandomTable(Text(*map(str, row["name"])), Dice((Group(1, len(rows)),)), entries)

    return {key: table(row) for key, row in read_table("random_tables").items()}


class TableRoller:
    def __init__(
        self,
        total_of: Callable[[Dice], int],
        table_called: Callable[[str], RandomTable | None] = lambda key: included_tables().get(key),
    ) -> None:
        self._total_of, self._table_called, self._rolls = total_of, table_called, 0

    def roll(self, table: RandomTable) -> Text:
        """With all that the entry names rolled too, alike in both languages."""
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise Refused(_ENDLESS)
        text = table.entry_at(self._total_of(table.dice)).text
        values = [self._value(each) for each in _ROLLED.finditer(text.sv)]
        english, swedish = (
            iter([each.in_language(language) for each in values]) for language in ("en", "sv")
        )
        return Text(
            _ROLLED.sub(lambda _match: next(english), text.en),
            _ROLLED.sub(lambda _match: next(swedish), text.sv),
        )

    def _value(self, match: re.Match[str]) -> Text:
        if match["table"]:
            return self.roll(table) if (table := self._table_called(match["table"])) else Text.same(match[0])
        try:
            return Text.same(str(self._total_of(dice.parse(match[0]))))
        except Refused:
            return Text.same(match[0])
