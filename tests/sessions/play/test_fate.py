"""Tyra has 5 life and defence 10. The troll's claw is +5 for 1t12, so it hits her on 5 and up."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from characters.losses.actions import choose_loss
from characters.undo.reversals import undo_entry
from characters.vitals import rests
from rolls.models import Audience
from rules.dice import parse
from sessions.play import answers, dangers, fate, gm_overrides, scenes, trials
from tests.cast import at_once, refusal


def test_the_first_of_two_hits_rerolled_to_a_miss_leaves_two_stamina_and_five_life(evening):
    tyra, troll = evening.hero(stamina=[6], fate=1), evening.foe()
    first = evening.attack(troll, tyra, 15, 5)
    evening.attack(troll, tyra, 15, 4)
    assert evening.health(tyra) == (0, 2)
    evening.reroll(tyra, evening.roll(first), 4)
    assert evening.health(tyra) == (2, 5)
    assert evening.now(tyra).fate_points == 0


def test_a_killing_blow_is_undone_also_with_a_rest_and_later_hits_between(evening):
    tyra, troll = evening.hero(stamina=[6], fate=2), evening.foe()
    evening.attack(troll, tyra, 15, 2)
    blow = evening.attack(troll, tyra, 15, 12)
    evening.answer(12)  # 12 − 3 life
    assert (evening.state(tyra), evening.health(tyra)) == ("dead", (0, -3))
    rests.rest(evening.gm)
    evening.attack(troll, tyra, 15, 1)
    evening.reroll(tyra, evening.roll(blow), 2)
    assert (evening.state(tyra), evening.health(tyra)) == ("winded", (5, 5))
    assert [roll.purpose for roll in evening.rolls(blow)] == ["attack"]
    blow.refresh_from_db()
    assert "damage" not in blow.text_en


def test_rolls_that_still_follow_keep_their_faces_and_new_ones_wait(evening):
    tyra, troll = evening.hero(fate=4), evening.foe()
    blow = evening.attack(troll, tyra, 15, 8)
    evening.answer(12)
    attack, damage, _save = evening.rolls(blow)
    evening.reroll(tyra, attack, 5)
    assert evening.state(tyra) == "dead"
    evening.reroll(tyra, damage, 7)  # The same 12 now meets −2 life.
    assert (evening.state(tyra), evening.waiting()) == ("unconscious", [])
    evening.reroll(tyra, attack, 4)
    evening.reroll(tyra, attack, 19)
    assert evening.state(tyra) == "unhurt"
    assert evening.answer(6).purpose == "damage"
    assert [(roll.purpose, roll.modifier) for roll in evening.waiting()] == [("death_save", -1)]


def test_a_worse_reroll_makes_a_later_wound_call_for_a_death_save(evening):
    tyra, troll = evening.hero(fate=2), evening.foe()
    first, second = evening.attack(troll, tyra, 15, 1), evening.attack(troll, tyra, 15, 3)
    evening.reroll(tyra, evening.roll(first, "damage"), 4)
    assert [roll.entry for roll in evening.waiting()] == [second]
    save = evening.answer(11)
    assert evening.state(tyra) == "dead"
    evening.reroll(tyra, save, 12)
    assert (evening.state(tyra), evening.health(tyra)) == ("unconscious", (0, -2))


def test_a_monster_hit_by_a_reroll_has_had_the_rest_that_came_between(evening):
    tyra, troll = evening.hero(using=["dagger"], fate=1), evening.foe(stated={"stamina": 3})
    evening.fight(tyra, troll)
    miss = evening.attack(tyra, troll, 2)
    rests.rest(evening.gm)
    evening.reroll(tyra, evening.roll(miss), 15, 4)
    assert (evening.health(troll), evening.waiting()) == ((3, 19), [])


def test_paralysis_lasts_ten_minutes_unless_the_save_is_rerolled(evening):
    tyra = evening.hero(stamina=[6], using=["dagger"], fate=2)
    cube = evening.foe(riders=["paralysis"], paralysis={"dc": 12})
    evening.fight(tyra, cube)
    evening.attack(cube, tyra, 15, 1)
    save = evening.answer(11)
    assert "Paralysed, and cannot act" in refusal(evening.attack, tyra, cube)
    evening.reroll(tyra, save, 12)
    assert evening.conditions(tyra) == []
    rests.let_time_pass(evening.gm, 99)
    evening.reroll(tyra, save, 3)
    assert evening.conditions(tyra) == ["Paralysed"]
    rests.let_time_pass(evening.gm, 1)
    assert evening.conditions(tyra) == []


def test_blood_drain_is_undone_with_the_life_that_it_took(evening):
    tyra = evening.hero(stamina=[6], fate=1)
    leech = evening.foe(riders=["blood_drain"], blood_drain={"life_per_minute": 2})
    bite = evening.attack(leech, tyra, 10, 1)
    evening.answer(14)  # Against the attack's 15.
    assert evening.defence(leech) == 10
    rests.let_time_pass(evening.gm, 20)
    assert evening.health(tyra) == (5, 1)
    assert "Tyra may die" in refusal(rests.let_time_pass, evening.gm, 10)
    rests.let_time_pass(evening.gm, 10, let_die=True)
    evening.answer(2)
    assert evening.state(tyra) == "dead"
    evening.reroll(tyra, evening.roll(bite), 2)
    assert (evening.health(tyra), evening.defence(leech)) == ((6, 5), 15)


def test_a_blood_drainer_that_is_hit_saves_or_lets_go(evening):
    tyra = evening.hero(using=["dagger"], fate=1)
    leech = evening.foe(riders=["blood_drain"], blood_drain={})
    evening.fight(leech, tyra)
    evening.attack(leech, tyra, 10, 1)
    evening.answer(2)
    stab = evening.attack(tyra, leech, 10, 1, 10)
    assert evening.defence(leech) == 10
    evening.reroll(tyra, evening.roll(stab, "save"), 9)
    rests.rest(evening.gm)
    assert (evening.defence(leech), evening.health(tyra)) == (15, (0, 4))


@pytest.mark.parametrize(
    ("takes", "way"), [("strength", "fate"), ("chosen", "fate"), ("strength", "table"), ("chosen", "history")]
)
def test_drained_energy_comes_back_with_a_reroll_or_an_undo_from_anywhere(evening, takes, way):
    tyra = evening.hero(fate=1, strength=2)
    wight = evening.foe(riders=["energy_drain"], energy_drain={"takes": takes})
    touch = evening.attack(wight, tyra, 15, 1)
    if takes == "chosen":
        choose_loss(evening.anna, tyra, tyra.due_losses.get().pk, "attribute:strength")
    assert evening.now(tyra).build.attribute("strength") == 1
    if way == "table":
        gm_overrides.undo(evening.gm, touch.pk)
    elif way == "history":
        undo_entry(evening.gm, tyra, touch.pk)
    else:
        evening.reroll(tyra, evening.roll(touch), 2)
    assert (evening.now(tyra).build.attribute("strength"), evening.health(tyra)) == (2, (0, 5))
    assert not tyra.due_losses.open()


def test_by_default_a_player_alone_rerolls_what_also_affects_another(evening):
    tyra, ulf = evening.hero(fate=1), evening.hero("Ulf", by=evening.bertil)
    rocks = evening.rolling(
        [4], dangers.endanger, evening.gm, [tyra.uid, ulf.uid], "Ras", parse("1t6"), dc=None
    )
    evening.reroll(tyra, evening.roll(rocks), 1)
    assert evening.health(ulf) == (0, 4)


def test_a_roll_that_also_affects_another_player_can_need_the_gms_nod(evening):
    evening.cast.set_options(fate_needs_nod=True)
    tyra, ulf = evening.hero(fate=1), evening.hero("Ulf", by=evening.bertil)
    rocks = evening.rolling(
        [4], dangers.endanger, evening.gm, [tyra.uid, ulf.uid], "Ras", parse("1t6"), dc=None
    )
    roll = evening.roll(rocks)
    evening.reroll(tyra, roll)
    assert (evening.now(tyra).fate_points, tyra.participations.get().asks_for_fate) == (1, True)
    fate.decline(evening.gm, roll.pk)
    assert not tyra.participations.get().asks_for_fate
    evening.reroll(tyra, roll)
    evening.reroll(tyra, roll, 1, by=evening.gm)
    assert (evening.now(tyra).fate_points, tyra.participations.get().asks_for_fate) == (0, False)
    assert evening.health(tyra) == evening.health(ulf) == (0, 4)


def test_a_hidden_roll_is_open_to_fate_only_once_offered_and_stays_unseen(evening):
    tyra = evening.hero(fate=1)
    [entry] = evening.rolling(
        [3], trials.request_test, evening.gm, [tyra.uid], "action.spot", audience=Audience.GM
    )
    roll = evening.roll(entry)
    with pytest.raises(Http404):
        evening.reroll(tyra, roll)
    fate.offer(evening.gm, roll.pk)
    assert not evening.sight(evening.bertil, roll).is_offered
    evening.reroll(tyra, roll, 17)
    assert (evening.roll(entry).result.total, evening.sight(evening.anna, roll).is_seen) == (17, False)
    spent = tyra.history.unfiltered().first()
    assert (spent.text_en, spent.confidant) == ("Tyra spent a fate point on a hidden roll", evening.anna)


def test_a_rerolled_appraisal_gives_a_value_at_once_whether_true_or_not(evening):
    tyra = evening.hero(fate=1)
    entry = evening.rolling([15], trials.appraise, evening.gm, tyra.uid, "ringen", 10_000, 12)
    assert entry.text_en.endswith("100\xa0gp")
    fate.offer(evening.gm, evening.roll(entry).pk)
    evening.reroll(tyra, evening.roll(entry), 11, 1, 2)
    entry.refresh_from_db()
    assert entry.text_en.endswith(" 60\xa0gp")


def test_a_stale_tap_anothers_roll_and_a_closed_scene_cost_nothing(evening):
    tyra, ulf = evening.hero(fate=3), evening.hero("Ulf", by=evening.bertil, fate=1)
    blow = evening.attack(evening.foe(), tyra, 15, 2)
    attack, damage = evening.rolls(blow)
    evening.reroll(tyra, attack, 2)
    assert "already been rolled again" in refusal(fate.reroll, evening.anna, attack.pk, tyra.uid, 1)
    assert "not yours" in refusal(fate.reroll, evening.anna, attack.pk, tyra.uid, 2, [1])
    assert "no longer open" in refusal(evening.reroll, tyra, damage)
    assert "no longer open" in refusal(evening.reroll, ulf, attack)
    with pytest.raises(PermissionDenied):
        evening.reroll(tyra, attack, by=evening.bertil)
    scenes.close_scene(evening.gm)
    assert "no longer open" in refusal(evening.reroll, tyra, attack)
    assert (evening.now(tyra).fate_points, evening.now(ulf).fate_points) == (2, 1)


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_on_the_last_fate_point_is_one_spend_and_one_reroll(evening):
    tyra = evening.hero(fate=1)
    roll = evening.roll(evening.attack(evening.foe(), tyra, 15, 2))
    evening.dice[:] = [2, 3]
    outcomes = at_once(*[lambda: fate.reroll(evening.anna, roll.pk, tyra.uid, 1)] * 2)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["NoneType", "Refused"]
    assert (evening.now(tyra).fate_points, evening.dice, evening.health(tyra)) == (0, [3], (0, 5))


def test_a_secret_dc_and_a_monsters_numbers_stay_secret_through_a_reroll(evening):
    tyra = evening.hero(fate=2)
    trials.request_test(evening.gm, [tyra.uid], "action.search", dc=17, dc_secret=True)
    search = evening.answer(5)
    claw = evening.roll(evening.attack(evening.foe(), tyra, 15, 2))
    evening.reroll(tyra, search, 18)
    evening.reroll(tyra, claw, 2)
    assert [evening.sight(each, search).known_dc for each in (evening.anna, evening.gm)] == [None, 17]
    assert [evening.sight(each, claw).is_masked for each in (evening.anna, evening.gm)] == [True, False]


def test_the_gms_last_word_changes_what_follows_and_closes_the_roll_to_fate(evening):
    tyra = evening.hero(fate=1)
    attack, damage = evening.rolls(evening.attack(evening.foe(), tyra, 15, 4))
    with pytest.raises(PermissionDenied):
        answers.overrule(evening.anna, attack.pk, success=False)
    answers.overrule(evening.gm, damage.pk, total=2)
    assert evening.health(tyra) == (0, 3)
    assert "no longer open" in refusal(evening.reroll, tyra, damage)
    answers.overrule(evening.gm, damage.pk)
    assert evening.health(tyra) == (0, 1)
    scenes.close_scene(evening.gm)
    answers.overrule(evening.gm, attack.pk, success=False)
    assert evening.health(tyra) == (0, 5)
