"""A creature as the rules of a fight see it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules import terms
from rules.character.build import Gear
from rules.character.sheet import Attack, Sheet
from rules.character.vitals import CANNOT_ACT, Condition, Vitals
from rules.dice import parse
from rules.magic.effects import Power
from rules.magic.workings import NOTHING, Workings
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet, Strike, strike_with
from rules.numbers import Number, Part
from rules.play.effect_states import ATTACHED, DODGE, LAST_ROUND, EffectState, keeps_from_its_turn
from rules.play.harm import BREATH
from rules.play.passing_time import LETS_GO, ran_out
from rules.play.questions import Who
from rules.play.stage import End
from rules.play.wounding import PLAIN, Exposure, Loss, share_taken, soaked, with_implied
from rules.text import Refused, Text

SITUATION = Text("The situation", "Omständigheter")
CONJURED = "conjured/"
"""It begins the key of an attack that an effect grants, and that takes no action."""
_LOSES_CONCENTRATION = Text("{name} loses concentration", "{name} tappar koncentrationen")
_ACTIVE_FAMILIES = ("attribute", "action")
_ROLLED_FAMILIES = ("attribute", "save", "cover_save", "action", "initiative")


@dataclass(frozen=True)
class Fighter:
    who: Who
    sheet: Sheet
    vitals: Vitals
    effects: Sequence[EffectState] = ()
    level: int = 0

    @property
    def block(self) -> StatBlock | None:
        return self.sheet.block if isinstance(self.sheet, MonsterSheet) else None

    @property
    def evil_value(self) -> int:
        return self.block.evil_value if self.block else 0

    @property
    def kind(self) -> str:
        return self.block.kind if self.block else "human"

    @property
    def hit_dice(self) -> int:
        """Its level, if it has none."""
        stated = self.block.hit_dice if self.block else None
        return max(1, len(parse(stated).sides) if stated else self.level)

    @cached_property
    def workings(self) -> list[Workings]:
        """Of its effects and its traits."""
        traits = self.block.traits if self.block else ()
        return [each.does for each in self.effects if each.does is not NOTHING] + [
            each.does for each in traits if each.does is not NOTHING
        ]

    def end_of(self, effect: EffectState) -> End:
        return End(self.who, effect.key, effect.serial)

    def lasting(self, key: str) -> EffectState | None:
        return next((each for each in self.effects if each.key == key), None)

    def has_feat(self, feat: str) -> bool:
        return any(choice.target.partition("/")[0] == feat for choice in self.sheet.feats)

    @property
    def is_passed_over(self) -> bool:
        return bool(keeps_from_its_turn(self.vitals, self.effects))

    @property
    def has_fled(self) -> bool:
        """By an effect."""
        return any(each.does.flees for each in self.effects)

    @property
    def stuck_in(self) -> EffectState | None:
        return next((each for each in self.effects if each.does.stuck), None)

    @property
    def hindrance(self) -> Text | None:
        """Why it cannot act, if it cannot."""
        state = keeps_from_its_turn(self.vitals, self.effects) or (self.stuck_in and self.stuck_in.name)
        return CANNOT_ACT.format(state=state) if state else None

    def check_can_act(self) -> None:
        if reason := self.hindrance:
            raise Refused(Text.join([self.who.name, reason], ": "))

    def can_test(self, key: str) -> bool:
        """Anyone makes a save, but an attribute or an action takes doing."""
        is_active = key in self.routines or key.partition(".")[0] in _ACTIVE_FAMILIES
        return not (is_active and self.is_passed_over)

    def check_can_test(self, key: str) -> None:
        if not self.can_test(key):
            self.check_can_act()

    def spares(self, other: Who) -> bool:
        """It is charmed by the other, or by one on the other's side."""
        charmers = (each.source for each in self.effects if each.does.charmed and each.source)
        return any(
            each.uid == other.uid or each.is_monster == other.is_monster != self.who.is_monster
            for each in charmers
        )

    def check_may_harm(self, others: Sequence["Fighter"]) -> None:
        if friend := next((each for each in others if self.spares(each.who)), None):
            reason = Text(
                "{name} is charmed, and will not harm {friend}.",
                "{name} är förhäxad och vill inte skada {friend}.",
            )
            raise Refused(reason.format(name=self.who.name, friend=friend.who.name))

    def obstacle_to_words(self) -> Text | None:
        if any(each.silenced for each in self.workings):
            return Text(
                "It needs words, and no sound can be made.", "Det kräver ord, och inget ljud går att få fram."
            )
        return None

    def is_proof_against(self, key: str, tags: Collection[str], source: "Fighter") -> bool:
        """Against an effect with this key and these tags."""
        barred = {
            tag
            for each in self.workings
            for tag in (*each.immune, *(each.immune_to_evil if source.evil_value else ()))
        }
        return not barred.isdisjoint(with_implied(tags)) or any(key in each.stops for each in self.effects)

    def exposure(self, tags: Collection[str]) -> Exposure:
        if not (self.effects or self.workings):
            return PLAIN
        name = self.who.name
        losses = [
            Loss(f"jolt{place}", (self.end_of(each),), ran_out(name, each))
            for place, each in enumerate(self.effects)
            if "wound" in each.does.ends_on
        ]
        if self.lasting(ATTACHED):
            lets_go = LETS_GO.format(name=name)
            losses.append(
                Loss("will", (End(self.who, ATTACHED),), lets_go, self.sheet.saves["will"], terms.BASE_DC)
            )
        if kept_up := self.kept_up:
            told = _LOSES_CONCENTRATION.format(name=name)
            test = self.tests.get("action.concentration") or self.tests["attribute.constitution"]
            losses.append(Loss("concentration", kept_up, told, test, terms.BASE_DC, adds_damage=True))
        return Exposure(share_taken(self.workings, tags), tuple(losses), soaked(self.workings, tags))

    @property
    def kept_up(self) -> tuple[End, ...]:
        """All that ends with its concentration."""
        own = [
            each
            for each in self.effects
            if "concentration" in each.does.ends_on and each.source and each.source.uid == self.who.uid
        ]
        return tuple(
            end for each in own for end in (self.end_of(each), *(End(who, each.key) for who in each.holds))
        )

    def ended_by_acting(self, *, is_hostile: bool) -> list[Loss]:
        name, found = self.who.name, []
        if kept_up := self.kept_up:
            found.append(Loss("concentration", kept_up, _LOSES_CONCENTRATION.format(name=name)))
        shy = (each for each in self.effects if is_hostile and "attacking" in each.does.ends_on)
        return found + [Loss(each.key, (self.end_of(each),), ran_out(name, each)) for each in shy]

    def last_round(self, before: Vitals, after: Vitals) -> EffectState | None:
        """What it gains by having just made its save against death."""

        def is_out_cold(vitals: Vitals) -> bool:
            return vitals.condition is Condition.UNCONSCIOUS and not vitals.saves_due

        if is_out_cold(after) and not is_out_cold(before) and any(each.last_round for each in self.workings):
            return EffectState(Text("Fights a last round", "Slåss en sista runda"), LAST_ROUND, rounds=1)
        return None

    @property
    def flanks(self) -> bool:
        return any(each.flanks for each in self.workings)

    @property
    def sees_invisible(self) -> bool:
        return any(each.sees_invisible for each in self.workings)

    @property
    def is_alert(self) -> bool:
        return any(each.alert for each in self.workings)

    @property
    def powers(self) -> list[Power]:
        """Those of its traits, which the GM sets off."""
        return [power for trait in (self.block.traits if self.block else ()) for power in trait.powers]

    def holding(self, gear: Gear) -> "Fighter":
        """With this weapon of its own in hand."""
        build = self.sheet.build
        held = (
            replace(each, equipped=each is gear) if each.table == "weapons" else each for each in build.gear
        )
        return replace(self, sheet=self.sheet.of(replace(build, gear=tuple(held))))

    def weapon_for(self, routine: str) -> Gear | None:
        return next((each.gear for each in self.sheet.attacks if routine_key(each) == routine), None)

    @property
    def can_be_turned(self) -> bool:
        return bool(self.evil_value) and self.vitals.can_act and not self.has_fled

    @property
    def breaths_left(self) -> int | None:
        """None: as often as it likes."""
        a_day = self.block.breath.uses_per_day if self.block and self.block.breath else 0
        return None if a_day is None else max(0, a_day - self.vitals.ability_uses.get(BREATH, 0))

    @property
    def can_breathe(self) -> bool:
        return self.breaths_left != 0 and not self.lasting(BREATH)

    @cached_property
    def routines(self) -> dict[str, tuple[Strike, ...]]:
        """All the attacks that it can make with one action, by a key that stays when gear changes hands."""
        sheet = self.sheet
        stated = sheet.stated_routines if isinstance(sheet, MonsterSheet) else []
        found = {f"stated/{place}": routine for place, routine in enumerate(stated)}
        for attack in sheet.attacks:
            found.setdefault(routine_key(attack), (strike_with(attack, sheet),))
        for each in self.effects:
            if each.strike:
                bonus = Number.of("attack", each.name, Part(each.name, each.amount))
                found[f"{CONJURED}{each.key}"] = (
                    Strike(each.name, "missile", bonus, parse(each.strike), tags=("enchanted",)),
                )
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

    def number_against(self, key: str, foe: "Fighter | None", tags: Collection[str] = ()) -> Number:
        """A defence, a save or another test, with what counts only against this foe or this kind of harm."""
        family = "save" if key == "cover_save" else key.partition(".")[0]
        tags = with_implied(tags)
        parts = [
            Part(bonus.label, bonus.amount)
            for each in self.effects
            for bonus in (
                *(each.against_evil if foe and foe.evil_value else ()),
                *(bonus for tag, bonus in each.against if tag in tags),
            )
            if bonus.number in (key, family)
        ]
        dodge = self.lasting(DODGE) if family == "defence" and self.has_feat("dodge") else None
        if dodge and foe and dodge.other == foe.who.uid:
            parts.append(Part(dodge.name, dodge.amount))
        return (self.sheet.numbers[key] if family in ("defence", "save") else self.test(key)).plus(*parts)


def routine_key(attack: Attack) -> str:
    gear = attack.gear
    return f"{attack.use}/{gear.key}/{gear.enchantment}/{gear.name}"


def is_test(key: str) -> bool:
    return key.partition(".")[0] in _ROLLED_FAMILIES
