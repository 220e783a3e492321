"""The table's scripts without their words: built from the same frozen numbers, they ask for the same dice.

tests/rules/forecast/test_same_rules.py holds each to its script.
"""

from collections.abc import Sequence
from functools import lru_cache

from rules.character.vitals import ROUNDS_PER_MINUTE, Kind
from rules.dice import D20, Dice, parse
from rules.forecast.combatants import CombatantState
from rules.forecast.seeded_dice import SeededDice
from rules.magic.casts import amount_of
from rules.monsters.block import Breath
from rules.play.casting import Casting, RolledAmount, Target
from rules.play.checks import FUMBLE, PERFECT, odds, succeeds
from rules.play.harm import LEAST_DAMAGE, Blow, area_damage
from rules.play.questions import Result, judge

_PARALYSIS_AS_DAMAGE = 10
"""Only for choosing between attacks."""


@lru_cache(maxsize=1024)
def _results(modifier: int, dc: int, perfect_from: int) -> dict[int, Result]:
    faces = range(FUMBLE, PERFECT + 1)
    return {face: judge(D20, [face], modifier, dc, is_test=True, perfect_from=perfect_from) for face in faces}


def _chance(modifier: int, dc: int) -> float:
    return odds(modifier, dc) / 100


class Swing:
    """A `Blow`."""

    def __init__(self, blow: Blow) -> None:
        self._results = _results(blow.bonus.total, blow.defence, blow.perfect_from)
        self._paralyses = blow.paralyses
        self._usual = self._perfect = None
        worth = 0.0
        if blow.damage:
            dice = parse(blow.damage).plus(sum(part.amount for part in blow.damage_parts))
            self._usual, self._perfect = dice, dice + Dice(dice.groups) if blow.perfect_doubles else dice
            worth = max(LEAST_DAMAGE, dice.mean)
        if paralysis := blow.paralyses:
            worth += _PARALYSIS_AS_DAMAGE * (1 - _chance(paralysis.fortitude.total, paralysis.dc))
        self.worth = worth * _chance(blow.bonus.total, blow.defence)
        """About the mean damage."""

    def at(self, target: CombatantState, seeded: SeededDice) -> bool:
        """Whether it hit."""
        attack = self._results[seeded.roll()]
        if not attack.success:
            return False
        if dice := self._perfect if attack.perfect else self._usual:
            target.apply(Kind.DAMAGE, max(LEAST_DAMAGE, seeded.total(dice)))
        if (held := self._paralyses) and not succeeds(seeded.roll(), held.fortitude.total, held.dc):
            target.rounds_held = held.minutes * ROUNDS_PER_MINUTE
        return True


def breath_worth(breath: Breath, cover_save: int) -> float:
    mean, saved = round(parse(breath.damage).mean), _chance(cover_save, breath.dc)
    on_save, on_failure = (area_damage(mean, each, breath.half_on_save) for each in (True, False))
    return saved * on_save + (1 - saved) * on_failure


def breathe(breath: Breath, victims: Sequence[tuple[CombatantState, int]], seeded: SeededDice) -> None:
    """A `Danger`. Each victim comes with its cover save."""
    rolled = seeded.total(parse(breath.damage))
    for victim, cover_save in victims:
        saved = succeeds(seeded.roll(), cover_save, breath.dc)
        victim.apply(Kind.DAMAGE, area_damage(rolled, saved, breath.half_on_save))


def spell_worth(script: Casting) -> float:
    """About the mean damage or healing of a `Casting` with one target."""
    target = script.targets[0]
    worth = len(script.targets) * sum(
        _amount(each, round(parse(each.dice).mean)) for each in script.yields if each.what != "count"
    )
    pierces = _chance(script.penetration.total, target.spell_resistance) if target.spell_resistance else 1
    saved = _chance(target.save.total, script.dc) if target.save else 0
    return 0 if target.is_immune else worth * pierces * (1 - (saved / 2 if script.save_halves else saved))


def cast(aimed: Sequence[tuple[CombatantState, Casting]], seeded: SeededDice) -> None:
    """A `Casting`, given as what it would be for each of its targets alone."""
    rolled: dict[str, int] = {}
    for state, script in aimed:
        saved = _saves(script, script.targets[0], seeded)
        if saved is None or (saved and not script.save_halves):
            continue
        for _missile in script.targets:
            seeded.spend(1)
            for each in script.yields:
                if each.what == "count":
                    continue
                if script.rolls_for_each or each.what not in rolled:
                    rolled[each.what] = seeded.total(parse(each.dice))
                kind = Kind.DAMAGE if each.what == "damage" else Kind.HEAL
                state.apply(kind, _amount(each, rolled[each.what], halved=saved))


def _amount(what: RolledAmount, total: int, *, halved: bool = False) -> int:
    return amount_of(total, what.at_most, empowered=what.empowered, halved=halved)


def _saves(script: Casting, target: Target, seeded: SeededDice) -> bool | None:
    """None if nothing reaches the target."""
    resistance = target.spell_resistance
    if target.is_immune or (resistance and not succeeds(seeded.roll(), script.penetration.total, resistance)):
        return None
    return succeeds(seeded.roll(), target.save.total, script.dc) if target.save else False
