from dataclasses import replace

import pytest

from rules.character.sheet import Sheet
from rules.character.vitals import Vitals
from rules.magic.casts import Manner
from rules.numbers import Number, Part
from rules.options import Options
from rules.play import harm, scripts, stances, trials
from rules.play.aiming import casting
from rules.play.attacks import Tactics, assault, perfect_from
from rules.play.casting import Target
from rules.play.fighters import Fighter
from rules.play.order import wavers
from rules.play.questions import Who
from rules.play.stage import Stage, VitalChange
from rules.text import Text
from tests.rules.builds import judged, refusal, sheet
from tests.rules.casters import cast, mage


def fighter(name, its_sheet=None, *effects):
    its_sheet = its_sheet or sheet()
    bonuses = tuple(bonus for each in effects for bonus in each.bonuses)
    return Fighter(
        Who(name, Text.same(name)), Sheet(replace(its_sheet.build, bonuses=bonuses)), Vitals(), effects
    )


def plus(amount):
    return Number.of("save", Text.same("Save"), Part(Text.same("Bonus"), amount))


def played(script, *faces):
    """The stage after the stored script has used up exactly these faces."""
    left, answers = list(faces), {}

    def ask(question):
        if question.step not in answers:
            thrown = [left.pop(0) for _ in question.dice.sides]
            answers[question.step] = judged(question, thrown)
        return answers[question.step]

    stage = Stage(ask)
    scripts.restored(scripts.stored(script)).run(stage)
    assert not left
    return stage


def wounds(script, *faces):
    outcomes = played(script, *faces).outcomes.values()
    return [(each.who.uid, each.event.amount) for each in outcomes if isinstance(each, VitalChange)]


def attack(attacker, target=None, use="", options=None, **tactics):
    routine = next(strikes for key, strikes in attacker.routines.items() if key.startswith(use))
    return assault(
        [(attacker, routine)], [target or fighter("foe")], Tactics(**tactics), options or Options()
    )


def armed(*codes, weapon="dagger", **details):
    return fighter("hero", sheet(*codes, using=[weapon], **details))


@pytest.mark.parametrize(("side", "defence"), [("", 17), ("touch", 13), ("behind", 15)])
def test_an_attack_meets_the_defence_that_applies(side, defence):
    target = sheet("defence", "shield_training:medium", using=["leather", "medium_shield"], dexterity=2)
    script = attack(armed(), fighter("foe", target), side=side)
    assert (wounds(script, defence - 1), wounds(script, defence, 3)) == ([], [("foe", 3)])


@pytest.mark.parametrize(("metres", "penalty"), [(3, 0), (4, -2), (6, -2), (7, -4)])
def test_an_attack_takes_the_penalty_for_range(metres, penalty):
    script = attack(armed(dexterity=1, strength=3), use="thrown", metres=metres)
    assert script.blows[0].bonus.total == 1 + penalty


def test_an_untrained_weapon_is_minus_four_and_gets_no_extra_attack():
    hero = armed("combat_value", weapon="longsword", strength=2)
    assert attack(hero).blows[0].bonus.total == -1
    assert "trained weapon" in refusal(attack, hero, boost="extra_attack").en
    assert wounds(attack(armed(), boost="extra_attack"), 10, 1, 10, 2) == [("foe", 1), ("foe", 2)]


def test_a_one_misses_a_twenty_hits_and_a_hit_does_at_least_one():
    assert wounds(attack(armed(), modifier=30), 1) == []
    assert wounds(attack(armed(strength=-3), modifier=-30), 20, 1) == [("foe", 1)]


def test_a_perfect_hit_may_roll_the_dice_twice_but_adds_strength_once():
    script = attack(armed(strength=2), options=Options(perfect_doubles_damage=True))
    assert wounds(script, 20, 3, 4) == [("foe", 9)]


@pytest.mark.parametrize(
    ("weapon", "boost", "extra"),
    [("dagger", "", 3), ("staff", "", 6), ("dagger", "power_attack", 6), ("staff", "power_attack", 9)],
)
def test_power_attack_for_three(weapon, boost, extra):
    hero = armed("feat:power_attack", *["combat_value"] * 3, weapon=weapon, strength=1)
    script = attack(hero, power=3, boost=boost)
    assert (wounds(script, 8), wounds(script, 9, 2)) == ([], [("foe", 2 + 1 + extra)])
    assert "at most the combat value" in refusal(attack, hero, power=4).en


def test_a_hero_point_triples_the_perfect_range_and_still_only_twenty_hits_by_itself():
    assert [perfect_from(with_feat, boosted=True) for with_feat in (19, 17, 15)] == [18, 15, 12]
    hero = armed("feat:improved_critical/dagger", *["combat_value"] * 8)
    keen = {"boost": "improved_critical", "options": Options(perfect_doubles_damage=True)}
    assert wounds(attack(hero, **keen), 18, 1, 2) == [("foe", 3)]
    assert wounds(attack(hero, modifier=-20, **keen), 19) == []


def test_blind_fight_rolls_the_miss_chance_twice_and_a_hero_point_not_at_all():
    blind = armed("feat:blind_fight")
    assert wounds(attack(armed(), miss_chance=50), 15, 50) == []
    assert wounds(attack(blind, miss_chance=50), 15, 50, 51, 2) == [("foe", 2)]
    assert wounds(attack(blind, miss_chance=50, boost="blind_fight"), 15, 2) == [("foe", 2)]


@pytest.mark.parametrize(("boosted", "defensive", "expert", "dodging"), [(False, 2, 3, 1), (True, 4, 6, 2)])
def test_stances_trade_attack_for_defence_and_a_hero_point_doubles_the_gain(
    boosted, defensive, expert, dodging
):
    feats = "feat:combat_expertise", "feat:dodge"
    hero, foe = armed(*feats, *["combat_value"] * 3, intelligence=1, dexterity=1), fighter("foe")

    def change(stance, against=foe):
        taker = fighter("hero", hero.sheet, stance)
        return taker.sheet.attacks[0].bonus.total - 3, taker.number_against(
            "defence.normal", against
        ).total - 11

    assert change(stances.defensively(boosted)) == (-4, defensive)
    assert change(stances.expertise(hero, 3, boosted)) == (-3, expert)
    assert change(dodge := stances.dodge(hero, foe, boosted)) == (0, dodging)
    assert change(dodge, fighter("another")) == (0, 0)
    assert "from 1 to 3" in refusal(stances.expertise, hero, 4).en


def test_an_untrained_medium_shield_meets_one_blow_and_a_large_one_none_in_melee():
    for shield, defences in ("medium_shield", [12, 10]), ("large_shield", [10, 10]):
        bearer = fighter("foe", sheet(using=[shield]))
        raised = fighter("foe", bearer.sheet, stances.untrained_shield(bearer))
        assert [blow.defence for blow in attack(armed(), raised, boost="extra_attack").blows] == defences


@pytest.mark.parametrize(("half", "hurt"), [(False, [("a", 7)]), (True, [("a", 7), ("b", 3)])])
def test_a_cover_save_avoids_an_area_danger_or_halves_it(half, hurt):
    victims = (fighter("a").who, plus(0)), (fighter("b").who, plus(1))
    assert wounds(harm.Danger("2t6", victims, half_on_save=half), 3, 4, 9, 9) == hurt


def test_a_fall_is_a_die_for_each_full_six_metres():
    assert [str(harm.fall_dice(metres)) for metres in (5, 6, 11, 12)] == ["None", "1t6", "1t6", "2t6"]


def test_a_band_wavers_when_half_are_gone():
    assert [wavers([True] * up + [False] * (6 - up)) for up in (4, 3, 1, 0)] == [False, True, True, False]


def test_an_opposed_tie_is_rolled_again():
    script = trials.Opposed(trials.Try(fighter("a").who, plus(2)), trials.Try(fighter("b").who, plus(0)))
    assert [text.en for text in played(script, 8, 10, 5, 8).news] == ["b wins"]


def test_each_missile_has_its_own_die_aimed_or_not():
    caster, foes = fighter("mage", mage(3)), [fighter("a"), fighter("b")]
    spell = cast(caster.sheet, "magic_missile")
    assert wounds(casting(spell, caster, foes), 1, 2, 3) == [("a", 2), ("b", 3), ("a", 4)]
    assert len(played(casting(spell, caster, []), 1, 2, 3).news) == 3


@pytest.mark.parametrize(
    ("boost", "dc", "penetration", "rounds"),
    [
        ("", 15, 6, 40),
        ("spell_focus", 16, 6, 40),
        ("spell_penetration", 15, 8, 40),
        ("caster_level", 17, 8, 60),
        ("extend", 15, 6, 80),
    ],
)
def test_what_a_hero_point_does_for_a_spell(boost, dc, penetration, rounds):
    caster = fighter("mage", mage(2, "feat:spell_focus/sleep", "feat:spell_penetration", "feat:extend"))
    spell = cast(caster.sheet, "sleep", boost=boost)
    script = casting(spell, caster, [fighter("a")])
    assert (script.dc, script.penetration.total, script.lasting.rounds) == (dc, penetration, rounds)
    assert spell.cost == 1


def test_metamagic_bought_with_a_hero_point_costs_no_more():
    caster = fighter("mage", mage(4, "feat:heighten"))
    heightened = cast(caster.sheet, "sleep", boost="heighten")
    assert (heightened.grade, heightened.cost) == (4, 1)
    assert (cast(caster.sheet, "sleep").save_dc.total, heightened.save_dc.total) == (18, 21)
    novice = fighter("mage", mage(1, "feat:maximise", "feat:empower"))
    for boost, faces, damage in ("maximise", [], 5), ("empower", [3], 6):
        spell = replace(cast(novice.sheet, "magic_missile"), manner=Manner(boost=boost))
        assert wounds(casting(spell, novice, [fighter("a")]), *faces) == [("a", damage)]


def test_a_save_may_halve_an_effect():
    caster = fighter("mage", mage())
    script = casting(cast(caster.sheet, "magic_missile"), caster, [])
    targets = tuple(Target(fighter(name).who, plus(0)) for name in "ab")
    burst = replace(script, targets=targets, save_halves=True, rolls_for_each=False)
    assert wounds(burst, 11, 4, 12) == [("a", 5), ("b", 2)]
