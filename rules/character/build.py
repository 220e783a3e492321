"""What a creature is made of. Every number on its sheet follows from this."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rules.tables.book import Rulebook
from rules.terms import POINTS_PER_LEVEL
from rules.text import Text

ATTRIBUTE_LOSS = "attribute_loss"
"""The key of a drained attribute point that was never bought. It is recorded among the improvements."""


class Choice(NamedTuple):
    """Something to buy. A feat for one weapon or effect has the target `feat_key/its_key`."""

    key: str
    target: str = ""

    @classmethod
    def parse(cls, code: str) -> "Choice":
        key, _, target = code.partition(":")
        return cls(key, target)

    @property
    def code(self) -> str:
        return f"{self.key}:{self.target}" if self.target else self.key


@dataclass(frozen=True, slots=True)
class Improvement:
    choice: Choice
    paid: int
    die: int | None = None
    lost: bool = False
    """Drained: it gives nothing, and what was paid stays spent."""


@dataclass(frozen=True, slots=True)
class Bonus:
    """A named amount on one of `Rulebook.numbers`."""

    number: str
    amount: int
    label: Text


@dataclass(frozen=True, slots=True)
class Gear:
    """Something carried: entry `key` of a goods table, or with no key a free-text item."""

    table: str
    key: str = ""
    name: str = ""
    equipped: bool = False
    enchantment: int = 0
    """Added to an armour's or shield's bonus, or to a weapon's attack and damage."""
    bonuses: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Added to other numbers while it is equipped."""

    def label(self, book: Rulebook) -> Text:
        name = Text.same(self.name) if self.name else book.goods(self.table)[self.key].name
        return Text.join([name, Text.same(f"{self.enchantment:+d}")], " ") if self.enchantment else name


class Faith(StrEnum):
    GOOD = "good"
    LAPSED = "lapsed"
    """No powers of faith can be bought until the GM accepts an atonement."""
    SUSPENDED = "suspended"
    """As lapsed, and those that remain cannot be used."""


def level_of(points_received: int) -> int:
    return points_received // POINTS_PER_LEVEL


@dataclass(frozen=True)
class Build:
    attributes: Mapping[str, int]
    """The values at creation."""
    points_received: int = 0
    improvements: tuple[Improvement, ...] = ()
    gear: tuple[Gear, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    faith: Faith = Faith.GOOD
    stated: Mapping[str, int] = field(default_factory=dict)
    """Numbers that a monster states outright, in place of their usual parts."""
    borrowed_feats: tuple[Choice, ...] = ()

    @property
    def level(self) -> int:
        return level_of(self.points_received)

    @property
    def points_to_next_level(self) -> int:
        return POINTS_PER_LEVEL - self.points_received % POINTS_PER_LEVEL

    @cached_property
    def points_spent(self) -> int:
        return sum(improvement.paid for improvement in self.improvements)

    @property
    def points_unspent(self) -> int:
        return self.points_received - self.points_spent

    @cached_property
    def held(self) -> Counter[Choice]:
        return Counter(improvement.choice for improvement in self.improvements if not improvement.lost)

    @property
    def stamina_dice(self) -> list[int]:
        return [each.die for each in self.improvements if each.die and not each.lost]

    def count(self, key: str, target: str = "") -> int:
        return self.held.get(Choice(key, target), 0)

    def attribute(self, key: str) -> int:
        """The creature's own value, before any bonus."""
        return self.attributes[key] + self.count("attribute", key) - self.count(ATTRIBUTE_LOSS, key)

    def equipped(self, table: str) -> Gear | None:
        return next((gear for gear in self.gear if gear.equipped and gear.table == table), None)

    def improved(self, *improvements: Improvement) -> "Build":
        return replace(self, improvements=self.improvements + improvements)

    def carrying(self, gear: Gear) -> "Build":
        """With `gear` added. If it is equipped, it displaces the armour, shield or weapon in its place."""
        displaced = self.equipped(gear.table) if gear.equipped and gear.table != "items" else None
        others = (replace(each, equipped=False) if each is displaced else each for each in self.gear)
        return replace(self, gear=(*others, gear))
