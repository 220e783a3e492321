"""Magic things and valuables: what they look like, and what they are."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from rules.character.build import Gear
from rules.character.sheet import Sheet
from rules.gear import money, shopping
from rules.magic.effects import MAX_GRADE, Effect, Power, Scaled, Variant
from rules.magic.uses import Amount as RolledAmount
from rules.magic.uses import Use
from rules.magic.workings import NumberKey
from rules.monsters.block import Name, Prose
from rules.numbers import Number, Part
from rules.tables.book import Rulebook, read_table
from rules.tables.entries import Amount, Copper, Row
from rules.terms import BASE_DC, CASTER_LEVELS_PER_GRADE, NUMBERS
from rules.text import NO_TEXT, Refused, Text

MAX_CHARGES = 99
MAX_BONUSES = 20
TROLL_BREW = "troll_brew"
"""Any one of `TROLL_BREWS`, by lot."""
TROLL_BREWS = ("healing_brew", "sleeping_brew", "raging_brew")
TROLL_BREW_NAME = Text("Troll brew", "Trollbrygd")
USES = {"drink": Text("Drink", "Drick"), "read": Text("Read", "Läs"), "invoke": Text("Use", "Använd")}
_POWER = "power."
_COPPER_FOR_PLUS_ONE = {"weapons": 200_000, "armour": 100_000, "shields": 100_000}

EffectKey = Annotated[str, Field(pattern=r"^[a-z0-9_.]{0,130}$")]
Level = Annotated[int, Field(ge=1, le=CASTER_LEVELS_PER_GRADE * MAX_GRADE)]


class Thing(Row):
    name: Name
    looks: Name
    """All that players get until it is identified."""
    description: Prose = NO_TEXT
    """What they are then told."""
    note: Prose = NO_TEXT
    curse: Prose = NO_TEXT
    """These two stay the GM's."""
    clings: bool = False
    """Once it is put on or taken in hand, only a GM takes it off."""
    magic: bool = True
    table: Literal["weapons", "armour", "shields", "items"] = "items"
    key: Annotated[str, Field(pattern=r"^[a-z0-9_]{0,60}$")] = ""
    enchantment: Amount = 0
    bonuses: dict[NumberKey, Amount] = Field({}, max_length=MAX_BONUSES)
    use: Literal["", "drink", "read", "invoke"] = ""
    effect: EffectKey = ""
    """A key of `effects_of`."""
    level: Level = CASTER_LEVELS_PER_GRADE
    charges: Annotated[int, Field(ge=1, le=MAX_CHARGES)] | None = None
    """Without them, a potion or a scroll is used once, and anything else without end."""
    worth: Copper = 0

    @classmethod
    def valuable(cls, name: Text, copper: int) -> "Thing":
        return cls(name=name, looks=name, magic=False, worth=copper)

    @property
    def uses(self) -> int | None:
        return self.charges or (1 if self.is_used_up else None)

    @property
    def is_used_up(self) -> bool:
        """With its last charge."""
        return self.use in ("drink", "read")

    @property
    def gear(self) -> Gear:
        """As it truly is."""
        return Gear(self.table, self.key, str(self.name), False, self.enchantment, self.bonuses)

    def checked(self, book: Rulebook) -> "Thing":
        if self.key not in ([""] if self.table == "items" else book.goods(self.table)):
            raise Refused(_lacking(self.name, self.key))
        shopping.check_makes_sense(self.gear, book)
        if self.effect and self.effect not in effects_of(book):
            raise Refused(_lacking(self.name, self.effect))
        if bool(self.use) != bool(self.effect):
            reason = Text(
                "Choose both an effect and how it is used, or neither.",
                "Välj både en effekt och hur den används, eller ingetdera.",
            )
            raise Refused(reason)
        return self

    def summary(self, book: Rulebook) -> Text:
        """Its figures in a line, for a GM."""
        plus = Text.same(f" {self.enchantment:+d}" if self.enchantment else "")
        charges = Text("{count} charges", "{count} laddningar").format(count=self.charges)
        parts = (
            Text.join([book.goods(self.table)[self.key].name, plus], "") if self.key else NO_TEXT,
            shopping.powers(self.gear, book),
            effects_of(book)[self.effect].name if self.effect else NO_TEXT,
            charges if self.charges else NO_TEXT,
            Text("Cursed", "Förbannad") if self.curse or self.clings else NO_TEXT,
            money.written(self.worth) if self.worth else NO_TEXT,
        )
        return Text.join(filter(None, parts), " · ")


def _lacking(name: Text, key: str) -> Text:
    reason = Text(
        "{name}: this campaign's rules have no “{key}”.", "{name}: kampanjens regler saknar ”{key}”."
    )
    return reason.format(name=name, key=key)


@cache
def included_things() -> dict[str, Thing]:
    return {key: Thing.model_validate(row) for key, row in read_table("things").items()}


@cache
def _powers() -> dict[str, Power]:
    return {key: Power.model_validate(row) for key, row in read_table("powers").items()}


def effects_of(book: Rulebook) -> dict[str, Effect | Variant]:
    """What a thing can do: each way of each spell and miracle, and the powers that are neither."""
    ways = {
        ".".join(filter(None, [key, variant])): way
        for key, effect in book.effects.items()
        for variant, way in effect.ways.items()
        if not way.strikes
    }
    return {_POWER + key: power for key, power in _powers().items()} | ways


def use_of(key: str, level: int, book: Rulebook) -> Use:
    """As a caster of that level would have it, with no feats."""
    way = effects_of(book)[key]
    if isinstance(way, Power):
        return Use.of_power(way)
    return Use(
        key,
        way,
        BASE_DC + level,
        way.duration.whole(level) if isinstance(way.duration, Scaled) else None,
        {what: RolledAmount(rolled.at(level), rolled.at_most) for what, rolled in way.rolls.items()},
        level,
        Number.of("penetration", NUMBERS["caster_level"], Part(NUMBERS["caster_level"], level)),
        way.missiles_at(level),
    )


def enchanted_price(table: str, plain: int, enchantment: int) -> int:
    """It grows with the square of the plus."""
    return plain + _COPPER_FOR_PLUS_ONE.get(table, 0) * max(0, enchantment) ** 2


def as_it_is(seen: Gear, thing: Thing) -> Gear:
    """Under the name that it goes by."""
    return replace(
        seen, enchantment=seen.enchantment + thing.enchantment, bonuses={**seen.bonuses, **thing.bonuses}
    )


def hidden_part(seen: Sheet, true: Sheet, key: str) -> int:
    """What unidentified things add to a number. An attack and its damage are those of the weapon in hand."""
    return _total(true, key) - _total(seen, key)


def _total(sheet: Sheet, key: str) -> int:
    family, _dot, use = key.partition(".")
    if family not in ("attack", "damage") or not use:
        return sheet.numbers[key].total if key in sheet.numbers else 0
    attack = next((each for each in sheet.attacks if each.use == use), None)
    return (attack.bonus if family == "attack" else attack.damage_bonus).total if attack else 0
