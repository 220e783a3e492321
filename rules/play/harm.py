"""Scripts for attacks, area dangers and falls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from rules.character.build import Bonus
from rules.character.vitals import DEAD_AT, ROUNDS_PER_MINUTE
from rules.dice import D6, D20, Dice, Group, parse
from rules.magic.workings import Workings
from rules.monsters.block import Extra
from rules.monsters.terms import ATTACHED_DEFENCE_PENALTY
from rules.numbers import Number, Part
from rules.play.checks import PERFECT
from rules.play.effect_states import ATTACHED, PARALYSIS, EffectState
from rules.play.questions import Question, Result, Who, a_test
from rules.play.stage import AddEffect, Drain, End, Stage
from rules.play.wounding import LEAST_DAMAGE, PLAIN, Exposure
from rules.tables.entries import DiceNotation
from rules.terms import BASE_DC, DAMAGE_KINDS, NUMBERS
from rules.text import Text

METRES_PER_FALL_DIE = 6
BREATH = "breath"
"""The key under which a monster's breaths are counted among the day's abilities."""
DAMAGE = Text("Damage", "Skada")
_AGAINST = Text("{save} against {what}", "{save} mot {what}")
_MORE_DAMAGE = Text("more damage", "mer skada")
_RIDERS = {
    "fortitude": Text("paralysis", "paralys"),
    "reflex": Text("blood drain", "blodsug"),
    "drain": Text("energy drain", "energisug"),
}
"""By the step of their save."""
_PERCENTILE = parse("1t100")


@dataclass(frozen=True)
class Paralyses:
    fortitude: Number
    dc: int
    minutes: int
    digests: bool = False
    rounds: DiceNotation | None = None
    new_save: bool = False


@dataclass(frozen=True)
class ExtraHarm:
    extra: Extra
    exposure: Exposure
    fortitude: Number | None = None


@dataclass(frozen=True)
class DrainsBlood:
    reflex: Number
    life_per_minute: int
    minutes: int | None = None


@dataclass(frozen=True)
class Blow:
    """One attack roll and all that hangs on it. The saves are the target's."""

    attacker: Who
    target: Who
    bonus: Number
    defence: int
    damage: DiceNotation | None
    damage_parts: tuple[Part, ...] = ()
    perfect_from: int = PERFECT
    perfect_doubles: bool = False
    miss_chance: int = 0
    miss_chance_rolls: int = 1
    paralyses: Paralyses | None = None
    drains_blood: DrainsBlood | None = None
    drains_energy: str = ""
    exposure: Exposure = PLAIN
    images: tuple[End, ...] = ()
    meets_guard: bool = False
    """It uses up the target's untrained shield."""
    side: str = "normal"
    extras: tuple[ExtraHarm, ...] = ()
    against_the_drain: tuple[Number, int] | None = None
    """A save against the energy drain, and its DC."""

    def run(self, stage: Stage, place: int) -> None:
        question = a_test(f"{place}/attack", "attack", self.attacker, self.bonus, self.defence)
        attack = stage.ask(
            replace(
                question,
                affects=(self.target,),
                dc_secret=self.target.is_monster,
                perfect_from=self.perfect_from,
                against=f"defence.{self.side}",
            )
        )
        if (
            not attack
            or not attack.success
            or not self._finds_target(stage, place)
            or self._finds_an_image(stage, place)
        ):
            return
        if self._wounds(stage, place, attack):
            self._poison(stage, place)
            self._riders(stage, place, attack)

    def _wounds(self, stage: Stage, place: int, attack: Result) -> bool:
        """Or needs none. What allows no save is part of the same wound, with one save against death."""
        plain = [(f"{place}/extra{n}", each) for n, each in enumerate(self.extras) if not each.fortitude]
        if not (self.damage or plain):
            return True
        amount = hidden = besides = 0
        if self.damage:
            if not (damage := stage.ask(self._damage_question(place, attack))):
                return False
            amount = max(LEAST_DAMAGE, damage.total)
            hidden = max(LEAST_DAMAGE, damage.total + damage.hidden) - amount
        for step, each in plain:
            if not (more := stage.ask(self._extra_question(step, each.extra))):
                return False
            besides += each.exposure.of(max(LEAST_DAMAGE, more.total))
        wound = stage, str(place), self.target, amount, place, self.attacker, hidden, besides
        return bool(self.exposure.wound(*wound))

    def _extra_question(self, step: str, extra: Extra) -> Question:
        kind = DAMAGE_KINDS.get(extra.deals or "")
        label = Text.join([DAMAGE, kind]) if kind else Text("Extra damage", "Extra skada")
        return Question(step, "damage", label, parse(extra.damage), self.attacker, affects=(self.target,))

    def _save(self, stage: Stage, step: str, number: Number, dc: int, against: Text) -> Result | None:
        secret = self.attacker.is_monster and not self.target.is_monster
        question = a_test(step, "save", self.target, number, dc, secret=secret)
        return stage.ask(replace(question, label=_AGAINST.format(save=number.label, what=against)))

    def _poison(self, stage: Stage, place: int) -> None:
        """The extra damage that allows a save."""
        for number, each in enumerate(self.extras):
            step, extra = f"{place}/extra{number}", each.extra
            if not each.fortitude:
                continue
            if not (save := self._save(stage, f"{step}/save", each.fortitude, extra.dc or 0, _MORE_DAMAGE)):
                continue
            is_spared = save.success and not extra.half_on_save
            if not is_spared and (more := stage.ask(self._extra_question(step, extra))):
                amount = area_damage(more.total, bool(save.success), extra.half_on_save)
                each.exposure.wound(stage, step, self.target, amount, place, self.attacker)

    def _finds_target(self, stage: Stage, place: int) -> bool:
        if not self.miss_chance:
            return True
        label = Text("Miss chance", "Misschans")
        for again in range(self.miss_chance_rolls):
            question = Question(f"{place}/find/{again}", "miss_chance", label, _PERCENTILE, self.attacker)
            result = stage.ask(replace(question, affects=(self.target,), dc=self.miss_chance + 1))
            if not result or result.success:
                return bool(result)
        return False

    def _finds_an_image(self, stage: Stage, place: int) -> bool:
        """Also while the die waits. Only its highest face is the real target."""
        if not (left := [each for each in self.images if not stage.has_ended(each)]):
            return False
        label, faces = Text("Among the images", "Bland spegelbilderna"), len(left) + 1
        question = Question(f"{place}/image", "miss_chance", label, Dice((Group(1, faces),)), self.attacker)
        result = stage.ask(replace(question, affects=(self.target,), dc=faces))
        if result and not result.success:
            told = Text("A mirror image bursts", "En spegelbild spricker")
            stage.end(f"{place}/image", left[-1:], told)
        return not (result and result.success)

    def _damage_question(self, place: int, attack: Result) -> Question:
        dice = parse(self.damage or "0")
        if attack.perfect and self.perfect_doubles:
            dice += Dice(dice.groups)
        key = self.bonus.key.replace("attack", "damage")
        return Question(
            f"{place}/damage",
            "damage",
            DAMAGE,
            dice,
            self.attacker,
            self.damage_parts,
            (self.target,),
            key=key,
        )

    def _riders(self, stage: Stage, place: int, attack: Result) -> None:
        def fails(step: str, number: Number, dc: int) -> bool:
            result = self._save(stage, f"{place}/{step}", number, dc, _RIDERS[step])
            return bool(result and not result.success)

        if (paralysis := self.paralyses) and fails("fortitude", paralysis.fortitude, paralysis.dc):
            self._paralyse(stage, place, paralysis)
        if (drain := self.drains_blood) and fails("reflex", drain.reflex, attack.total):
            name = Text("Sucks blood from {name}", "Suger blod av {name}").format(name=self.target.name)
            exposed = (Bonus("defence", ATTACHED_DEFENCE_PENALTY, name),)
            lasting = EffectState(
                name,
                ATTACHED,
                drain.minutes and drain.minutes * ROUNDS_PER_MINUTE,
                until="fight",
                bonuses=exposed,
                other=self.target.uid,
                amount=drain.life_per_minute,
            )
            stage.add_effect(f"{place}/attached", self.attacker, lasting)
        if self.drains_energy and (not self.against_the_drain or fails("drain", *self.against_the_drain)):
            stage.outcomes[f"{place}/drained"] = Drain(self.target, self.drains_energy)
            stage.tell(Text("{name} is drained of energy", "{name} drabbas av energisug"), self.target)

    def _paralyse(self, stage: Stage, place: int, paralysis: Paralyses) -> None:
        rounds: int | None = paralysis.minutes * ROUNDS_PER_MINUTE
        if paralysis.rounds:
            rounds = _rounds(stage, f"{place}/rounds", paralysis.rounds, self.attacker)
        if not rounds:
            return
        lasting = EffectState(
            Text("Engulfed", "Slukad") if paralysis.digests else Text("Paralysed", "Paralyserad"),
            PARALYSIS,
            rounds,
            helpless=True,
            tags=(PARALYSIS,),
            source=self.attacker,
            is_fatal=paralysis.digests,
        )
        if paralysis.new_save:
            lasting = replace(lasting, does=Workings(new_save="turn"), save="save.fortitude", dc=paralysis.dc)
        stage.add_effect(f"{place}/paralysed", self.target, lasting)


def _rounds(stage: Stage, step: str, notation: str, roller: Who) -> int | None:
    """Only the GM sees the roll. None while it waits."""
    if not (dice := parse(notation)).groups:
        return max(1, dice.maximum)
    result = stage.ask(Question(step, "dice", Text("Rounds", "Rundor"), dice, roller, gm_only=True))
    return max(1, result.total) if result else None


@dataclass(frozen=True)
class Assault:
    """One action's attacks: a single blow, a monster's routine, or those of a whole band."""

    blows: tuple[Blow, ...]
    kind: Literal["assault"] = "assault"

    def run(self, stage: Stage) -> None:
        for place, blow in enumerate(self.blows):
            blow.run(stage, place)


@dataclass(frozen=True)
class Danger:
    """One roll of damage for all, and a cover save each. With no DC, as in a fall, there is no save."""

    damage: DiceNotation
    victims: tuple[tuple[Who, Number], ...]
    dc: int | None = BASE_DC
    dc_secret: bool = False
    half_on_save: bool = False
    source: Who | None = None
    exposures: tuple[Exposure, ...] = ()
    """Of each victim."""
    kind: Literal["danger"] = "danger"
    every: DiceNotation | None = None
    """The rounds until its source can breathe again."""

    def run(self, stage: Stage) -> None:
        victims = tuple(who for who, _save in self.victims)
        damage = stage.ask(
            Question("damage", "damage", DAMAGE, parse(self.damage), self.source, affects=victims)
        )
        for (who, cover_save), exposure in zip_longest(self.victims, self.exposures[: len(victims)]):
            save: Result | None = Result(0, False)
            if self.dc is not None:
                save = stage.ask(a_test(who.uid, "save", who, cover_save, self.dc, secret=self.dc_secret))
            if damage and save:
                amount = area_damage(damage.total, bool(save.success), self.half_on_save)
                (exposure or PLAIN).wound(stage, who.uid, who, amount, by=self.source)
        if self.source and self.every and (rounds := _rounds(stage, "every", self.every, self.source)):
            winded = EffectState(Text("Out of breath", "Hämtar andan"), BREATH, rounds)
            stage.outcomes["winded"] = AddEffect(self.source, winded)


def death_save(who: Who, fortitude: Number, life: int) -> Question:
    """Its last part is always the life left."""
    parts = (*fortitude.parts, Part(NUMBERS["life"], life))
    label = Text("Save against death", "Tålighetsslag")
    return Question("", "death_save", label, D20, who, parts, dc=BASE_DC, is_test=True, key=fortitude.key)


def is_beyond_dying(parts: Sequence[Part]) -> bool:
    """By those of a `death_save`: one who fails it is dead at once."""
    return parts[-1].amount <= DEAD_AT


def area_damage(rolled: int, saved: bool, half_on_save: bool) -> int:
    damage = max(LEAST_DAMAGE, rolled)
    if not saved:
        return damage
    return damage // 2 if half_on_save else 0


def fall_dice(metres: int) -> Dice | None:
    count = metres // METRES_PER_FALL_DIE
    return Dice((Group(count, D6.maximum),)) if count else None


def blood_drained(attached: EffectState, rounds_before: int, rounds: int) -> int:
    """The life that a drainer takes, past any stamina, in `rounds` after having been attached so long."""
    if attached.rounds is not None:
        rounds = max(0, min(rounds, attached.rounds - rounds_before))
    before, after = (
        attached.amount * each // ROUNDS_PER_MINUTE for each in (rounds_before, rounds_before + rounds)
    )
    return after - before
