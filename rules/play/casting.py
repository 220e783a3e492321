"""The script for a spell, a miracle or a monster's power, used on its targets."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.character.vitals import Event, Kind
from rules.dice import D20, parse
from rules.magic.casts import amount_of
from rules.numbers import Number
from rules.play.checks import FUMBLE
from rules.play.effect_states import EffectState
from rules.play.questions import Question, Who, a_test
from rules.play.stage import AddEffect, Stage, VitalChange
from rules.play.struggles import Struggle
from rules.play.wounding import PLAIN, Exposure, Loss
from rules.random_tables import included_tables
from rules.tables.entries import DiceNotation
from rules.text import Text

MOST_IMAGES = 20
WAYWARD = "wayward"
MISHAP = "mishap"
_TURNED = "~"
"""It ends the steps of a spell that runs backwards."""
_NO_HOLD = Text("It has no hold on {name}", "Det biter inte på {name}")


@dataclass(frozen=True)
class Target:
    who: Who
    save: Number | None = None
    spell_resistance: int = 0
    is_immune: bool = False
    hit_dice: int = 1
    exposure: Exposure = PLAIN
    lifted: tuple[Loss, ...] = ()
    """What ends at once."""
    struggles: tuple[Struggle, ...] = ()
    """What a roll may end."""
    is_cancelled: bool = False
    """It had the opposite effect, and is left with neither."""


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
    counts: str = ""
    """What the count is of, if the table can use it: "images", "hit_dice" or "rounds"."""
    hit_dice: int | None = None
    """How many it has for its targets, in their order."""
    on_success: bool = False
    """It takes hold of those who succeed at their roll."""
    kept_up: EffectState | None = None
    """On a caster who must concentrate."""
    is_wayward: bool = False
    backwards: "Casting | None" = None
    """What a wayward spell does if it runs backwards."""
    kind: Literal["casting"] = "casting"

    def run(self, stage: Stage) -> None:
        mishap = self._mishap(stage) if self.is_wayward else ""
        if mishap == "backwards" and self.backwards:
            self.backwards._take_its_course(backstage := Stage(lambda each: stage.ask(_turned(each))))
            stage.outcomes |= {step + _TURNED: each for step, each in backstage.outcomes.items()}
            stage.news += backstage.news
        elif not mishap:
            self._take_its_course(stage)

    def _mishap(self, stage: Stage) -> str:
        """What it does to the spell. While a die waits, nothing comes of it."""
        table = included_tables()["mishaps"]
        label = Text("Wayward magic", "Nyckfull magi")
        control = stage.ask(Question("wayward", WAYWARD, label, D20, self.caster, dc=FUMBLE + 1))
        if control and control.success:
            return ""
        rolled = control and stage.ask(Question(MISHAP, WAYWARD, table.name, table.dice, self.caster))
        if not rolled:
            return "fails"
        stage.tell((entry := table.entry_at(rolled.total)).text)
        return entry.does

    def _take_its_course(self, stage: Stage) -> None:
        count = None
        for each in self.yields:
            if each.what == "count" or not self.targets:
                for place in range(self.missiles if each.what == "damage" else 1):
                    if (amount := self._roll(stage, each, place)) is not None:
                        stage.tell(Text.same("{what}: {amount}"), what=each.label, amount=amount)
                    count = amount if each.what == "count" else count
        if self.counts and count is None:
            return
        saves: dict[Who, bool | None] = {}
        for place, target in enumerate(
            self._within(stage, count if self.counts == "hit_dice" else self.hit_dice)
        ):
            if target.who not in saves:
                saves[target.who] = self._saves(stage, target)
            if (saved := saves[target.who]) is not None:
                self._take_effect(stage, place, target, saved, count or 0)
        if self.kept_up:
            stage.outcomes["kept_up"] = AddEffect(self.caster, self.kept_up)

    def _within(self, stage: Stage, hit_dice: int | None) -> list[Target]:
        """One who saves has used up its share all the same."""
        if hit_dice is None:
            return list(self.targets)
        reached = []
        for each in self.targets:
            is_reached = not each.is_immune and each.hit_dice <= hit_dice
            hit_dice -= each.hit_dice * is_reached
            reached.append(replace(each, is_immune=not is_reached))
        return sorted(reached, key=lambda each: each.is_immune)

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
            stage.tell(_NO_HOLD, who)
            return None
        if not target.save:
            return False
        question = a_test(f"{who.uid}/save", "save", who, target.save, self.dc, secret=self.caster.is_monster)
        result = stage.ask(replace(question, affects=(self.caster,)))
        return bool(result.success) != self.on_success if result else None

    def _take_effect(self, stage: Stage, place: int, target: Target, saved: bool, count: int) -> None:
        who = target.who
        if saved and not self.save_halves:
            resists = Text("{name} resists", "{name} står emot")
            stage.tell(
                Text("Nothing comes of it for {name}", "Det blir inget av det för {name}")
                if self.on_success
                else resists,
                who,
            )
            return
        for each in self.yields:
            if each.what == "count" or (amount := self._roll(stage, each, place, saved)) is None:
                continue
            if each.what == "damage":
                target.exposure.wound(stage, f"{who.uid}/{place}", who, amount, place, self.caster)
            else:
                stage.outcomes[f"{who.uid}/{place}/healed"] = VitalChange(
                    who, Event(Kind.HEAL, amount), place
                )
                stage.tell(Text("{name} is healed", "{name} läks"), who)
        if saved:
            return
        for loss in target.lifted:
            stage.end(f"{who.uid}/{loss.name}", loss.ends, loss.told)
        for number, struggle in enumerate(target.struggles):
            struggle.run(stage, f"{who.uid}/lift{number}")
        if self.lasting and not target.is_cancelled:
            self._leave(stage, who, self.lasting, count)

    def _leave(self, stage: Stage, who: Who, lasting: EffectState, count: int) -> None:
        if self.counts == "images":
            for serial in range(1, min(count, MOST_IMAGES) + 1):
                stage.outcomes[f"{who.uid}/image{serial}"] = AddEffect(who, replace(lasting, serial=serial))
        elif self.counts == "rounds":
            # In the step's name, so that another count lays it anew.
            stage.add_effect(f"{who.uid}/lasting{count}", who, replace(lasting, rounds=count))
        elif lasting.is_placed:
            stage.outcomes[f"{who.uid}/lasting"] = AddEffect(who, lasting)
        else:
            stage.add_effect(f"{who.uid}/lasting", who, lasting)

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


def _turned(question: Question) -> Question:
    return replace(question, step=question.step + _TURNED)
