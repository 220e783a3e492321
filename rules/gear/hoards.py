"""A hoard: coins and finds, of which the amounts may be dice."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from rules import dice
from rules.character_file.shape import MAX_COUNT, MAX_LABEL, MAX_NOTE
from rules.dice import Dice
from rules.gear import loot, money
from rules.gear.loot import MAX_FINDS, Find
from rules.gear.things import Thing
from rules.live_text import DICE, cues_in
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.tables.book import Rulebook, read_table
from rules.tables.entries import MAX_COPPER, Amount, Copper, DiceNotation, Row
from rules.text import Refused, Text

_ROLLED = re.compile(rf"(?P<dice>{DICE}) ?(?:(?:[×x]|st\.?) )?(?P<rest>\D.*)")
_BETWEEN = re.compile(rf"[,;] (?!{loot.WORTH} |[0-9]+ m\b)| (?:och|and) ")
_AMOUNT = re.compile(r"[0-9 .,]+[^\W\d]+")
_NOT_COINS = re.compile(rf"(?:{loot.WORTH}|för|for) $")


class Coins(Row):
    amount: DiceNotation
    worth: Annotated[int, Field(ge=1, le=MAX_COPPER)]
    """Of each, in copper."""

    @property
    def text(self) -> Text:
        rolled = dice.parse(self.amount)
        coin = next((each for each in money.COINS if each.worth == self.worth), None)
        if rolled.groups and coin:
            return Text.join([rolled.text, coin.short], " ")
        return money.written(round(rolled.mean * self.worth))


class Lot(Row):
    """A `Find`, of a number that may be rolled."""

    count: DiceNotation = "1"
    table: Literal["weapons", "armour", "shields", "items"] = "items"
    key: Annotated[str, Field(pattern=r"^[a-z0-9_]{0,60}$")] = ""
    name: Annotated[str, Field(max_length=MAX_LABEL)] = ""
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""
    enchantment: Amount = 0
    worth: Copper = 0
    thing: Annotated[str, Field(pattern=r"^[a-z0-9_-]{0,60}$")] = ""

    @classmethod
    def of(cls, find: Find, count: str = "") -> "Lot":
        fields = find._asdict()
        return cls(
            count=count or str(fields["quantity"]), **{k: v for k, v in fields.items() if k != "quantity"}
        )

    def found(self, quantity: int) -> Find:
        return Find(min(quantity, MAX_COUNT), **self.model_dump(exclude={"count"}))

    def label(self, book: Rulebook, names: Mapping[str, Text]) -> Text:
        """For a GM, as it can be typed again. `names` are those of the library's things."""
        goods = book.goods(self.table).get(self.key)
        name = names.get(self.thing) or (goods.name if goods else Text.same(self.name or self.key))
        count = dice.parse(self.count).text
        parts = [count, Text.same(" × ")] * (self.count != "1") + [name]
        parts += [Text.same(f" {self.enchantment:+d}")] * bool(self.enchantment)
        parts += [Text(", worth ", ", värd "), money.written(self.worth)] * bool(self.worth)
        return Text.join([*parts, *[Text.same(f": {self.note}")] * bool(self.note)], "")


class Contents(Row):
    coins: tuple[Coins, ...] = Field((), max_length=MAX_FINDS)
    lots: tuple[Lot, ...] = Field((), max_length=MAX_FINDS)

    def lines(self, book: Rulebook, names: Mapping[str, Text]) -> list[Text]:
        return [*(each.text for each in self.coins), *(each.label(book, names) for each in self.lots)]

    def rolled(self, total_of: Callable[[Dice], int]) -> tuple[int, list[Find]]:
        """The copper and the finds."""
        copper = sum(max(0, total_of(dice.parse(each.amount))) * each.worth for each in self.coins)
        counts = [(each, total_of(dice.parse(each.count))) for each in self.lots]
        return min(copper, MAX_COPPER), [each.found(count) for each, count in counts if count > 0]

    def mean_worth(self, things: Mapping[str, Thing]) -> int:
        """Of its coins and valuables, in copper."""
        coins = sum(dice.parse(each.amount).mean * each.worth for each in self.coins)
        plain = {key: thing.worth for key, thing in things.items() if not thing.magic}
        lots = sum(dice.parse(each.count).mean * plain.get(each.thing, each.worth) for each in self.lots)
        return max(0, round(coins + lots))


def read_hoard(text: str, book: Rulebook, things: Mapping[str, str]) -> Contents:
    """As `read_finds`, and also coins and dice: `2t6 sp`, `1t4 x Torch`. Raises `Refused`."""
    wares = dict(loot.wares_of(book))

    def one(words: str) -> Coins | Lot:
        if coins := _coins(words):
            return coins
        if rolled := _ROLLED.fullmatch(words):
            return Lot.of(loot.find_in(rolled["rest"], wares, things), str(dice.parse(rolled["dice"])))
        return Lot.of(loot.find_in(words, wares, things))

    def is_known(read: Coins | Lot) -> bool:
        return isinstance(read, Coins) or bool(read.key or read.thing)

    def several(line: str) -> list[Coins | Lot]:
        """A comma parts two finds only where one of them is known, since a name may have one too."""
        head, colon, note = line.partition(": ")
        *first, last = filter(None, map(str.strip, _BETWEEN.split(head))) if head.strip(",; ") else [head]
        parts = [one(each) for each in (*first, last + colon + note)]
        is_a_list = any(map(is_known, parts)) and head.casefold() not in wares.keys() | things.keys()
        return parts if is_a_list else [one(line)]

    found = [each for line in loot.lines_of(text) for each in several(line)]
    loot.check_count(len(found))
    return Contents(
        coins=tuple(each for each in found if isinstance(each, Coins)),
        lots=tuple(each for each in found if isinstance(each, Lot)),
    )


def _coins(words: str) -> Coins | None:
    with suppress(Refused):
        if rolled := _ROLLED.fullmatch(words):
            return Coins(
                amount=str(dice.parse(rolled["dice"])), worth=money.coin_called(rolled["rest"]).worth
            )
    if not (words[0].isdecimal() and _ends_in_a_coin(words)):
        return None
    try:
        copper = money.parse(words)
    except Refused:
        if _AMOUNT.fullmatch(words):
            raise
        return None
    return Coins(amount="1", worth=copper) if copper else Coins(amount="0", worth=1)


def _ends_in_a_coin(words: str) -> bool:
    try:
        return bool(money.coin_called(re.split("[0-9]", words)[-1].strip()))
    except Refused:
        return False


@cache
def _treasures() -> dict[str, list[Text]]:
    return {
        key: [Text.same(each) if isinstance(each, str) else Text(*each) for each in lines]
        for key, lines in read_table("bestiary/treasure").items()
    }


def treasure_of(block: StatBlock, book: Rulebook, things: Mapping[str, str]) -> Contents:
    """Where its words are not the bestiary's, only the coins that they name."""
    for key, entry in bestiary().items():
        if block.treasure and entry.block.treasure == block.treasure:
            return read_hoard("\n".join(map(str, _treasures().get(key, ()))), book, things)
    return Contents(coins=tuple(_coins_named(str(block.treasure)))[:MAX_FINDS])


def _coins_named(prose: str) -> Iterator[Coins]:
    for words, cue in cues_in(prose, {}, {}):
        if cue.kind == "coins" and not _NOT_COINS.search(prose.partition(words)[0]):
            yield Coins(amount=cue.what, worth=1)
