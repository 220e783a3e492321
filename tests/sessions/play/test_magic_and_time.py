from campaign.actions.house_rules import add_house_rule
from campaign.change import gm_change
from characters.vitals import rests
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import casting, dangers, gm_overrides, trials
from tests.cast import refusal


def priest(evening):
    """Caster level 4, Wisdom +1 and turning +1."""
    return evening.hero("Örjan", *["miracle_grade", "turning"] * 2, *["miracle_point"] * 6, wisdom=1)


def cast_on(evening, caster, key, targets=(), dice=()):
    uids = [each.uid for each in targets]
    return evening.rolling(dice, casting.cast_effect, evening.player(caster), caster.uid, key, uids)


def dying(evening):
    evening.cast.set_options(dying=True)
    tyra = evening.hero()
    gm_overrides.hurt_or_heal(evening.gm, tyra.uid, 7)
    evening.answer(11)
    return tyra


def test_shield_adds_four_once_stops_missiles_and_runs_out_after_seven_minutes(evening):
    arla = evening.mage("shield")
    witch = evening.foe(
        improvements={"read_spells": 1, "spell_grade": 1, "spell_point": 2}, spells=["magic_missile"]
    )
    cast_on(evening, arla, "shield"), cast_on(evening, arla, "shield")
    cast_on(evening, witch, "magic_missile", [arla])
    rests.let_time_pass(evening.gm, 69)
    assert [each.total for each in evening.now(arla).sheet.defence.values()] == [14, 14, 14]
    last_round = rests.let_time_pass(evening.gm, 1)
    assert evening.defence(arla) == 10
    cast_on(evening, witch, "magic_missile", [arla], [2])
    assert evening.health(arla) == (0, 2)
    gm_overrides.undo(evening.gm, last_round.pk)
    assert evening.defence(arla) == 14


def test_a_spell_must_pierce_resistance_and_fate_may_reroll_the_foes_save(evening):
    arla, troll = evening.mage("sleep", fate=1), evening.foe(spell_resistance=12)
    evening.fight(arla, troll)
    assert "no hold on Troll 1" in cast_on(evening, arla, "sleep", [troll], [9]).text_en
    resisted = cast_on(evening, arla, "sleep", [troll], [10, 12])
    assert not evening.now(troll).fighter.hindrance
    evening.reroll(arla, evening.roll(resisted, "save"), 11)
    assert evening.now(troll).fighter.hindrance
    assert evening.now(arla).vitals.effect_points_spent == 2


def test_protection_counts_only_against_the_evil_and_a_blessing_helps_attacks(evening):
    orjan, tyra = priest(evening), evening.hero(using=["dagger"])
    troll, mummy = evening.foe(), evening.foe("Mumie", evil_value=2)
    evening.fight(tyra, troll, mummy)
    cast_on(evening, orjan, "protection_from_evil", [tyra]), cast_on(evening, orjan, "bless", [tyra, orjan])
    assert [evening.roll(evening.attack(foe, tyra, 2)).dc for foe in (troll, mummy)] == [10, 12]
    evening.attack(tyra, troll, 14, 3)
    assert evening.health(troll) == (0, 17)


def test_the_spiritual_hammer_is_an_attack_for_four_rounds(evening):
    orjan, troll = priest(evening), evening.foe()
    evening.fight(orjan, troll)
    cast_on(evening, orjan, "spiritual_hammer")
    evening.attack(orjan, troll, 14, 6)
    assert evening.health(troll) == (0, 20 - 6 - 1)
    rests.let_time_pass(evening.gm, 4)
    assert evening.now(orjan).fighter.routines == {}


def test_turning_with_a_twelve_drives_off_two_mummies_before_anything_stronger(evening):
    orjan, wight, mummies = priest(evening), evening.foe(evil_value=4), evening.foes("Mumie", 3, evil_value=2)
    evening.fight(orjan, wight, *mummies, dice=[9, 8, 7])
    evening.rolling([12], trials.turn_evil, evening.anna, orjan.uid)
    assert [bool(evening.conditions(each)) for each in (wight, *mummies)] == [False, True, True, False]


def test_the_dying_lose_a_life_a_minute_and_the_gm_is_told_before_a_jump_kills(evening):
    tyra = dying(evening)
    rests.let_time_pass(evening.gm, 79)
    assert (evening.state(tyra), evening.health(tyra)) == ("dying", (0, -9))
    assert "Tyra may die" in refusal(rests.rest, evening.gm)
    night = rests.new_day(evening.gm, let_die=True)
    assert evening.state(tyra) == "dead"
    gm_overrides.undo(evening.gm, night.pk)
    evening.fight(tyra, evening.hero("Ulf"))
    evening.next_turn()
    assert evening.state(tyra) == "dead"


def test_the_dying_may_try_once_to_wake_and_first_aid_and_a_cure_save_them(evening):
    tyra, orjan = dying(evening), priest(evening)
    evening.rolling([12], trials.try_waking, evening.anna, tyra.uid)
    assert evening.state(tyra) == "dying_awake"
    evening.rolling([9], trials.give_first_aid, evening.anna, orjan.uid, tyra.uid)
    rests.new_day(evening.gm)
    assert (evening.state(tyra), evening.health(tyra)) == ("unconscious", (0, -1))
    cast_on(evening, orjan, "cure_light_wounds", [tyra], [1])
    assert (evening.state(tyra), evening.health(tyra)) == ("wounded", (0, 4))


def test_a_night_does_not_quietly_spare_anyone_their_death_save(evening):
    tyra = evening.hero()
    evening.rolling([2, 3], dangers.fall, evening.gm, [tyra.uid], 17)
    assert "Tyra may die" in refusal(rests.new_day, evening.gm)


def test_the_gm_sets_values_lays_conditions_and_undoes_both(evening):
    tyra = evening.hero(stamina=[6])
    assert "at most 5" in refusal(gm_overrides.set_values, evening.gm, tyra.uid, life=6)
    entry = gm_overrides.set_values(evening.gm, tyra.uid, life=2, stamina=1, hero_points=3)
    gm_overrides.add_condition(evening.gm, [tyra.uid], EffectState(Text.same("Blöt"), rounds=3))
    assert (evening.health(tyra), evening.conditions(tyra)) == ((1, 2), ["Blöt"])
    assert "Only the GM" in refusal(gm_overrides.end_condition, evening.anna, tyra.uid, tyra.ongoing.get().pk)
    gm_overrides.undo(evening.gm, tyra.history.unfiltered().first().pk)
    gm_overrides.undo(evening.gm, entry.pk)
    assert (evening.health(tyra), evening.conditions(tyra), evening.now(tyra).hero_points) == ((6, 5), [], 0)


def test_an_effect_on_several_rolls_its_damage_once_and_a_save_halves_it(evening):
    fields = {"name": {"en": "Sparks", "sv": "Gnistor"}, "grade": 1, "spell": True, "targets": "several"}
    with gm_change(evening.gm) as changing:
        add_house_rule(
            changing, "effects", fields | {"damage": {"dice": "1t8"}, "save_halves": True}, "sparks"
        )
    arla, band = evening.mage("sparks"), evening.foes("Vätte", 2)
    evening.fight(arla, *band, dice=[9, 8])
    cast_on(evening, arla, "sparks", band, [11, 7, 12])
    assert [evening.health(each) for each in band] == [(0, 13), (0, 17)]


def test_real_dice_for_a_spells_damage_are_not_taken_for_the_roll_against_resistance(evening):
    arla, troll = evening.mage("magic_missile"), evening.foe(spell_resistance=12)
    evening.fight(arla, troll)
    evening.rolling(
        [15], casting.cast_effect, evening.anna, arla.uid, "magic_missile", [troll.uid], faces=[3]
    )
    assert evening.now(troll).vitals.life == 20 - (3 + 1)
