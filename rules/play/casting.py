"""The script for a spell or miracle cast on its targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Literal

from rules.character.vitals import NOTHING_TO_HEAL, Event, Kind
from rules.dice import MAX_DICE, parse
from rules.magic.casts import Cast, amount_of
from rules.numbers import Number, Part
from rules.play.effect_states import PENETRATION, EffectState
from rules.play.fighters import Fighter
from rules.play.harm import DAMAGE
from rules.play.questions import Question, Who, a_test
from rules.play.stage import Stage, VitalChange
from rules.tables.entries import DiceNotation
from rules.text import Refused, Text


@dataclass(frozen=True)
class Target:
    who: Who
    save: Number | None = None
    spell_resistance: int = 0
    is_immune: bool = False


@dataclass(frozen=True)
class RolledAmount:
    """What an effect rolls: `what` is healing, damage or count."""

    what: str
    label: Text
    dice: DiceNotation
    at_most: int | None = None
    empowered: bool = False


@dataclass(frozen=True)
class Casting:
    caster: Who
    targets: tuple[Target, ...]
    dc: int
    penetration: Number
    save_halves: bool = False
    yields: tuple[RolledAmount, ...] = ()
    rolls_for_each: bool = False
    lasting: EffectState | None = None
    missiles: int = 1
    kind: Literal["casting"] = "casting"

    def run(self, stage: Stage) -> None:
        for each in self.yields:
            if each.what == "count" or not self.targets:
                for place in range(self.missiles if each.what == "damage" else 1):
                    if (amount := self._roll(stage, each, place)) is not None:
                        stage.tell(Text.same("{what}: {amount}"), what=each.label, amount=amount)
        saves: dict[Who, bool | None] = {}
        for place, target in enumerate(self.targets):
            if target.who not in saves:
                saves[target.who] = self._saves(stage, target)
            if (saved := saves[target.who]) is not None:
                self._take_effect(stage, place, target.who, saved)

    def _saves(self, stage: Stage, target: Target) -> bool | None:
        """None if nothing reaches the target, or not yet."""
        who = target.who
        if target.spell_resistance and not target.is_immune:
            dc = target.spell_resistance
            result = stage.ask(
                a_test(f"{who.uid}/pierce", "check", self.caster, self.penetration, dc, secret=True)
            )
            if not result:
                return None
            target = replace(target, is_immune=not result.success)
        if target.is_immune:
            stage.tell(Text("It has no hold on {name}", "Det biter inte på {name}"), who)
            return None
        if not target.save:
            return False
        question = a_test(f"{who.uid}/save", "save", who, target.save, self.dc, secret=self.caster.is_monster)
        result = stage.ask(replace(question, affects=(self.caster,)))
        return bool(result.success) if result else None

    def _take_effect(self, stage: Stage, place: int, who: Who, saved: bool) -> None:
        if saved and not self.save_halves:
            stage.tell(Text("{name} resists", "{name} står emot"), who)
            return
        for each in self.yields:
            if each.what == "count" or (amount := self._roll(stage, each, place, saved)) is None:
                continue
            if each.what == "damage":
                stage.harm(f"{who.uid}/{place}/wound", who, amount, place)
            else:
                stage.outcomes[f"{who.uid}/{place}/healed"] = VitalChange(
                    who, Event(Kind.HEAL, amount), place
                )
                stage.tell(Text("{name} is healed", "{name} läks"), who)
        if self.lasting and not saved:
            stage.add_effect(f"{who.uid}/lasting", who, self.lasting)

    def _roll(self, stage: Stage, what: RolledAmount, place: int, halved: bool = False) -> int | None:
        targets = self.targets[place : place + 1] if self.rolls_for_each else self.targets
        step = f"{place if self.rolls_for_each else 0}/{what.what}"
        affected = tuple(target.who for target in targets)
        result = stage.ask(
            Question(step, what.what, what.label, parse(what.dice), self.caster, affects=affected)
        )
        if not result:
            return None
        return amount_of(result.total, what.at_most, empowered=what.empowered, halved=halved)


def casting(cast: Cast, caster: Fighter, chosen: Sequence[Fighter]) -> Casting:
    """With no target chosen, the dice are rolled for the table to apply."""
    way = cast.way
    if way.range == "self" or way.strikes:
        chosen = [caster]
    elif (most := cast.most_targets) is not None and len(chosen) > most:
        reason = Text("{name} takes at most {most} targets.", "{name} kan ha högst {most} mottagare.")
        raise Refused(reason.format(name=cast.name, most=most))
    if cast.only_heals and chosen and not any(each.vitals.can_be_healed for each in chosen):
        raise Refused(NOTHING_TO_HEAL.format(name=Text.join(each.who.name for each in chosen)))
    if way.targets == "none" and cast.rounds and not cast.rolls:
        chosen = [caster]  # So that the clock keeps count of it.
    if way.missiles:
        chosen = list(islice(cycle(chosen), cast.missiles))
    labels = {"healing": Text("Healing", "Läkning"), "damage": DAMAGE, "count": way.counted}
    yields = tuple(
        RolledAmount(what, labels[what], str(cast.dice(rolled)), rolled.at_most, "empower" in cast.metamagic)
        for what, rolled in cast.rolls.items()
        if not way.strikes
    )
    penetration = cast.penetration
    if (boost := caster.lasting(PENETRATION)) and cast.manner.boost != PENETRATION:
        penetration = penetration.plus(Part(boost.name, boost.amount))
    return Casting(
        caster.who,
        tuple(_target(cast, caster, each) for each in chosen),
        cast.save_dc.total,
        penetration,
        way.save_halves,
        yields,
        rolls_for_each=bool(way.missiles),
        lasting=_effect_state(cast),
        missiles=min(cast.missiles, MAX_DICE),
    )


def _target(cast: Cast, caster: Fighter, target: Fighter) -> Target:
    way = cast.way
    if not cast.is_hostile or target.who == caster.who:
        return Target(target.who)
    return Target(
        target.who,
        None if way.save == "none" else target.number_against(f"save.{way.save}", caster),
        target.block.spell_resistance if target.block else 0,
        is_immune=any(cast.effect.key in each.stops for each in target.effects),
    )


def _effect_state(cast: Cast) -> EffectState | None:
    way = cast.way
    if way.duration == "instant" or not (way.duration or way.bonuses or way.condition):
        return None
    sometimes = list(zip((b for b in way.bonuses if b.only), cast.bonuses(conditional=True), strict=True))
    names = cast.sheet.book.numbers
    notes = (
        Text.join([names[b.number], Text.same(f"{b.amount:+d}"), stated.only], " ") for stated, b in sometimes
    )
    return EffectState(
        name=way.condition or cast.name,
        key=".".join(filter(None, [cast.effect.key, cast.manner.variant])),
        rounds=cast.rounds,
        bonuses=tuple(cast.bonuses()),
        against_evil=tuple(bonus for stated, bonus in sometimes if stated.against_evil),
        note=Text.join(notes),
        helpless=way.helpless,
        amount=cast.strike_bonus if way.strikes else 0,
        stops=way.stops,
        strike=str(cast.dice(way.damage)) if way.strikes and way.damage else None,
    )
