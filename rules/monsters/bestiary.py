"""The monsters that come with the game."""

from dataclasses import dataclass
from functools import cache

from rules.monsters.block import StatBlock
from rules.tables.book import read_table
from rules.text import Text

_BOOKS_OWN = "book"
_OURS = ("trollfolk", "people", "beasts", "spirits", "undead", "great")
_ENGLISH = "Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_SWEDISH = "Två Tre Fyra Fem Sex Sju Åtta Nio Tio Elva Tolv"
_COUNTS = dict(enumerate(map(Text, _ENGLISH.split(), _SWEDISH.split()), start=2))


@dataclass(frozen=True)
class BestiaryEntry:
    key: str
    block: StatBlock
    from_book: bool
    """Otherwise it is of our own making."""
    several: Text
    alone: Text

    def counted(self, count: int) -> Text:
        """For the beginning of a sentence: "Four goblins"."""
        return Text.join([_COUNTS.get(count, Text.same(str(count))), self.several], " ")


@cache
def bestiary() -> dict[str, BestiaryEntry]:
    inflections = read_table("bestiary/inflections")

    def entry(key: str, block: StatBlock, from_book: bool) -> BestiaryEntry:
        forms = inflections[key]
        return BestiaryEntry(
            key, block, from_book, Text(**forms["several"]), Text(block.name.en, forms["alone"])
        )

    return {
        key: entry(key, StatBlock.model_validate(row), table == _BOOKS_OWN)
        for table in (_BOOKS_OWN, *_OURS)
        for key, row in read_table(f"bestiary/{table}").items()
    }
