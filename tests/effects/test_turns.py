"""Whose turn it is, what it may do in it, and when things end."""

import pytest
from django.urls import reverse

from campaign.warnings import warnings_to
from characters.models import Item
from characters.vitals import rests
from monsters.actions.encounters import create_npc
from rules.dice import parse
from rules.text import Text
from sessions.play import answers, dangers, fights, gm_overrides, scenes, stances, trials
from table.regions.turn_order import turn_order_for
from tests.cast import client_of, refusal, text_of
from tests.effects.steps import beast, beasts, lay, life, remarks


def turns_of(evening, count):
    return [evening.next_turn()[1] for _ in range(count)]


def four_in_order(evening):
    heroes = [evening.hero(name) for name in "ABCD"]
    evening.fight(*heroes)
    evening.next_turn()
    return heroes


@pytest.mark.parametrize("b_leaves", [False, True])
def test_a_round_laid_on_one_who_has_acted_and_one_who_has_not_costs_each_one_turn(evening, b_leaves):
    a, b, _c, d = four_in_order(evening)
    lay(evening, a, "paralysed", 1), lay(evening, d, "paralysed", 1)
    if b_leaves:
        evening.next_turn(), fights.leave_fight(evening.gm, b.uid)
    assert turns_of(evening, 5) == list("CDACD" if b_leaves else "CBCDA")


def test_what_was_laid_in_a_fight_lasts_as_long_once_it_is_over(evening):
    a, *_ = four_in_order(evening)
    lay(evening, a, "paralysed", 3)
    assert evening.now(a).conditions[0][1].en == "3 rounds"
    scenes.end_fight(evening.gm)
    rests.let_time_pass(evening.gm, 2)
    assert evening.conditions(a) == ["Paralysed"]
    rests.let_time_pass(evening.gm, 1)
    assert evening.conditions(a) == []


@pytest.mark.parametrize("how", ["asleep", "paralysed", "frightened", "dead"])
def test_whoever_cannot_act_is_passed_over_and_makes_saves_but_no_tests(evening, how):
    a, _b, c, _d = four_in_order(evening)
    if how == "dead":
        gm_overrides.set_values(evening.gm, c.uid, condition="dead")
    else:
        lay(evening, c, how)
    assert evening.next_turn() == (1, "D")
    assert "cannot act" in refusal(trials.roll_test, evening.anna, c.uid, "action.climb")
    evening.rolling([5], trials.roll_test, evening.anna, c.uid, "save.will")
    trials.request_test(evening.gm, [a.uid, c.uid], "action.climb")
    assert len(evening.waiting()) == 1


def test_a_second_action_or_one_out_of_turn_is_warned_of_and_marked(evening):
    tyra, foe, heard = evening.hero(using=["dagger"]), evening.foe(), []
    evening.fight(tyra, foe)
    with warnings_to(lambda text, _how: heard.append(text.en)):
        made = [evening.attack(*pair, 1) for pair in ((tyra, foe), (tyra, foe), (foe, tyra))]
        assert heard == ["Tyra has already acted this turn.", "It is not Troll 1's turn."]
        assert [remarks(evening, each, evening.bertil) for each in made] == [
            [],
            ["An extra action"],
            ["Out of turn"],
        ]
        for each in made[1::-1]:
            gm_overrides.undo(evening.gm, each.pk)
        evening.attack(tyra, foe, 1), evening.next_turn(), evening.attack(foe, tyra, 1)
        evening.next_turn(), evening.attack(tyra, foe, 1)
    assert len(heard) == 2


def test_the_page_asks_before_a_second_action(evening):
    tyra, foe = evening.hero(using=["dagger"]), evening.foe()
    evening.fight(tyra, foe), evening.attack(tyra, foe, 1)
    url, client = reverse("table:attack", args=[tyra.campaign_id, tyra.uid]), client_of(evening.anna)
    sent = {"key": "melee/dagger/0/", "target_ids": foe.uid}
    evening.dice[:] = [1]
    assert "already acted" in text_of(client.post(url, sent))
    assert len(evening.rolls(purpose="attack")) == 1
    client.post(url, sent | {"anyway": 1})
    assert len(evening.rolls(purpose="attack")) == 2


def test_a_stance_comes_before_the_attack_and_an_untrained_weapon_attacks_once(evening):
    tyra, foe = evening.hero(using=["longsword"]), evening.foe()
    evening.fight(tyra, foe), evening.attack(tyra, foe, 1)
    assert "before the turn's attack" in refusal(stances.fight_defensively, evening.anna, tyra.uid)
    assert "only once a round" in refusal(evening.attack, tyra, foe)
    turns_of(evening, 2)
    stances.fight_defensively(evening.anna, tyra.uid)
    assert evening.roll(evening.attack(tyra, foe, 1)).modifier == -8


def test_a_bow_from_the_pack_is_taken_in_hand_and_the_shield_no_longer_counts(evening):
    tyra, foe = evening.hero(using=["dagger", "small_shield"]), evening.foe()
    Item.objects.create(creature=tyra, table="weapons", key="shortbow")
    evening.fight(tyra, foe)
    shot = evening.attack(tyra, foe, 1, routine="missile/shortbow/0/")
    assert evening.defence(tyra) == 10
    gm_overrides.undo(evening.gm, shot.pk)
    assert evening.defence(tyra) == 11


def test_an_untrained_large_shield_covers_only_against_missiles_from_the_front(evening):
    tyra, foe = evening.hero(using=["large_shield"]), evening.foe(weapons=["sling"])
    evening.fight(tyra, foe)
    stances.raise_shield(evening.anna, tyra.uid)
    sling = {"routine": "missile/sling/0/"}
    met = [
        evening.roll(evening.attack(foe, tyra, 1, **how)).dc
        for how in ({}, sling, sling | {"side": "behind"})
    ]
    assert met == [10, 14, 10]


def test_a_waiting_save_takes_a_modifier(evening):
    tyra = evening.hero()
    dangers.endanger(evening.gm, [tyra.uid], "Ras", parse("7"), dc=12)
    evening.rolling([9], answers.answer, evening.anna, evening.waiting()[0].pk, modifier=2)
    evening.rolling([9], answers.answer, evening.anna, evening.waiting()[0].pk, modifier=3)
    assert (life(evening, tyra), evening.state(tyra)) == (-2, "unconscious")


def test_a_dying_npc_gets_first_aid(evening):
    evening.cast.set_options(dying=True)
    tyra = evening.hero()
    tova = evening.rolling([4], create_npc, evening.gm, "vatte", "Tova")
    gm_overrides.set_values(evening.gm, tova.uid, life=-1, condition="dying")
    url = reverse("table:arrange_first_aid", args=[tyra.campaign_id])
    evening.rolling([10], client_of(evening.gm).post, url, {"creature_id": tyra.uid, "target_id": tova.uid})
    assert evening.state(tova) == "unconscious"


def test_the_gm_is_offered_the_flight_that_each_morale_calls_for(evening):
    tyra, goblins = evening.hero(), beasts(evening, "vatte", 4)
    rat, bear, skeleton = (beast(evening, key) for key in ("giant_rat", "bear", "skeleton"))
    evening.fight(tyra, *goblins, rat, bear, skeleton, dice=[20, 4, 3, 2, 1])

    def offered(viewer=evening.gm):
        return {each.uid for band in turn_order_for(evening.seen_by(viewer)).wavering for each in band}

    for each in rat, bear, skeleton:
        gm_overrides.hurt_or_heal(evening.gm, each.uid, 14)
    assert offered() == {rat.uid}
    for each in bear, skeleton:
        gm_overrides.hurt_or_heal(evening.gm, each.uid, 1)
    fights.set_fled(evening.gm, [goblins[0].uid], True), lay(evening, goblins[1], "asleep")
    assert (offered(), offered(evening.anna)) == ({each.uid for each in (rat, bear, *goblins[2:])}, set())


def test_nothing_is_told_of_what_ends_for_a_hidden_monster(evening):
    tyra, foe = evening.hero(), evening.foe()
    evening.fight(tyra, foe, hidden=True)
    lay(evening, foe, "paralysed", 1)
    evening.next_turn()
    assert (evening.acting(evening.anna), evening.conditions(foe)) == ((2, "Tyra"), [])
    assert not evening.cast.campaign.log.seen_by(evening.anna).filter(text_en__contains="Troll")


def test_one_who_has_fled_attacks_only_after_coming_back(evening):
    tyra, foe = evening.hero(), evening.foe()
    evening.fight(foe, tyra)
    fights.set_fled(evening.gm, [foe.uid], True)
    assert refusal(evening.attack, foe, tyra) == "Troll 1 has fled from the fight."
    fights.set_fled(evening.gm, [foe.uid], False)
    assert evening.attack(foe, tyra, 2).text.en.startswith("Troll 1 attacks Tyra")


def test_one_whom_a_danger_cannot_harm_is_not_told_as_having_saved(evening):
    skeleton = evening.foe("Benrangel", traits=[{"name": Text.same("Död"), "does": {"immune": ["poison"]}}])
    evening.fight(evening.hero(), skeleton)
    entry = evening.rolling(
        [4], dangers.endanger, evening.gm, [skeleton.uid], "Gas", parse("1t6"), dc=None, kind="poison"
    )
    assert [each.en for each in entry.play.told] == [f"It has no effect on {skeleton.name}"]
