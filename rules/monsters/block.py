"""The stat block: all that is written down about one sort of monster."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules import dice
from rules.dice import Dice
from rules.magic.effects import Power
from rules.magic.workings import NOTHING, Workings
from rules.monsters import terms
from rules.reading.decoding import is_storable
from rules.tables.entries import Amount, Count, DiceNotation, Key, Row
from rules.terms import BASE_DC, BASE_SPEED, DAMAGE_KINDS, Attribute, DamageKind, WeaponUse
from rules.text import NO_TEXT, Refused, Text

MAX_NAME = 100
MAX_PROSE = 20_000
MAX_STATED = 9999
MAX_METRES = 10_000
MAX_ATTACKS = 30
MAX_REPEATS = 20
MAX_WEAPONS = 6
MAX_TRAITS = 60
MAX_POWERS = 6
MAX_EXTRAS = 6
MAX_SPELLS = 60
MAX_KEYS = 2000


def _bounded(least: int, most: int) -> AfterValidator:
    def check(text: Text) -> Text:
        if not all(least <= len(words) <= most and is_storable(words) for words in (text.en, text.sv)):
            raise ValueError(f"should be {least} to {most} characters of text")
        return text

    return AfterValidator(check)


def read_hit_dice(text: str) -> Dice:
    """A bare number is a count of the usual hit die. Raises `Refused`."""
    hit_dice = dice.parse(f"{text}t{terms.HIT_DIE}" if text.strip().isdecimal() else text)
    if hit_dice.maximum > MAX_STATED:
        reason = Text(
            "Hit dice may give at most {limit} life.", "Livstärningar får ge högst {limit} livspoäng."
        )
        raise Refused(reason.format(limit=MAX_STATED))
    return hit_dice


def _hit_dice(value: object) -> str:
    try:
        return str(read_hit_dice(str(value)))
    except Refused as refusal:
        raise ValueError(str(refusal)) from refusal


Name = Annotated[Text, _bounded(1, MAX_NAME)]
Prose = Annotated[Text, _bounded(0, MAX_PROSE)]
Code = Annotated[str, Field(pattern=r"^[a-z0-9_.:/]{1,200}$")]
Metres = Annotated[float, Field(ge=0, le=MAX_METRES)]
# TOML has no null.
Score = Annotated[Amount | None, BeforeValidator(lambda value: None if value == "none" else value)]
Riders = Annotated[tuple[terms.Rider, ...], Field(max_length=len(terms.RIDERS))]
HitDice = Annotated[str, BeforeValidator(_hit_dice)]


class Carried(Row):
    key: Key
    enchantment: Amount = 0

    @model_validator(mode="before")
    @classmethod
    def _from_key(cls, value: object) -> object:
        return {"key": value} if isinstance(value, str) else value


class Extra(Row):
    """More damage that a hit brings, such as poison."""

    damage: DiceNotation
    deals: DamageKind | None = None
    dc: Count | None = None
    """Of a Fortitude save against it."""
    half_on_save: bool = False

    @property
    def text(self) -> Text:
        save = Text("(DC {dc})", "(SG {dc})").format(dc=self.dc) if self.dc is not None else NO_TEXT
        parts = dice.parse(self.damage).text, DAMAGE_KINDS.get(self.deals or ""), save
        return Text.join(filter(None, parts), " ")


class StatedAttack(Row):
    """An attack that is not simply a weapon of the tables: a bite, a claw, a line from another game."""

    name: Name
    use: WeaponUse = "melee"
    count: int = Field(1, ge=1, le=MAX_REPEATS)
    bonus: Amount | None = None
    """None: combat value and the attribute, as with a weapon."""
    damage: DiceNotation | None = None
    """The whole of it: Strength is not added."""
    routine: int | None = Field(None, ge=1, le=MAX_ATTACKS)
    """Attacks with the same number are made together, as one action."""
    touch: bool = False
    increment: int | None = Field(None, ge=1, le=MAX_METRES)
    riders: Riders = ()
    deals: DamageKind | None = None
    extras: tuple[Extra, ...] = Field((), max_length=MAX_EXTRAS)
    note: Prose = NO_TEXT


class Breath(Row):
    name: Name
    shape: terms.BreathShape = "cone"
    metres: Metres = 9
    damage: DiceNotation
    dc: Count = BASE_DC
    half_on_save: bool = False
    uses_per_day: int | None = Field(None, ge=1, le=99)
    deals: DamageKind | None = None
    every: DiceNotation | None = None
    """The rounds until it can breathe again."""
    by_fortitude: bool = False
    """In place of the cover save."""


class Paralysis(Row):
    dc: Count = BASE_DC
    minutes: int = Field(terms.PARALYSIS_MINUTES, ge=1, le=MAX_STATED)
    rounds: DiceNotation | None = None
    """In place of the minutes."""
    new_save: bool = False
    """At each of the victim's turns."""

    @property
    def time(self) -> Text:
        if not self.rounds:
            return Text.same(f"{self.minutes} min")
        wording = Text("a round", "en runda") if self.rounds == "1" else Text("{n} rounds", "{n} rundor")
        return wording.format(n=dice.parse(self.rounds).text)


class BloodDrain(Row):
    life_per_minute: int = Field(1, ge=1, le=99)
    minutes: int | None = Field(None, ge=1, le=MAX_STATED)
    """After so long it has had its fill."""


class EnergyDrain(Row):
    takes: terms.Drained = "chosen"
    dc: Count | None = None
    """Of a Fortitude save against it."""


class Trait(Row):
    """An ability in words. Without workings or powers, all of it is left to the GM."""

    name: Name
    description: Prose = NO_TEXT
    points: Amount = 0
    """What its author judges it worth in FP. A weakness is negative."""
    does: Workings = NOTHING
    powers: tuple[Power, ...] = Field((), max_length=MAX_POWERS)
    judged: Prose = NO_TEXT
    """What is left to the GM even so."""
    moment: terms.Moment = "turn"
    """When the GM is reminded of that."""


class StatBlock(Row):
    name: Name
    description: Prose = NO_TEXT
    """What the players may be told. Secrets belong in the motive and the traits."""
    kind: terms.Kind = "other"
    attributes: dict[Attribute, Score] = {}
    """One left out is 0. None is no score at all, which also adds nothing."""
    improvements: dict[Code, Annotated[int, Field(ge=1, le=99)]] = Field({}, max_length=MAX_KEYS)
    """How many of each `Choice.code`."""
    armour: Carried | None = None
    shield: Carried | None = None
    weapons: tuple[Carried, ...] = Field((), max_length=MAX_WEAPONS)
    """The first is in hand."""
    weapon_riders: Riders = ()
    stated: dict[Code, Annotated[int, Field(ge=-99, le=MAX_STATED)]] = Field({}, max_length=MAX_KEYS)
    """By the keys of `statable`. Beside hit dice, a stated life is that of a typical individual."""
    hit_dice: HitDice | None = None
    speeds: dict[terms.Movement, Metres] = {"foot": BASE_SPEED}
    attacks: tuple[StatedAttack, ...] = Field((), max_length=MAX_ATTACKS)
    evil_value: Count = 0
    motive: Prose = NO_TEXT
    morale: terms.Morale = "steady"
    treasure: Prose = NO_TEXT
    hero_points: Count = 0
    breath: Breath | None = None
    paralysis: Paralysis | None = None
    blood_drain: BloodDrain | None = None
    energy_drain: EnergyDrain | None = None
    spell_resistance: Count = 0
    spells: tuple[Key, ...] = Field((), max_length=MAX_SPELLS)
    traits: tuple[Trait, ...] = Field((), max_length=MAX_TRAITS)

    @model_validator(mode="after")
    def _riders_have_figures(self) -> Self:
        for attack in self.attacks:
            for rider in attack.riders:
                if getattr(self, rider) is None:
                    raise ValueError(f"the attack “{attack.name}” has {rider}, but the monster has not")
        if lacking := [rider for rider in self.weapon_riders if getattr(self, rider) is None]:
            raise ValueError(f"the weapons have {lacking[0]}, but the monster has not")
        return self

    def riders_of(self, stated: tuple[str, ...]) -> tuple[str, ...]:
        """`stated` are an attack's own. A power that no attack is said to bring comes with all of them."""
        carried = {rider for each in self.attacks for rider in each.riders}
        carried.update(self.weapon_riders if self.weapons else ())
        return (*stated, *(rider for rider in terms.RIDERS if getattr(self, rider) and rider not in carried))

    def changed(self, **fields: object) -> "StatBlock":
        return StatBlock.model_validate({**dict(self), **fields})
