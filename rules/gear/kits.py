"""A starting outfit that fits the purse and follows what the character is trained in."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rules.character.build import Build, Gear
from rules.character.choices import is_believer
from rules.gear.shopping import counted, is_trained
from rules.tables.book import Rulebook, read_table
from rules.tables.entries import Armour, Entry, Goods, Shield
from rules.text import Text


class Kit(Entry):
    melee: str
    ranged: str
    shield: bool
    needs: dict[str, int]
    comforts: dict[str, int]


_TABLE = read_table("kits")
KITS = {key: Kit(key=key, **row) for key, row in _TABLE["kits"].items()}
_AMMUNITION: dict[str, str] = _TABLE["ammunition"]
_LEAST_ARMOUR = "leather"
"""Its price is set aside while the weapons are chosen."""


class Piece(NamedTuple):
    gear: Gear
    quantity: int
    price: int
    """Of one."""


@dataclass(frozen=True)
class Outfit:
    kit: Kit
    pieces: tuple[Piece, ...]

    @property
    def price(self) -> int:
        return sum(piece.price * piece.quantity for piece in self.pieces)

    def contents(self, book: Rulebook) -> Text:
        return Text.join((counted(piece.gear.label(book), piece.quantity) for piece in self.pieces), " · ")

    def worn_by(self, build: Build) -> Build:
        for piece in self.pieces:
            build = build.carrying(piece.gear)
        return build


def kit_for(build: Build) -> Kit:
    """There are no classes, so what the character has learnt decides."""
    if build.count("read_spells"):
        return KITS["mage"]
    return KITS["priest" if is_believer(build) else "warrior"]


def outfit(build: Build, purse: int, book: Rulebook) -> Outfit:
    """Never dearer than `purse`. It neither repeats nor displaces what is already carried."""
    kit, basket = kit_for(build), _Basket(build, purse, book)
    basket.add_items(kit.needs)
    reserve = 0 if basket.has_any("armour") else book.armour[_LEAST_ARMOUR].price
    trained = [weapon for weapon in book.weapons.values() if weapon.martial and is_trained(build, weapon)]
    trained.sort(key=lambda weapon: (-weapon.dice.mean, weapon.price))
    basket.add_weapon([weapon.key for weapon in trained if "melee" in weapon.uses], kit.melee, reserve)
    basket.add_weapon([weapon.key for weapon in trained if weapon.ranged], kit.ranged, reserve)
    basket.add_protection(with_shield=kit.shield)
    basket.add_items(kit.comforts)
    return Outfit(kit, tuple(sorted(basket.pieces, key=lambda piece: piece.gear.table == "items")))


class _Basket:
    def __init__(self, build: Build, purse: int, book: Rulebook) -> None:
        self.build = build
        self.left = purse
        self.book = book
        self.pieces: list[Piece] = []

    def has_any(self, table: str) -> bool:
        return any(gear.table == table for gear in self.build.gear)

    def add(self, table: str, key: str, quantity: int = 1, reserve: int = 0) -> bool:
        """Whether the character will have it."""
        if any((gear.table, gear.key) == (table, key) for gear in self.build.gear):
            return True
        goods = self.book.goods(table)[key]
        if goods.retired or goods.price * quantity > max(0, self.left - reserve):
            return False
        gear = Gear(table, key, equipped=table != "items" and not self.build.equipped(table))
        self.pieces.append(Piece(gear, quantity, goods.price))
        self.build = self.build.carrying(gear)
        self.left -= goods.price * quantity
        return True

    def add_items(self, quantities: dict[str, int]) -> None:
        for key, quantity in quantities.items():
            self.add("items", key, quantity)

    def add_weapon(self, best_first: Iterable[str], fallback: str, reserve: int) -> None:
        for key in best_first:
            ammunition = _AMMUNITION.get(key)
            if self.add(
                "weapons", key, reserve=reserve + (self.book.items[ammunition].price if ammunition else 0)
            ):
                self.add_items({ammunition: 1} if ammunition else {})
                return
        if is_trained(self.build, self.book.weapons[fallback]):
            self.add("weapons", fallback)

    def add_protection(self, *, with_shield: bool) -> None:
        """The armour and shield that give the most defence for what is left."""
        in_hand = self.build.equipped("weapons")
        hand_free = not in_hand or self.book.weapons[in_hand.key].hands == 1
        armours = self._usable("armour", self.book.armour.values())
        shields = self._usable("shields", self.book.shields.values() if with_shield and hand_free else ())
        pairs = [[each for each in pair if each] for pair in product(armours, shields)]
        affordable = [pair for pair in pairs if _price(pair) <= self.left]
        # At equal defence, armour alone is better: it guards the back, and leaves both hands free.
        best = max(affordable, key=lambda pair: (sum(each.bonus for each in pair), -len(pair), -_price(pair)))
        for each in best:
            self.add("armour" if isinstance(each, Armour) else "shields", each.key)

    def _usable(self, table: str, entries: Iterable[Armour | Shield]) -> list[Armour | Shield | None]:
        if self.has_any(table):
            return [None]
        return [None, *(each for each in entries if not each.retired and is_trained(self.build, each))]


def _price(goods: Iterable[Goods]) -> int:
    return sum(each.price for each in goods)
