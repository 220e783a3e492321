"""A creature as the rules of a fight see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules import terms
from rules.character.sheet import Attack, Sheet
from rules.character.vitals import CANNOT_ACT, Vitals, helpless
from rules.dice import parse
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet, Strike, strike_with
from rules.numbers import Number, Part
from rules.play.effect_states import DODGE, DRIVEN_OFF, EffectState
from rules.play.harm import BREATH
from rules.play.questions import Who
from rules.text import Refused, Text

SITUATION = Text("The situation", "Omständigheter")
_ROLLED_FAMILIES = ("attribute", "save", "cover_save", "action", "initiative")


@dataclass(frozen=True)
class Fighter:
    who: Who
    sheet: Sheet
    vitals: Vitals
    effects: Sequence[EffectState] = ()

    @property
    def block(self) -> StatBlock | None:
        return self.sheet.block if isinstance(self.sheet, MonsterSheet) else None

    @property
    def evil_value(self) -> int:
        return self.block.evil_value if self.block else 0

    def lasting(self, key: str) -> EffectState | None:
        return next((each for each in self.effects if each.key == key), None)

    def has_feat(self, feat: str) -> bool:
        return any(choice.target.partition("/")[0] == feat for choice in self.sheet.feats)

    @property
    def hindrance(self) -> Text | None:
        """Why it cannot act, if it cannot."""
        held = next((each.name for each in self.effects if each.helpless), None)
        return helpless(self.vitals) or (CANNOT_ACT.format(state=held) if held else None)

    def check_can_act(self) -> None:
        if reason := self.hindrance:
            raise Refused(Text.join([self.who.name, reason], ": "))

    @property
    def can_be_turned(self) -> bool:
        return bool(self.evil_value) and self.vitals.can_act and not self.lasting(DRIVEN_OFF)

    @property
    def breaths_left(self) -> int | None:
        """None: as often as it likes."""
        a_day = self.block.breath.uses_per_day if self.block and self.block.breath else 0
        return None if a_day is None else max(0, a_day - self.vitals.ability_uses.get(BREATH, 0))

    @cached_property
    def routines(self) -> dict[str, tuple[Strike, ...]]:
        """All the attacks that it can make with one action, by a key that stays when gear changes hands."""
        sheet = self.sheet
        stated = sheet.stated_routines if isinstance(sheet, MonsterSheet) else []
        found = {f"stated/{place}": routine for place, routine in enumerate(stated)}
        for attack in sheet.attacks:
            found.setdefault(routine_key(attack), (strike_with(attack, sheet.book),))
        for each in self.effects:
            if each.strike:
                bonus = Number.of("attack", each.name, Part(each.name, each.amount))
                found[f"conjured/{each.key}"] = (Strike(each.name, "missile", bonus, parse(each.strike)),)
        return found

    @cached_property
    def tests(self) -> dict[str, Number]:
        """The numbers that are rolled on their own. A bare physical attribute takes the armour penalty."""
        hampered = [f"attribute.{key}" for key in terms.PHYSICAL_ATTRIBUTES]
        return {
            key: number.plus(self.sheet.armour_penalty) if key in hampered else number
            for key, number in self.sheet.numbers.items()
            if is_test(key)
        }

    def test(self, key: str, modifier: int = 0) -> Number:
        """`key` is one of `tests`, or of `routines` for an attack roll at no target in particular."""
        if key in self.routines:
            return self.routines[key][0].bonus.plus(Part(SITUATION, modifier))
        if key not in self.tests:
            raise Refused(
                Text("{name} cannot roll that.", "{name} kan inte slå det.").format(name=self.who.name)
            )
        return self.tests[key].plus(Part(SITUATION, modifier))

    @property
    def waking_save(self) -> Number:
        """A dying creature's try at waking: Fortitude, plus the life left."""
        return self.sheet.saves["fortitude"].plus(Part(terms.NUMBERS["life"], self.vitals.life))

    def number_against(self, key: str, foe: "Fighter") -> Number:
        """A defence or save, with what counts only against this foe."""
        family = "save" if key == "cover_save" else key.partition(".")[0]
        parts = [
            Part(bonus.label, bonus.amount)
            for each in (self.effects if foe.evil_value else ())
            for bonus in each.against_evil
            if bonus.number in (key, family)
        ]
        dodge = self.lasting(DODGE) if family == "defence" and self.has_feat("dodge") else None
        if dodge and dodge.other == foe.who.uid:
            parts.append(Part(dodge.name, dodge.amount))
        return self.sheet.numbers[key].plus(*parts)


def routine_key(attack: Attack) -> str:
    gear = attack.gear
    return f"{attack.use}/{gear.key}/{gear.enchantment}/{gear.name}"


def is_test(key: str) -> bool:
    return key.partition(".")[0] in _ROLLED_FAMILIES
