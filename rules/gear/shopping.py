"""What a piece of gear would do for a character, before any coin is spent."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from rules import terms
from rules.character.build import Build, Choice, Gear
from rules.character.changes import Change, changes
from rules.character.choices import name_of
from rules.character.sheet import Attack, Sheet
from rules.tables.book import Rulebook
from rules.tables.entries import Armour, Goods, Shield, Weapon
from rules.text import Refused, Text, signed

SHELVES = {
    "weapons": Text("Weapons", "Vapen"),
    "armour": Text("Armour", "Pansar"),
    "shields": Text("Shields", "Sköldar"),
    "items": Text("Everyday gear", "Övrig utrustning"),
}
_MAIN_NUMBERS = ("defence.normal", "cover_save")
_AFTER_Z = str.maketrans("åäæöø", "{||}}")
_UNTRAINED = {
    "weapon_training": Text("Untrained: {penalty} on attacks.", "Otränad: {penalty} på anfall."),
    "armour_training": Text(
        "Untrained: {penalty} on attacks and on whatever takes agility.",
        "Otränad: {penalty} på anfall och på allt som kräver rörlighet.",
    ),
    "shield_training": Text(
        "Untrained: it does not count in your defence.", "Otränad: den räknas inte in i försvaret."
    ),
}


def alphabetical(name: Text) -> str:
    """A sort key in the reader's language, with Å, Ä and Ö last."""
    return unicodedata.normalize("NFD", str(name).casefold().translate(_AFTER_Z))


def counted(name: Text, quantity: int) -> Text:
    return name if quantity == 1 else Text.join([Text.same(f"{quantity} ×"), name], " ")


def for_sale(book: Rulebook, table: str, key: str) -> Goods:
    goods = book.goods(table).get(key) if table in SHELVES else None
    if not goods or goods.retired:
        raise Refused(
            Text("That is not to be had in this campaign.", "Det finns inte att få i den här kampanjen.")
        )
    return goods


def check_makes_sense(gear: Gear, book: Rulebook) -> None:
    if not (gear.key or gear.name):
        raise Refused(Text("Give the thing a name.", "Ge föremålet ett namn."))
    if gear.enchantment and gear.table == "items":
        raise Refused(
            Text(
                "Only weapons, armour and shields take an enchantment. Give this a bonus instead.",
                "Bara vapen, pansar och sköldar kan ha en förtrollning. Ge det här en fördel i stället.",
            )
        )
    if unknown := gear.bonuses.keys() - book.numbers.keys():
        raise Refused(
            Text("There is no number “{key}”.", "Det finns inget värde ”{key}”.").format(key=min(unknown))
        )


def powers(gear: Gear, book: Rulebook) -> Text:
    """Its bonuses, such as `Will +1, Initiative +2`."""
    return Text.join(
        Text.join([name, Text.same(signed(gear.bonuses[key]))], " ")
        for key, name in book.numbers.items()
        if key in gear.bonuses
    )


def training_for(goods: Goods) -> Choice | None:
    """The improvement that it takes to use `goods` well. Everyone can use the rest."""
    match goods:
        case Weapon(martial=True):
            return Choice("weapon_training", goods.key)
        case Armour() if goods.weight != "light":
            return Choice("armour_training", goods.weight)
        case Shield() if goods.size != "small":
            return Choice("shield_training", goods.size)
    return None


def is_trained(build: Build, goods: Goods) -> bool:
    training = training_for(goods)
    return not training or bool(build.count(*training))


def warning(sheet: Sheet, goods: Goods) -> Text | None:
    """What the lack of training would cost, and what would mend it."""
    training = training_for(goods)
    if not training or sheet.build.count(*training):
        return None
    penalty = -goods.bonus if isinstance(goods, Armour) else terms.UNTRAINED_WEAPON_PENALTY
    remedy = Text("{training} is bought with FP.", "{training} köps för FP.")
    return Text.join(
        [
            _UNTRAINED[training.key].format(penalty=signed(penalty)),
            remedy.format(training=name_of(training, sheet.book)),
        ],
        " ",
    )


def figures(goods: Goods) -> Text:
    """The table's figures in one line, such as `1d8 · missile · 30 m · two-handed`."""
    match goods:
        case Weapon():
            parts = [goods.dice.text, *(terms.WEAPON_USES[use] for use in goods.uses)]
            parts += [Text.same(f"{goods.increment}\N{NO-BREAK SPACE}m")] if goods.increment else []
            parts += [Text("two-handed", "tvåhänt")] if goods.hands == 2 else []
        case Armour():
            parts = [Text.same(signed(goods.bonus)), terms.ARMOUR_WEIGHTS[goods.weight]]
        case Shield():
            parts = [Text.same(signed(goods.bonus)), terms.SHIELD_SIZES[goods.size]]
        case _:
            parts = []
    return Text.join(parts, " · ")


@dataclass(frozen=True)
class Ware:
    """One thing on a shelf, as it would suit the owner of `sheet`."""

    sheet: Sheet
    table: str
    goods: Goods

    @property
    def figures(self) -> Text:
        return figures(self.goods)

    @property
    def trained(self) -> bool:
        return is_trained(self.sheet.build, self.goods)

    @cached_property
    def _after(self) -> Sheet:
        gear = Gear(self.table, self.goods.key, equipped=True)
        return Sheet(self.sheet.build.carrying(gear), self.sheet.book)

    @property
    def warnings(self) -> list[Text]:
        if untrained := warning(self.sheet, self.goods):
            return [untrained, *self._idle_shield] if self.table == "weapons" else [untrained]
        return self._idle_shield

    @property
    def _idle_shield(self) -> list[Text]:
        idle = self._after.idle_shield
        return [idle] if idle and (self.table == "shields" or not self.sheet.idle_shield) else []

    @cached_property
    def changes(self) -> list[Change]:
        """What buying and equipping it would change."""
        return [] if self.table == "items" else changes(self.sheet, self._after)

    @property
    def attacks(self) -> list[Attack]:
        """What a weapon would do in the buyer's hand."""
        uses = self.goods.uses if isinstance(self.goods, Weapon) else ()
        return [self._after.attack(Gear(self.table, self.goods.key), use) for use in uses]

    @property
    def main_changes(self) -> list[Change]:
        """Few enough for a phone: defence, the cover save and, for armour, the first attack."""
        first_attack = [change for change in self.changes if change.key.startswith("attack.")][:1]
        main = [change for change in self.changes if change.key in _MAIN_NUMBERS]
        return main + first_attack if self.table == "armour" else main


def shelves(sheet: Sheet) -> dict[str, list[Ware]]:
    """All that is for sale, by the keys of `SHELVES`: arms with the trained first, the rest by name."""
    found = {
        table: [Ware(sheet, table, goods) for goods in sheet.book.goods(table).values() if not goods.retired]
        for table in SHELVES
    }
    found["items"].sort(key=lambda ware: alphabetical(ware.goods.name))
    return {table: sorted(wares, key=lambda ware: not ware.trained) for table, wares in found.items()}
