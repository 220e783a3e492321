"""Each spell and miracle does what its text says. The casters' DC is 14, and foes save at +0."""

import pytest

from characters.vitals import rests, wounds
from rules.dice import parse
from rules.play.attacks import Tactics
from rules.play.clock import ROUNDS_PER_DAY
from sessions.play import attacks, dangers, gm_overrides, trials
from tests.cast import refusal
from tests.effects.steps import beast, beasts, cast_on, lay, life, mage, priest, remarks, warlock


def test_sleep_takes_four_hit_dice_the_weakest_first_and_never_the_undead(evening):
    arla, goblins = mage(evening), beasts(evening, "vatte", 3)
    wolf, skeleton, drake = (beast(evening, key) for key in ("wolf", "skeleton", "drake"))
    everyone = [drake, wolf, skeleton, *goblins]
    evening.fight(arla, *everyone, dice=[20, 9, 8, 7, 6])
    cast_on(evening, arla, "sleep", everyone, [1, 1, 20])
    assert [evening.conditions(each) for each in everyone] == [[], [], [], ["Asleep"], ["Asleep"], []]


def test_sleep_reaches_four_of_nine(evening):
    arla, goblins = mage(evening), beasts(evening, "vatte", 9)
    evening.fight(arla, *goblins, dice=[20, 1])
    cast_on(evening, arla, "sleep", goblins, [1] * 4)
    assert sum(bool(evening.conditions(each)) for each in goblins) == 4


def test_a_wound_wakes_and_fate_or_undo_puts_the_sleeper_back(evening):
    arla, foe = (
        mage(evening, using=["dagger"], fate=1),
        evening.foe(hit_dice=None, life=5, defence=10, bonus=0, damage="1"),
    )
    evening.fight(arla, foe)
    cast_on(evening, arla, "sleep", foe, [1])
    stab = evening.attack(arla, foe, 15, 1)
    assert (evening.conditions(foe), "wakes" in stab.text_en) == ([], True)
    evening.reroll(arla, evening.roll(stab, "attack"), 2)
    assert evening.conditions(foe) == ["Asleep"]
    kick = gm_overrides.hurt_or_heal(evening.gm, foe.uid, 1)
    assert evening.conditions(foe) == []
    gm_overrides.undo(evening.gm, kick.pk)
    assert (evening.conditions(foe), life(evening, foe)) == (["Asleep"], 5)


def test_a_sleeper_who_is_felled_is_not_said_to_wake(evening):
    tyra, foes = evening.hero(using=["dagger"]), evening.foes("Vätte", 2, life=1)
    evening.fight(tyra, *foes, dice=[20, 1])
    for each in foes:
        lay(evening, each, "asleep")
    evening.attack(tyra, foes[0], 19, 4, 1)
    evening.rolling([1], gm_overrides.hurt_or_heal, evening.gm, foes[1].uid, 4)
    assert not evening.cast.campaign.log.unfiltered().filter(text_en__contains="wakes")


def test_damage_noted_on_the_sheet_wakes_too(evening):
    tyra = evening.hero()
    lay(evening, tyra, "asleep")
    wounds.record_damage(evening.anna, tyra, 1)
    assert evening.conditions(tyra) == []


@pytest.mark.parametrize(
    ("key", "is_taken"),
    [
        ("vatte", True),
        ("troll", True),
        ("tomte", True),
        ("skeleton", False),
        ("wolf", False),
        ("drake", False),
    ],
)
def test_charm_takes_humanoids_and_the_lowly_that_understand(evening, key, is_taken):
    arla, foe = mage(evening), beast(evening, key)
    evening.fight(arla, foe)
    cast_on(evening, arla, "charm_person", foe, [1] * is_taken)
    assert evening.conditions(foe) == ["Charmed"] * is_taken


def test_the_charmed_save_at_five_more_in_a_fight_spare_the_party_and_save_again_when_attacked(evening):
    arla, tyra, guard = mage(evening), evening.hero(using=["dagger"]), evening.foe(kind="human")
    evening.fight(arla, tyra, guard)
    assert "resists" in cast_on(evening, arla, "charm_person", guard, [9]).text_en
    cast_on(evening, arla, "charm_person", guard, [8])
    assert "will not harm Tyra" in refusal(evening.attack, guard, tyra)
    evening.attack(tyra, guard, 2, 8)
    assert evening.conditions(guard) == ["Charmed"]
    evening.rolling([9], trials.grant_new_save, evening.gm, guard.uid, evening.now(guard).affected[0].pk)
    assert evening.conditions(guard) == []


def test_the_charmed_save_once_a_week(evening):
    witch, tyra = warlock(evening, "charm_person"), evening.hero()
    cast_on(evening, witch, "charm_person", tyra)
    evening.answer(13)
    rests.let_time_pass(evening.gm, 7 * ROUNDS_PER_DAY - 1)
    assert not evening.waiting()
    fortnight = rests.let_time_pass(evening.gm, 7 * ROUNDS_PER_DAY + 1)
    evening.answer(13, 14)
    assert evening.conditions(tyra) == []
    gm_overrides.undo(evening.gm, fortnight.pk)
    assert evening.conditions(tyra) == ["Charmed"]


@pytest.mark.parametrize("evil_value", [0, 1])
def test_protection_keeps_the_evil_from_charming(evening, evil_value):
    arla, witch = mage(evening), warlock(evening, "charm_person", evil_value=evil_value)
    cast_on(evening, arla, "protection_from_evil", arla)
    cast_on(evening, witch, "charm_person", arla)
    assert len(evening.waiting()) == (not evil_value)


def test_hold_person_takes_no_dragon_and_its_victim_spends_each_turn_on_a_save(evening):
    orjan, guard, drake = priest(evening), evening.foe("Vakt", kind="human"), beast(evening, "drake")
    evening.fight(orjan, guard, drake, dice=[20, 15, 2])
    assert "no hold" in cast_on(evening, orjan, "hold_person", drake).text_en
    cast_on(evening, orjan, "hold_person", guard, [13])
    assert evening.rolling([13], evening.next_turn)[1] == evening.now(drake).name
    evening.next_turn()
    assert evening.rolling([14], evening.next_turn)[1] == evening.now(drake).name
    assert evening.conditions(guard) == []
    gm_overrides.undo(evening.gm, evening.cast.campaign.log.unfiltered().filter(kind="turn")[0].pk)
    assert (evening.conditions(guard), evening.acting()) == (["Paralysed"], (2, "Örjan"))


def test_free_person_ends_a_paralysis(evening):
    orjan, tyra = priest(evening), evening.hero()
    spider = evening.foe(damage="1", riders=["paralysis"], paralysis={})
    evening.attack(spider, tyra, 15)
    evening.answer(2)
    assert evening.conditions(tyra) == ["Paralysed"]
    cast_on(evening, orjan, "hold_person.free", tyra)
    assert evening.conditions(tyra) == []


def test_snake_charm_holds_its_hit_dice_of_snakes_until_the_caster_does_something_else(evening):
    orjan, giant = priest(evening), beast(evening, "giant")
    snakes = evening.rolling([1] * 6, evening.foes, "Orm", 3, kind="snake", hit_dice="2t8")
    evening.fight(orjan, giant, *snakes, dice=[20, 5, 4])
    cast_on(evening, orjan, "snake_charm", [giant, *snakes], [2, 3])
    assert [evening.conditions(each) for each in (giant, *snakes)] == [[], ["Entranced"], ["Entranced"], []]
    light = cast_on(evening, orjan, "light")
    assert [evening.conditions(each) for each in (orjan, *snakes)] == [["Light"], [], [], []]
    assert "Örjan loses concentration" in remarks(evening, light, evening.bertil)


@pytest.mark.parametrize("key", ["detect_evil", "detect_magic", "phantasm"])
@pytest.mark.parametrize(("face", "is_kept"), [(12, False), (13, True)])
def test_a_wound_breaks_concentration_unless_a_test_reaches_ten_and_the_damage(evening, key, face, is_kept):
    arla, foe = mage(evening), evening.foe(damage="3")
    cast_on(evening, arla, key)
    evening.attack(foe, arla, 15)
    evening.answer(face)
    assert bool(evening.conditions(arla)) == is_kept


def test_esp_holds_only_minds_and_ends_with_its_caster_s_concentration(evening):
    arla, goblin, skeleton = mage(evening), beast(evening, "vatte"), beast(evening, "skeleton")
    evening.fight(arla, goblin, skeleton)
    cast_on(evening, arla, "esp", [goblin, skeleton], [1])
    assert (evening.conditions(goblin), evening.conditions(skeleton)) == (["ESP"], [])
    gm_overrides.end_condition(evening.anna, arla.uid, evening.now(arla).affected[0].pk)
    assert evening.conditions(goblin) == []


def test_the_frightened_flee_until_remove_fear_brings_a_save_at_one_more(evening):
    orjan, tyra, foe = priest(evening), evening.hero(using=["dagger"]), evening.foe()
    evening.fight(orjan, tyra, foe)
    cast_on(evening, orjan, "remove_fear.frighten", tyra)
    evening.answer(13)
    assert "cannot act" in refusal(evening.attack, tyra, foe)
    assert evening.next_turn() == (1, foe.name)
    for face, left in (12, ["Fleeing"]), (13, []):
        cast_on(evening, orjan, "remove_fear", tyra)
        evening.answer(face)
        assert evening.conditions(tyra) == left
    lay(evening, tyra, "frightened")
    cast_on(evening, orjan, "remove_fear", tyra)
    assert (evening.conditions(tyra), evening.waiting()) == ([], [])


def test_the_driven_off_have_fled(evening):
    orjan, skeleton = priest(evening), beast(evening, "skeleton")
    evening.fight(orjan, skeleton)
    evening.rolling([15], trials.turn_evil, evening.anna, orjan.uid)
    assert "cannot act" in refusal(evening.attack, skeleton, orjan)
    assert evening.next_turn() == (2, "Örjan")


@pytest.mark.parametrize(("test", "dc"), [("attribute.strength", 20), ("action.escape", 25)])
def test_the_webbed_can_only_try_to_break_free(evening, test, dc):
    arla, foe = mage(evening), evening.foe(attributes={"strength": 6}, stated={"action.escape": 6})
    evening.fight(arla, foe)
    cast_on(evening, arla, "web", [foe], [13])
    assert evening.next_turn() == (1, foe.name)
    assert "cannot act" in refusal(evening.attack, foe, arla)
    assert "not stuck in anything" in refusal(trials.break_free, evening.gm, foe.uid, "action.climb")
    for face, left in (dc - 7, ["Stuck in a web"]), (dc - 6, []):
        evening.rolling([face], trials.break_free, evening.gm, foe.uid, test)
        assert evening.conditions(foe) == left


@pytest.mark.parametrize(("grade", "can_cast"), [(3, False), (4, True)])
def test_the_silenced_cast_only_what_needs_no_words(evening, grade, can_cast):
    orjan, witch = priest(evening), warlock(evening, "shield", grade=grade)
    evening.fight(orjan, witch)
    cast_on(evening, orjan, "silence", witch, [13])
    if can_cast:
        cast_on(evening, witch, "shield")
    else:
        assert "needs words" in refusal(cast_on, evening, witch, "shield")
    assert ("Shield" in evening.conditions(witch)) == can_cast


def test_mirror_images_take_the_hits_one_by_one(evening):
    arla, foe = mage(evening, fate=1), evening.foe(damage="2")
    cast_on(evening, arla, "mirror_image", dice=[1])
    evening.attack(foe, arla, 2)
    assert len(evening.conditions(arla)) == 2
    evening.attack(foe, arla, 15, 2)
    assert (len(evening.conditions(arla)), life(evening, arla)) == (1, 5)
    real = evening.attack(foe, arla, 15, 2)
    assert (len(evening.conditions(arla)), life(evening, arla)) == (1, 3)
    evening.reroll(arla, evening.roll(real, "miss_chance"), 1)
    assert (evening.conditions(arla), life(evening, arla)) == ([], 5)


def test_half_of_the_attacks_miss_the_invisible_until_it_attacks(evening):
    arla, witch = mage(evening, using=["dagger"]), warlock(evening, "see_invisibility", damage="1")
    evening.fight(arla, witch)
    cast_on(evening, arla, "invisibility", arla)
    for dice, left in ([15, 50], 5), ([15, 51], 4):
        evening.attack(witch, arla, *dice)
        assert life(evening, arla) == left
    cast_on(evening, witch, "see_invisibility")
    evening.attack(witch, arla, 15)
    cast_on(evening, arla, "light")
    assert (life(evening, arla), evening.conditions(arla)) == (3, ["Invisible", "Light"])
    stab = evening.attack(arla, witch, 2)
    assert evening.conditions(arla) == ["Light"]
    gm_overrides.undo(evening.gm, stab.pk)
    cast_on(evening, arla, "magic_missile", witch, [1, 1])
    assert evening.conditions(arla) == ["Light"]


@pytest.mark.parametrize(("kind", "other"), [("fire", "cold"), ("cold", "fire")])
def test_resistance_stops_the_ordinary_and_gives_three_against_the_fierce(evening, kind, other):
    orjan = priest(evening)
    cast_on(evening, orjan, f"resist_{kind}", orjan)
    for what, dc, left in (f"ordinary_{kind}", None, 5), (kind, 13, 5), (other, 13, 3), (kind, None, 1):
        dangers.endanger(evening.gm, [orjan.uid], "Fara", parse("2"), dc=dc, kind=what)
        if dc:
            evening.answer(10)
        assert life(evening, orjan) == left


def test_bless_helps_against_fear_and_a_curse_cancels_it(evening):
    orjan, tyra = priest(evening), evening.hero()
    cast_on(evening, orjan, "bless", [tyra])
    cast_on(evening, orjan, "remove_fear.frighten", tyra)
    evening.answer(13)
    assert evening.conditions(tyra) == ["Bless"]
    cast_on(evening, orjan, "bless.curse", [tyra])
    evening.answer(13)
    assert evening.conditions(tyra) == []


def test_levitate_lifts_only_the_willing(evening):
    arla, tyra, foe = mage(evening), evening.hero(), evening.foe()
    evening.fight(arla, tyra, foe)
    for each in tyra, foe:
        cast_on(evening, arla, "levitate", each)
    assert (evening.conditions(tyra), evening.conditions(foe)) == (["Levitating"], [])


def test_find_traps_is_brought_up_when_searching(evening):
    orjan = priest(evening)
    cast_on(evening, orjan, "find_traps")
    search, climb = (
        evening.rolling([5], trials.roll_test, evening.anna, orjan.uid, key)
        for key in ("action.search", "action.climb")
    )
    assert (remarks(evening, search), remarks(evening, climb)) == (
        ["Left to the GM (Örjan): Find traps, to find traps +2"],
        [],
    )


def test_two_lights_and_two_doors_stand_side_by_side_and_knock_opens_one(evening):
    arla = mage(evening)
    for key in "light", "light", "hold_door", "hold_door":
        cast_on(evening, arla, key)
    light, _light, first, second = evening.now(arla).affected
    assert "cannot end that" in refusal(cast_on, evening, arla, "knock", condition_id=light.pk)
    cast_on(evening, arla, "knock", condition_id=first.pk)
    assert [row.pk for row in evening.now(arla).affected][2:] == [second.pk]
    gm_overrides.end_condition(evening.anna, arla.uid, light.pk)
    assert evening.conditions(arla) == ["Light", "Hold door"]


def test_dispel_magic_tests_caster_level_and_leaves_what_is_no_magic(evening):
    arla, witch = mage(evening, grade=3), warlock(evening, "shield", "hold_door")
    evening.fight(arla, witch)
    cast_on(evening, witch, "shield"), cast_on(evening, witch, "hold_door"), lay(evening, witch, "stuck")
    for face, left in (8, ["Shield", "Hold door", "Stuck"]), (9, ["Hold door", "Stuck"]):
        cast_on(evening, arla, "dispel_magic", witch, [face])
        assert evening.conditions(witch) == left
    cast_on(evening, arla, "dispel_magic", dice=[9], condition_id=evening.now(witch).affected[0].pk)
    cast_on(evening, arla, "shield"), cast_on(evening, arla, "dispel_magic", arla)
    assert (evening.conditions(witch), evening.conditions(arla)) == (["Stuck"], [])


def test_the_hammer_strikes_once_a_round_for_four_rounds(evening):
    orjan, troll, wolf = priest(evening, wisdom=2), evening.foe(), evening.foe("Varg")
    evening.fight(orjan, troll, wolf)
    cast_on(evening, orjan, "spiritual_hammer", troll, [13, 2])
    for _ in range(3):
        evening.next_turn()
    evening.rolling([13, 3], evening.next_turn)
    assert life(evening, troll) == 20 - 3 - 4
    evening.next_turn(), evening.next_turn()
    evening.rolling(
        [12], attacks.attack, evening.anna, orjan.uid, "conjured/spiritual_hammer", [wolf.uid], Tactics()
    )
    for _ in range(3):
        evening.next_turn()
    evening.rolling([13, 1], evening.next_turn)
    evening.next_turn(), evening.next_turn()
    assert (life(evening, wolf), evening.conditions(orjan), evening.acting()) == (18, [], (5, "Örjan"))
