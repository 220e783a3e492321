"""From the same dice, the forecast's short cut for a blow leaves the same wounds as the table's script."""

from dataclasses import replace

import pytest

from rules.forecast.combatants import CombatantState
from rules.forecast.field import Field
from rules.forecast.moves import Swing
from rules.forecast.plans import routines_of
from rules.forecast.seeded_dice import SeededDice
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.options import Options
from rules.play.attacks import Tactics, blow
from rules.play.harm import Assault
from tests.rules.builds import sheet
from tests.rules.forecast.arena import someone

TARGETS = [
    someone(name="Ada", life=6, stamina=3, defence=14, now={"life": 2}),
    someone(name="Bo", life=40, defence=9, stated={"save.fortitude": 4, "save.reflex": 5}),
    someone(name="Cia", life=40, defence=9, traits=bestiary()["werewolf"].block.traits),
]


def after(move, target, seed):
    luck = SeededDice(seed, 10**9)
    body = CombatantState(target, luck)
    move(body, Field([body], 1, Options(), luck))
    return body.health.vitals, body.guise.is_out


def assert_blows_alike(attacker_sheet, options, seeds):
    """Gives how many different outcomes there were."""
    attacker, seen = replace(someone().fighter, sheet=attacker_sheet), set()
    for strike in (strike for routine in routines_of(attacker) for strike in routine):
        for target in TARGETS:
            frozen = blow(attacker, strike, target.fighter, Tactics(), options)
            swing, script = Swing(frozen), Assault((frozen,))
            for seed in range(seeds):
                short = after(swing.at, target, seed)
                assert short == after(lambda _body, field, script=script: field.run(script), target, seed)
                seen.add(short)
    return len(seen)


def test_every_attack_in_the_bestiary():
    outcomes = [assert_blows_alike(MonsterSheet(each.block), Options(), 12) for each in bestiary().values()]
    assert sum(outcomes) > 8 * len(outcomes)


@pytest.mark.parametrize("doubles", [False, True])
def test_a_keen_sword_in_a_weak_hand(doubles):
    keen = ["weapon_training:greatsword", "feat:improved_critical/greatsword", *["combat_value"] * 8]
    swordsman = sheet(*keen, using=["greatsword"], strength=-4)
    assert swordsman.attacks[0].perfect_from == 19
    assert assert_blows_alike(swordsman, Options(perfect_doubles_damage=doubles), 150) > 12
