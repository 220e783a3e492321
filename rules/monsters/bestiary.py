"""The monsters that come with the game."""

from dataclasses import dataclass
from functools import cache

from rules.monsters.block import StatBlock
from rules.tables.book import read_table

_BOOKS_OWN = "book"
_OURS = ("trollfolk", "people", "beasts", "spirits", "undead", "great")


@dataclass(frozen=True)
class BestiaryEntry:
    key: str
    block: StatBlock
    from_book: bool
    """Otherwise it is of our own making."""


@cache
def bestiary() -> dict[str, BestiaryEntry]:
    return {
        key: BestiaryEntry(key, StatBlock.model_validate(row), from_book=table == _BOOKS_OWN)
        for table in (_BOOKS_OWN, *_OURS)
        for key, row in read_table(f"bestiary/{table}").items()
    }
