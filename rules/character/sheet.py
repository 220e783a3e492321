"""Every number of a creature, worked out from its build when it is first asked for."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rules import terms
from rules.character.build import ATTRIBUTE_LOSS, Bonus, Build, Choice, Faith, Gear
from rules.character.choices import all_choices, feat_of, is_pointless, is_retired
from rules.character.prerequisites import trained_in, unmet
from rules.dice import Dice
from rules.numbers import BASE, IMPROVEMENTS, Adder, Number, Part
from rules.tables.book import BOOK, Rulebook
from rules.tables.entries import Entry, Weapon
from rules.text import Text, signed

_AT_CREATION = Text("At creation", "Från början")
_DRAINED = Text("Drained", "Bortsuget")
_UNTRAINED_ARMOUR = Text("{armour}, untrained", "{armour} utan träning")
_UNTRAINED_WEAPON = Text("Untrained with the weapon", "Otränad med vapnet")
_STAMINA_DIE = Text("Die {die}, Constitution {bonus}", "Tärning {die}, Fysik {bonus}")
_STAMINA_DIE_RAISED = Text("{die} (at least 1)", "{die} (minst 1)")
_NO_STAMINA_DICE = Text("No stamina dice", "Inga uthållighetstärningar")
_TWICE_THE_GRADE = Text("Twice the highest grade", "Dubbla högsta effektgraden")
_BARE_TEST = Text(
    "A test of this attribute alone takes {penalty} from untrained armour.",
    "Ett test på bara den här egenskapen får {penalty} av pansar utan träning.",
)
_SHIELD_UNTRAINED = Text("{shield} does not count: no training.", "{shield} räknas inte: träning saknas.")
_SHIELD_NO_HAND = Text(
    "{shield} does not count: {weapon} takes both hands.",
    "{shield} räknas inte: {weapon} kräver båda händerna.",
)
_ATTACK = Text("{weapon}, {use}", "{weapon}, {use}")
_DAMAGE = Text("{attack}: damage", "{attack}: skada")
_OF_ONE_SUBJECT: dict[str | None, tuple[str, ...]] = {
    "weapon": ("attack", "damage"),
    "effect": ("save_dc", "caster_level"),
}


@dataclass(frozen=True)
class Attack:
    gear: Gear
    weapon: Weapon
    use: str
    bonus: Number
    damage_bonus: Number
    trained: bool
    perfect_from: int

    @property
    def damage(self) -> Dice:
        return self.weapon.dice.plus(self.damage_bonus.total)


@dataclass(frozen=True)
class Casting:
    grade: Number
    effect_points: Number
    caster_level: Number
    save_dc: Number

    @property
    def numbers(self) -> tuple[Number, ...]:
        return self.grade, self.effect_points, self.caster_level, self.save_dc


class Sheet:
    def __init__(self, build: Build, book: Rulebook = BOOK) -> None:
        self.build = build
        self.book = book
        held = dict.fromkeys([*build.held, *build.borrowed_feats])
        self.feats = [choice for choice in held if choice.key == "feat" and not unmet(choice, build, book)]
        """The feats that work: those whose prerequisites are met today."""
        self._add = Adder(book.numbers, self._bonuses(), build.stated)

    @cached_property
    def feats_within_reach(self) -> list[Choice]:
        """Those that it lacks, and has the prerequisites of."""
        lacking = (each for each in all_choices(self.book) if each.key == "feat" and each not in self.feats)
        return [
            each
            for each in lacking
            if not (
                is_retired(each, self.book)
                or is_pointless(each, self.book)
                or unmet(each, self.build, self.book)
            )
        ]

    def of(self, build: Build) -> Self:
        """The same sort of creature, built otherwise."""
        return type(self)(build, self.book)

    def having_received(self, points: int) -> Self:
        """The same numbers, worked out once for all such copies."""
        _worked_out = self.numbers, self.attacks
        other = copy(self)
        other.build = replace(self.build, points_received=points)
        return other

    def _bonuses(self) -> Iterator[Bonus]:
        """A feat counts once. If it is for a weapon, then while that is in hand."""
        in_hand, counted = self.build.equipped("weapons"), {}
        for choice in self.feats:
            feat, subject = feat_of(choice, self.book)
            if not isinstance(subject, Weapon) or (in_hand and in_hand.key == subject.key):
                counted[feat.key] = feat
        for feat in counted.values():
            for number, amount in feat.bonuses.items():
                if number.partition(".")[0] not in _OF_ONE_SUBJECT.get(feat.applies_to, ()):
                    yield Bonus(number, amount, feat.name)
        for gear in self.build.gear:
            if gear.equipped:
                yield from (Bonus(key, amount, gear.label(self.book)) for key, amount in gear.bonuses.items())
        yield from self.build.bonuses

    def bonuses_for(self, subject: Entry, key: str) -> list[Part]:
        """On one number, from the feats that were bought for this very weapon or effect."""
        feats = (feat_of(choice, self.book) for choice in self.feats if "/" in choice.target)
        return [
            Part(feat.name, amount)
            for feat, bought_for in feats
            if bought_for is subject
            for number, amount in feat.bonuses.items()
            if number in (key, key.partition(".")[0])
        ]

    def _bought(self, key: str, target: str = "") -> Part:
        return Part(IMPROVEMENTS, self.build.count(key, target))

    def _part(self, attribute: str) -> Part:
        return self.attributes[attribute].part

    @cached_property
    def attributes(self) -> dict[str, Number]:
        penalty = self.armour_penalty.amount
        hampered = (_BARE_TEST.format(penalty=signed(penalty)),) if penalty else ()
        return {
            key: self._add(
                f"attribute.{key}",
                Part(_AT_CREATION, self.build.attributes[key]),
                self._bought("attribute", key),
                Part(_DRAINED, -self.build.count(ATTRIBUTE_LOSS, key)),
                notes=hampered if key in terms.PHYSICAL_ATTRIBUTES else (),
            )
            for key in terms.ATTRIBUTES
        }

    @cached_property
    def life(self) -> Number:
        parts = Part(BASE, terms.BASE_LIFE), self._part("constitution"), self._bought("life")
        return self._add("life", *parts, is_modifier=False, at_least=1)

    @cached_property
    def stamina(self) -> Number:
        constitution = self.attributes["constitution"]
        parts = []
        for die in self.build.stamina_dice:
            label = _STAMINA_DIE.format(die=die, bonus=constitution.shown)
            points = die + constitution.total
            parts.append(
                Part(label if points >= 1 else _STAMINA_DIE_RAISED.format(die=label), max(1, points))
            )
        return self._add("stamina", *parts or [Part(_NO_STAMINA_DICE, 0)], is_modifier=False, at_least=0)

    @cached_property
    def saves(self) -> dict[str, Number]:
        return {
            key: self._add(f"save.{key}", self._part(attribute), self._bought("save", key))
            for key, attribute in terms.SAVE_ATTRIBUTES.items()
        }

    @cached_property
    def cover_save(self) -> Number:
        defence = Part(Text("Defence improvements", "Förbättrat försvar"), self.build.count("defence"))
        return self._add("cover_save", self.saves["reflex"].part, *self._armour, defence)

    @cached_property
    def _armour(self) -> tuple[Part, ...]:
        worn = self.build.equipped("armour")
        if not worn:
            return ()
        return (Part(worn.label(self.book), self.book.armour[worn.key].bonus + worn.enchantment),)

    @cached_property
    def armour_penalty(self) -> Part:
        if worn := self.build.equipped("armour"):
            armour = self.book.armour[worn.key]
            if armour.weight != "light" and not self.build.count("armour_training", armour.weight):
                return Part(_UNTRAINED_ARMOUR.format(armour=worn.label(self.book)), -armour.bonus)
        return Part(BASE, 0)

    @cached_property
    def idle_shield(self) -> Text | None:
        """Why the shield on the arm adds nothing, if it does not."""
        carried = self.build.equipped("shields")
        if not carried:
            return None
        size, name = self.book.shields[carried.key].size, carried.label(self.book)
        if size != "small" and not self.build.count("shield_training", size):
            return _SHIELD_UNTRAINED.format(shield=name)
        in_hand = self.build.equipped("weapons")
        if in_hand and self.book.weapons[in_hand.key].hands == 2:
            return _SHIELD_NO_HAND.format(shield=name, weapon=in_hand.label(self.book))
        return None

    @cached_property
    def defence(self) -> dict[str, Number]:
        touch = Part(BASE, terms.BASE_DEFENCE), self._part("dexterity"), self._bought("defence")
        behind = normal = (*touch, *self._armour)
        if (carried := self.build.equipped("shields")) and not self.idle_shield:
            bonus = self.book.shields[carried.key].bonus + carried.enchantment
            normal = (*behind, Part(carried.label(self.book), bonus))
        notes = (self.idle_shield,) if self.idle_shield else ()
        return {
            "normal": self._add("defence.normal", *normal, is_modifier=False, notes=notes),
            "touch": self._add("defence.touch", *touch, is_modifier=False),
            "behind": self._add("defence.behind", *behind, is_modifier=False),
        }

    @cached_property
    def initiative(self) -> Number:
        return self._add("initiative", self._part("dexterity"))

    @cached_property
    def speed(self) -> Number:
        on_foot = Part(Text("Metres on foot", "Meter till fots"), terms.BASE_SPEED)
        return self._add("speed", on_foot, is_modifier=False, at_least=0)

    @cached_property
    def combat_value(self) -> Number:
        return self._add("combat_value", self._bought("combat_value"))

    @cached_property
    def actions(self) -> dict[str, Number]:
        return {
            key: self._add(
                f"action.{key}",
                self._part(action.attribute),
                self._bought("action", key),
                *([self.armour_penalty] if action.armour_penalty else []),
            )
            for key, action in self.book.actions.items()
            if not action.retired or self.build.count("action", key)
        }

    @cached_property
    def attacks(self) -> list[Attack]:
        """Each way of using each weapon, the one in hand first."""
        weapons = sorted((g for g in self.build.gear if g.table == "weapons"), key=lambda g: not g.equipped)
        return [self.attack(gear, use) for gear in weapons for use in self.book.weapons[gear.key].uses]

    def attack(self, gear: Gear, use: str) -> Attack:
        weapon = self.book.weapons[gear.key]
        label = _ATTACK.format(weapon=gear.label(self.book), use=terms.WEAPON_USES[use])
        trained = trained_in(self.build, weapon)
        enchantment = Part(Text("Enchantment", "Förtrollning"), gear.enchantment)
        bonus = self._add(
            f"attack.{use}",
            self._part("strength" if use == "melee" else "dexterity"),
            self.combat_value.part,
            enchantment,
            Part(_UNTRAINED_WEAPON, 0 if trained else terms.UNTRAINED_WEAPON_PENALTY),
            self.armour_penalty,
            *self.bonuses_for(weapon, f"attack.{use}"),
            label=label,
        )
        strength = [] if use == "missile" else [self._part("strength")]
        parts = [
            part
            for part in (*strength, enchantment, *self.bonuses_for(weapon, f"damage.{use}"))
            if part.amount
        ]
        damage = self._add(f"damage.{use}", *parts, label=_DAMAGE.format(attack=label))
        keen = Choice("feat", f"improved_critical/{weapon.key}") in self.feats
        return Attack(gear, weapon, use, bonus, damage, trained, perfect_from=19 if keen else 20)

    @cached_property
    def spells(self) -> Casting | None:
        if not self.build.count("read_spells"):
            return None
        wits = Part(terms.ATTRIBUTES["intelligence"], max(0, self.attributes["intelligence"].total))
        return self._casting("spell_grade", self._bought("spell_point"), wits)

    @cached_property
    def miracles(self) -> Casting | None:
        if not (self.build.count("miracle_grade") or self.build.count("miracle_point")):
            return None
        return self._casting("miracle_grade", self._bought("miracle_point"))

    @property
    def casting(self) -> Casting | None:
        """Spells or miracles: nobody has both."""
        return self.spells or self.miracles

    def _casting(self, grade_key: str, *points: Part) -> Casting:
        def add(key: str, *parts: Part) -> Number:
            return self._add(key, *parts, is_modifier=False, at_least=0)

        grade = add("grade", self._bought(grade_key))
        level = add("caster_level", Part(_TWICE_THE_GRADE, terms.CASTER_LEVELS_PER_GRADE * grade.total))
        save_dc = add("save_dc", Part(BASE, terms.BASE_DC), level.part)
        return Casting(grade, add("effect_points", *points), level, save_dc)

    @cached_property
    def turning(self) -> Number | None:
        """What is added to the die: Wisdom and each purchase after the first."""
        if bought := self.build.count("turning"):
            return self._add("turning", self._part("wisdom"), Part(IMPROVEMENTS, bought - 1))
        return None

    @property
    def powers_suspended(self) -> bool:
        return self.build.faith is Faith.SUSPENDED

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """Every number but the attacks, by key, the most important first."""
        numbers = [
            *self.attributes.values(),
            self.life,
            self.stamina,
            *self.defence.values(),
            self.combat_value,
            *self.saves.values(),
            self.cover_save,
            self.initiative,
            self.speed,
            *(self.casting.numbers if self.casting else ()),
            *([self.turning] if self.turning else []),
            *self.actions.values(),
        ]
        return {number.key: number for number in numbers}
