"""From a stat block to a creature: its build, its sheet and its attacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import Self

from rules import dice
from rules.character.build import Bonus, Build, Choice, Gear, Improvement
from rules.character.choices import list_price
from rules.character.sheet import Attack, Sheet
from rules.dice import Dice
from rules.monsters.block import Extra, StatBlock, StatedAttack
from rules.numbers import Number, Part
from rules.play.checks import PERFECT
from rules.tables.book import BOOK, Rulebook
from rules.terms import ATTRIBUTES, BASE_DEFENCE
from rules.text import NO_TEXT, Text

CASTING_NUMBERS = ("grade", "effect_points", "caster_level", "save_dc")
_TYPICAL_STAMINA_DICE = (4, 3)
_NATURAL_ARMOUR = Text("Natural armour", "Naturligt pansar")
_BY_STATED_DEFENCE = Text("Follows from the stated defence", "Följer av det angivna försvaret")
_AS_STATED = Text("As stated", "Angivet värde")
_DAMAGE = Text("{attack}: damage", "{attack}: skada")


def life_dice(block: StatBlock) -> Dice | None:
    """What an individual rolls for its life: the hit dice, and any life points bought."""
    return dice.parse(block.hit_dice).plus(block.improvements.get("life", 0)) if block.hit_dice else None


def build_of(
    block: StatBlock, book: Rulebook = BOOK, *, life: int | None = None, stamina_dice: list[int] | None = None
) -> Build:
    """Without `life` and `stamina_dice`, a typical individual. The block must fit the book."""
    stated = {**block.stated, "speed": int(block.speeds.get("foot", 0))}
    if life is not None:
        stated["life"] = max(1, life)
    elif hit_dice := life_dice(block):
        stated.setdefault("life", max(1, int(hit_dice.mean)))
    improvements = tuple(_improvements(block, book, cycle(stamina_dice or _TYPICAL_STAMINA_DICE)))
    build = Build(
        attributes=dict.fromkeys(ATTRIBUTES, 0) | {k: value or 0 for k, value in block.attributes.items()},
        points_received=sum(improvement.paid for improvement in improvements),
        improvements=improvements,
        gear=tuple(_gear(block)),
        stated=stated,
    )
    return replace(build, bonuses=tuple(bonus for bonus in _implied_defence(build, book) if bonus.amount))


def _improvements(block: StatBlock, book: Rulebook, faces: Iterator[int]) -> Iterator[Improvement]:
    counts = dict(block.improvements)
    believes = "miracle_grade" in counts or "miracle_point" in counts
    if not believes and any(key in block.stated for key in CASTING_NUMBERS):
        counts.setdefault("read_spells", 1)
    for code, count in counts.items():
        choice = Choice.parse(code)
        for _ in range(count):
            yield Improvement(choice, list_price(choice, book), next(faces) if code == "stamina" else None)


def _gear(block: StatBlock) -> Iterator[Gear]:
    for table, worn in ("armour", block.armour), ("shields", block.shield):
        if worn:
            yield Gear(table, worn.key, equipped=True, enchantment=worn.enchantment)
    for place, weapon in enumerate(block.weapons):
        yield Gear("weapons", weapon.key, equipped=place == 0, enchantment=weapon.enchantment)


def _implied_defence(build: Build, book: Rulebook) -> Iterator[Bonus]:
    """What one stated defence means for the others, and for the cover save.

    Whatever the attributes, gear and purchases do not explain is natural armour: it counts from behind and
    for cover, but not against a touch.
    """
    stated = {
        key.removeprefix("defence."): n for key, n in build.stated.items() if key.startswith("defence.")
    }
    if not stated:
        return
    plain = Sheet(replace(build, stated={}), book)
    usual = {key: number.total for key, number in plain.defence.items()}
    shield = usual["normal"] - usual["behind"]
    if "behind" in stated:
        behind = stated["behind"]
    elif "normal" in stated:
        behind = stated["normal"] - shield
    else:
        behind = stated["touch"] + usual["behind"] - usual["touch"]
    implied = {"normal": behind + shield, "behind": behind, "touch": min(usual["touch"], behind)}
    natural = behind > usual["behind"] and stated.get("touch", usual["touch"]) <= usual["touch"]
    label = _NATURAL_ARMOUR if natural else _BY_STATED_DEFENCE
    for key in sorted(implied.keys() - stated.keys()):
        yield Bonus(f"defence.{key}", implied[key] - usual[key], label)
    if "cover_save" not in build.stated:
        protection = max(0, behind - BASE_DEFENCE - plain.attributes["dexterity"].total)
        yield Bonus("cover_save", protection - (plain.cover_save.total - plain.saves["reflex"].total), label)


@dataclass(frozen=True)
class Strike:
    """One way of attacking, whether stated or with a weapon of the tables."""

    name: Text
    use: str
    bonus: Number
    damage: Dice | None
    count: int = 1
    touch: bool = False
    increment: int | None = None
    perfect_from: int = PERFECT
    riders: tuple[str, ...] = ()
    note: Text = NO_TEXT
    two_handed: bool = False
    trained: bool = True
    tags: tuple[str, ...] = ("weapon",)
    is_keen: bool = False
    """Its perfect hits roll their damage twice."""
    squares: int = 1
    """How far it reaches in melee."""
    extras: tuple[Extra, ...] = ()

    @property
    def label(self) -> Text:
        """Tells a weapon that is thrown from the same one in the hand."""
        return self.bonus.label if self.use == "thrown" else self.name

    @property
    def damage_text(self) -> Text:
        own = [self.damage.text] if self.damage else []
        return Text.join([*own, *(each.text for each in self.extras)], " + ")

    @property
    def mean_damage(self) -> float:
        """Half of what allows a save is counted."""
        more = (dice.parse(each.damage).mean / (1 if each.dc is None else 2) for each in self.extras)
        return (max(1, self.damage.mean) if self.damage else 0) + sum(more)


def strike_with(attack: Attack, sheet: Sheet) -> Strike:
    block = sheet.block if isinstance(sheet, MonsterSheet) else None
    return Strike(
        attack.gear.label(sheet.book),
        attack.use,
        attack.bonus,
        attack.damage,
        increment=None if attack.use == "melee" else attack.weapon.increment,
        perfect_from=attack.perfect_from,
        two_handed=attack.weapon.hands == 2,
        trained=attack.trained,
        riders=block.riders_of(block.weapon_riders) if block else (),
        tags=_tags(attack.weapon.deals, is_enchanted=attack.gear.enchantment > 0),
        is_keen=attack.perfect_from < PERFECT,
        squares=1 + attack.weapon.long,
    )


def _tags(deals: str | None, *, is_enchanted: bool = False) -> tuple[str, ...]:
    """Teeth and claws count as weapons, but a touch of fire does not."""
    is_weapon = deals in (None, "crush", "pierce", "cut")
    return (*["weapon"] * is_weapon, *([deals] if deals else []), *["enchanted"] * is_enchanted)


class MonsterSheet(Sheet):
    """An ordinary sheet that also knows the stated attacks.

    Pass the creature's present `build` in play, so that its bonuses and losses reach them too.
    """

    def __init__(self, block: StatBlock, book: Rulebook = BOOK, build: Build | None = None) -> None:
        super().__init__(build or build_of(block, book), book)
        self.block = block

    def of(self, build: Build) -> Self:
        return type(self)(self.block, self.book, build)

    @cached_property
    def routines(self) -> list[tuple[Strike, ...]]:
        """All that it can do with one action: the stated attacks, then each use of each weapon."""
        return [*self.stated_routines, *((strike_with(attack, self),) for attack in self.attacks)]

    @cached_property
    def stated_routines(self) -> list[tuple[Strike, ...]]:
        grouped: dict[int, list[Strike]] = {}
        for place, attack in enumerate(self.block.attacks):
            grouped.setdefault(attack.routine or -place, []).append(self._stated(attack))
        return [tuple(strikes) for strikes in grouped.values()]

    def usual_attack_bonus(self, use: str) -> tuple[Part, ...]:
        attribute = self._part("strength" if use == "melee" else "dexterity")
        return attribute, self.combat_value.part, self.armour_penalty

    def _stated(self, attack: StatedAttack) -> Strike:
        stated = None if attack.bonus is None else (Part(_AS_STATED, attack.bonus),)
        bonus = self._add(
            f"attack.{attack.use}", *stated or self.usual_attack_bonus(attack.use), label=attack.name
        )
        extra = self._add(f"damage.{attack.use}", label=_DAMAGE.format(attack=attack.name))
        return Strike(
            attack.name,
            attack.use,
            bonus,
            dice.parse(attack.damage).plus(extra.total) if attack.damage else None,
            count=attack.count,
            touch=attack.touch,
            increment=attack.increment,
            riders=self.block.riders_of(attack.riders),
            tags=_tags(attack.deals),
            note=attack.note,
            extras=attack.extras,
        )
