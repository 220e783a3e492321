"""About what an attack, a breath or an effect is worth, and a short cut for the commonest of them, a blow.

tests/rules/forecast/test_same_rules.py holds the short cut to its script.
"""

from functools import lru_cache

from rules.character.vitals import Kind
from rules.dice import D20, Dice, parse
from rules.forecast.combatants import CombatantState
from rules.forecast.field import Field
from rules.magic.casts import amount_of
from rules.play.casting import Casting
from rules.play.checks import FUMBLE, PERFECT, odds
from rules.play.harm import Assault, Blow, Danger, area_damage
from rules.play.questions import Result, judge
from rules.play.wounding import LEAST_DAMAGE, Exposure

_PARALYSIS_AS_DAMAGE = 10
_SHARES = {"none": 0, "half": 0.5, "whole": 1, "double": 2}
"""These two are only for choosing what to do."""


@lru_cache(maxsize=1024)
def _results(modifier: int, dc: int, perfect_from: int) -> dict[int, Result]:
    faces = range(FUMBLE, PERFECT + 1)
    return {face: judge(D20, [face], modifier, dc, is_test=True, perfect_from=perfect_from) for face in faces}


def _chance(modifier: int, dc: int) -> float:
    return odds(modifier, dc) / 100


def _felt(mean: float, exposure: Exposure) -> float:
    """Something of a roll can get past what is soaked, even where its mean does not."""
    return max(min(mean, LEAST_DAMAGE), mean - exposure.soaks) * _SHARES[exposure.share]


class Swing:
    """A `Blow`. Its script is run only for a hit that can do more than wound."""

    def __init__(self, blow: Blow, power: int = 0) -> None:
        self.power = power
        self._results = _results(blow.bonus.total, blow.defence, blow.perfect_from)
        self._exposure = blow.exposure
        has_rider = blow.paralyses or blow.drains_blood or blow.drains_energy or blow.extras
        does_more = has_rider or blow.miss_chance or blow.images or blow.exposure.losses
        self._script = Assault((blow,)) if does_more else None
        self._usual = self._perfect = None
        worth = 0.0
        if blow.damage:
            dice = parse(blow.damage).plus(sum(part.amount for part in blow.damage_parts))
            self._usual, self._perfect = dice, dice + Dice(dice.groups) if blow.perfect_doubles else dice
            worth = _felt(max(LEAST_DAMAGE, dice.mean), blow.exposure)
        for each in blow.extras:
            saved = _chance(each.fortitude.total, each.extra.dc or 0) if each.fortitude else 0
            spared = saved / (1 + each.extra.half_on_save)
            worth += _felt(parse(each.extra.damage).mean, each.exposure) * (1 - spared)
        if paralysis := blow.paralyses:
            worth += _PARALYSIS_AS_DAMAGE * (1 - _chance(paralysis.fortitude.total, paralysis.dc))
        finds_it = (1 - (blow.miss_chance / 100) ** blow.miss_chance_rolls) / (1 + len(blow.images))
        self.worth = worth * finds_it * _chance(blow.bonus.total, blow.defence)
        """About the mean damage."""

    def at(self, target: CombatantState, field: Field) -> None:
        attack = self._results[field.seeded.roll()]
        if not attack.success:
            return
        if self._script:
            field.run(self._script, {"0/attack": attack})
        elif dice := self._perfect if attack.perfect else self._usual:
            before = target.health
            target.apply(Kind.DAMAGE, self._exposure.of(max(LEAST_DAMAGE, field.seeded.total(dice))))
            if not target.health.can_act:
                field.settle(target, before)


def breath_worth(script: Danger) -> float:
    """Against its first victim."""
    mean, saved = round(parse(script.damage).mean), _chance(script.victims[0][1].total, script.dc or 0)
    on_save, on_failure = (area_damage(mean, each, script.half_on_save) for each in (True, False))
    return _felt(saved * on_save + (1 - saved) * on_failure, script.exposures[0])


def chance_to_take_hold(script: Casting, *, of_a_save: float = 0) -> float:
    """Of its first target. `of_a_save` is how much a successful save lets through."""
    target = script.targets[0]
    if target.is_immune or (script.hit_dice is not None and target.hit_dice > script.hit_dice):
        return 0
    pierces = _chance(script.penetration.total, target.spell_resistance) if target.spell_resistance else 1
    saved = _chance(target.save.total, script.dc) if target.save else 0
    return pierces * (1 - saved * (1 - of_a_save))


def spell_worth(script: Casting) -> float:
    """About the mean damage or healing of a `Casting` with one target."""
    amounts = (
        amount_of(round(parse(each.dice).mean), each.at_most, empowered=each.empowered, halved=False)
        * (_SHARES[script.targets[0].exposure.share] if each.what == "damage" else 1)
        for each in script.yields
        if each.what != "count"
    )
    return len(script.targets) * sum(amounts) * chance_to_take_hold(script, of_a_save=script.save_halves / 2)
