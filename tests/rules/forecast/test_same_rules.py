"""From the same dice, the forecast's moves and the table's scripts leave the same wounds."""

from dataclasses import replace

import pytest

from rules.character.vitals import fold
from rules.forecast import moves
from rules.forecast.combatants import CombatantState
from rules.forecast.plans import routines_of
from rules.forecast.seeded_dice import SeededDice
from rules.magic.casts import Cast
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.options import Options
from rules.play.attacks import Tactics, blow
from rules.play.casting import casting
from rules.play.effect_states import EffectState
from rules.play.harm import Assault, Danger
from rules.play.stage import AddEffect, Stage, VitalChange
from rules.tables.book import BOOK
from rules.text import Text
from tests.rules.builds import judged, sheet
from tests.rules.forecast.arena import mage, priest, someone

TARGETS = [
    someone(name="Ada", life=6, stamina=3, defence=14, now={"life": 2}),
    someone(
        name="Bo", life=40, defence=9, stated={"save.fortitude": 4, "save.reflex": 5}, spell_resistance=15
    ),
    someone(name="Cia", life=9, effects=[EffectState(Text.same("Sköld"), stops=("magic_missile",))]),
]


def at_the_table(script, targets, luck):
    rolled = {}

    def ask(question):
        if question.step not in rolled:
            rolled[question.step] = question.dice.roll(luck.roll)
        return judged(question, rolled[question.step])

    stage = Stage(ask)
    script.run(stage)
    for fighter in (each.fighter for each in targets):
        own = [outcome for outcome in stage.outcomes.values() if outcome.who == fighter.who]
        held = [each.lasting.rounds for each in own if isinstance(each, AddEffect) and each.lasting.helpless]
        yield (
            fold([each.event for each in own if isinstance(each, VitalChange)], fighter.vitals),
            max(held, default=0),
        )


def assert_alike(script, targets, move, seeds=25):
    """The same bodies serve every seed, so that what they remember is put to the test."""
    bodies, seen = [CombatantState(each, SeededDice(0, 10**9)) for each in targets], set()
    for seed in range(seeds):
        for body in bodies:
            body.reset()
        move(bodies, SeededDice(seed, 10**9))
        lean = [(body.health.vitals, body.rounds_held) for body in bodies]
        assert lean == list(at_the_table(script, targets, SeededDice(seed, 10**9))), seed
        seen.add(str(lean))
    return len(seen)


def assert_blows_alike(attacker_sheet, options, seeds):
    attacker, outcomes = replace(someone().fighter, sheet=attacker_sheet), 0
    for strike in (strike for routine in routines_of(attacker) for strike in routine):
        for target in TARGETS[:2]:
            frozen = blow(attacker, strike, target.fighter, Tactics(), options)
            swing = moves.Swing(frozen)
            outcomes += assert_alike(
                Assault((frozen,)), [target], lambda bodies, luck, swing=swing: swing.at(*bodies, luck), seeds
            )
    return outcomes


def test_every_attack_in_the_bestiary():
    outcomes = [assert_blows_alike(MonsterSheet(each.block), Options(), 12) for each in bestiary().values()]
    assert sum(outcomes) > 8 * len(outcomes)


@pytest.mark.parametrize("doubles", [False, True])
def test_a_keen_sword_in_a_weak_hand(doubles):
    keen = ["weapon_training:greatsword", "feat:improved_critical/greatsword", *["combat_value"] * 8]
    swordsman = sheet(*keen, using=["greatsword"], strength=-4)
    assert swordsman.attacks[0].perfect_from == 19
    assert assert_blows_alike(swordsman, Options(perfect_doubles_damage=doubles), 150) > 12


@pytest.mark.parametrize("half", [False, True])
def test_a_breath(half):
    breath = bestiary()["drake"].block.breath.model_copy(update={"half_on_save": half, "dc": 13})
    saves = [each.fighter.sheet.cover_save for each in TARGETS]
    victims = tuple((each.fighter.who, save) for each, save in zip(TARGETS, saves, strict=True))

    def move(bodies, luck):
        moves.breathe(breath, [(body, save.total) for body, save in zip(bodies, saves, strict=True)], luck)

    assert assert_alike(Danger(breath.damage, victims, breath.dc, half_on_save=half), TARGETS, move) > 10


def _fire(**fields):
    fire = {"name": Text.same("Eld"), "grade": 1, "targets": "several", "save": "reflex"}
    return BOOK.amended([("effects", "fire", fire | {"damage": {"dice": "3t6", "at_most": 13}} | fields)])


@pytest.mark.parametrize(
    ("caster", "key", "groups"),
    [
        (mage(grade=3), "magic_missile", [[each] for each in TARGETS]),
        (priest(), "cure_light_wounds", [TARGETS[:1]]),
        (mage(book=_fire()), "fire", [TARGETS]),
        (mage(book=_fire(save_halves=True)), "fire", [TARGETS]),
    ],
)
def test_an_effect(caster, key, groups):
    fighter, outcomes = caster.fighter, 0
    cast = Cast(fighter.sheet, fighter.sheet.book.effects[key])

    def move(bodies, luck):
        moves.cast([(body, casting(cast, fighter, [body.fighter])) for body in bodies], luck)

    for targets in groups:
        outcomes += assert_alike(casting(cast, fighter, [each.fighter for each in targets]), targets, move)
    assert outcomes > len(groups)
