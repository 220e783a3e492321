from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from characters.models import ActiveEffect
from rolls.models import Audience
from sessions.play import answers, fights, gm_overrides, scenes, stances, trials, turns
from sessions.play.fights import Arrivals
from tests.cast import at_once, refusal


def trio(evening):
    heroes = [evening.hero(name) for name in "ABC"]
    evening.fight(*heroes)
    return heroes


def next_turns(evening, count):
    return [evening.next_turn() for _ in range(count)]


def undo_turn(evening):
    gm_overrides.undo(
        evening.gm, evening.cast.campaign.log.unfiltered().filter(kind="turn", reversal=None)[0].pk
    )


@pytest.mark.django_db(transaction=True)
def test_six_who_roll_initiative_at_once_are_all_kept_in_one_order(evening):
    heroes = [evening.hero(name, dexterity=int(name == "F")) for name in "ABCDEF"]
    fights.start_fight(evening.gm, Arrivals([each.uid for each in heroes]), players_roll=True)
    pairs = zip(evening.waiting(), [3, 12, 12, 12, 19, 11], strict=True)
    assert (
        at_once(*(partial(answers.answer, evening.anna, roll.pk, [face]) for roll, face in pairs))
        == [None] * 6
    )
    [order] = {
        "".join(slot.name for slot in evening.seen_by(viewer).fight.order)
        for viewer in (evening.gm, evening.anna, evening.bertil)
    }
    assert (order[:2], sorted(order[2:5]), order[5]) == ("EF", ["B", "C", "D"], "A")
    assert evening.acting() == (1, "E")


@pytest.mark.parametrize(
    ("turns_ended", "leaver", "then"),
    [
        (1, 0, [(1, "B"), (1, "C"), (2, "B")]),
        (1, 1, [(1, "C"), (2, "A"), (2, "C")]),
        (1, 2, [(1, "B"), (2, "A"), (2, "B")]),
        (2, 2, [(2, "A"), (2, "B"), (3, "A")]),
    ],
)
def test_removing_a_combatant_skips_and_repeats_nobody(evening, turns_ended, leaver, then):
    heroes = trio(evening)
    next_turns(evening, turns_ended)
    fights.leave_fight(evening.gm, heroes[leaver].uid)
    assert [evening.acting(), *next_turns(evening, 2)] == then


def test_the_only_combatant_can_leave_and_another_join(evening):
    evening.fight(tyra := evening.hero())
    fights.leave_fight(evening.gm, tyra.uid)
    assert evening.acting() == (2, None)
    evening.rolling([5], fights.join_fight, evening.anna, Arrivals([tyra.uid]))
    assert evening.next_turn() == (2, "Tyra")


def test_a_faster_newcomer_waits_for_the_next_round_and_a_slower_does_not(evening):
    trio(evening)
    evening.next_turn()
    late = Arrivals([evening.hero(name).uid for name in ("Fast", "Slow")])
    evening.rolling([19, 2], fights.join_fight, evening.gm, late)
    assert evening.acting() == (1, "B")
    assert next_turns(evening, 4) == [(1, "C"), (1, "Slow"), (2, "A"), (2, "Fast")]


def test_a_hidden_monster_joins_and_takes_its_turn_without_a_trace_for_the_players(evening):
    tyra, lurker = evening.hero(using=["dagger"]), evening.foe("Smygare")
    evening.fight(tyra)

    def known():
        table = evening.seen_by(evening.anna)
        entries = list(table.campaign.log.seen_by(evening.anna))
        return (
            table.campaign.public_revision,
            entries,
            table.in_fight(),
            evening.acting(evening.anna),
        )

    before = known()
    evening.rolling([2], fights.join_fight, evening.gm, Arrivals([lurker.uid], hidden=True))
    assert known() == before
    assert evening.next_turn(evening.anna) == (2, "Tyra")
    before = known()
    assert evening.acting() == (2, "Smygare 1")
    stances.fight_defensively(evening.gm, lurker.uid)
    hiding = evening.rolling([9], trials.roll_test, evening.gm, lurker.uid, "action.hide")
    gm_overrides.hurt_or_heal(evening.gm, lurker.uid, 1)
    assert evening.next_turn() == (2, "Tyra")
    assert known() == before
    assert not evening.sight(evening.anna, evening.roll(hiding)).is_known
    with pytest.raises(Http404):
        evening.attack(tyra, lurker)
    evening.attack(lurker, tyra, 2)
    assert lurker in known()[2]


def test_a_hidden_turn_from_the_round_before_costs_a_newcomer_nothing(evening):
    evening.fight(evening.hero(), evening.foe(), dice=[20, 2], hidden=True)
    evening.next_turn()
    evening.rolling([10], fights.join_fight, evening.gm, Arrivals([evening.hero("Ulf").uid]))
    assert next_turns(evening, 2) == [(2, "Tyra"), (2, "Ulf")]


def test_the_surprised_lose_the_first_round(evening):
    evening.fight(evening.hero(), evening.foe(), surprised="party")
    assert [evening.acting(), *next_turns(evening, 2)] == [(0, "Troll 1"), (1, "Tyra"), (1, "Troll 1")]


def test_giving_up_the_action_buys_a_new_roll_at_plus_five_from_the_next_round(evening):
    _a, b, _c = trio(evening)
    assert "own turn" in refusal(fights.delay, evening.anna, b.uid)
    evening.next_turn()
    evening.rolling([16], fights.delay, evening.anna, b.uid)
    assert [evening.acting(), *next_turns(evening, 3)] == [(1, "C"), (2, "B"), (2, "A"), (2, "C")]


def test_a_turn_is_ended_once_by_its_own_player_and_can_be_undone(evening):
    evening.fight(tyra := evening.hero())
    stances.fight_defensively(evening.anna, tyra.uid)
    mark = evening.seen_by(evening.anna).fight.turn_mark(evening.anna)
    with pytest.raises(PermissionDenied):
        turns.next_turn(evening.bertil, mark)
    turns.next_turn(evening.anna, mark)
    assert "already over" in refusal(turns.next_turn, evening.gm, mark)
    assert (evening.defence(tyra), evening.now(tyra).campaign.rounds_passed) == (10, 1)
    undo_turn(evening)
    assert (evening.defence(tyra), evening.now(tyra).campaign.rounds_passed) == (12, 0)
    assert evening.acting() == (1, "Tyra")


def test_a_band_shares_a_roll_and_those_standing_attack_in_one_go(evening):
    tyra, ulf, band = evening.hero(), evening.hero("Ulf"), evening.foes("Vätte", 4, life=3)
    evening.fight(tyra, ulf, *band, dice=[5, 4, 18])
    assert evening.acting() == (1, "Vätte ×4")
    evening.rolling([2], gm_overrides.hurt_or_heal, evening.gm, band[3].uid, 3)
    assert evening.state(band[3]) == "dead"
    evening.attack(band[0], [tyra, ulf], 5, 1, 15, 2, 15, 3, whole_band=True)
    assert (evening.health(tyra), evening.health(ulf)) == ((0, 1), (0, 3))


def test_an_untrained_medium_shield_stops_one_attack_but_none_from_behind(evening):
    tyra, troll = evening.hero(using=["medium_shield"]), evening.foe()
    evening.fight(tyra, troll)
    stances.raise_shield(evening.anna, tyra.uid)
    blows = [evening.attack(troll, tyra, 2, side=side) for side in ("behind", "", "")]
    assert [evening.roll(blow).dc for blow in blows] == [10, 12, 10]


def test_with_real_dice_each_roll_waits_for_its_faces_and_is_marked(evening):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe()
    evening.fight(tyra, troll)
    stab = evening.attack(tyra, troll, faces=[15])
    [damage] = evening.waiting()
    assert refusal(answers.answer, evening.anna, damage.pk, [5])
    answers.answer(evening.anna, damage.pk, [3])
    assert (evening.health(troll), [roll.latest.typed for roll in evening.rolls(stab)]) == (
        (0, 17),
        [True] * 2,
    )
    assert "More dice" in refusal(evening.attack, tyra, troll, faces=[2, 3])
    [asked] = trials.request_test(evening.gm, [tyra.uid], "action.spot", audience=Audience.BLIND)
    assert "by the server" in refusal(answers.answer, evening.anna, evening.roll(asked).pk, [20])
    evening.cast.set_options(real_dice=False)
    assert "lets the server roll" in refusal(evening.attack, tyra, troll, faces=[20])


def test_the_end_of_a_fight_ends_its_stances_and_closes_its_rolls(evening):
    tyra, troll = evening.hero("Tyra", "feat:dodge", fate=1, dexterity=1), evening.foe()
    evening.fight(tyra, troll)
    stances.dodge(evening.anna, tyra.uid, troll.uid)
    next_turns(evening, 2)
    claw = evening.roll(evening.attack(troll, tyra, 6))
    scenes.end_fight(evening.gm)
    assert (claw.dc, evening.conditions(tyra)) == (12, [])
    assert "no longer open" in refusal(evening.reroll, tyra, claw)


def test_the_gm_neither_heals_the_unhurt_nor_wounds_the_dead_at_the_table(evening):
    tyra = evening.hero()
    assert "no wounds" in refusal(gm_overrides.hurt_or_heal, evening.gm, tyra.uid, 3, heal=True)
    gm_overrides.set_values(evening.gm, tyra.uid, condition="dead")
    assert refusal(gm_overrides.hurt_or_heal, evening.gm, tyra.uid, 3) == "Tyra is dead."


def test_an_ended_stance_is_marked_and_returns_when_its_ending_is_undone(cast, evening):
    tyra = evening.hero()
    evening.fight(tyra, evening.foe())
    stances.fight_defensively(cast.owner, tyra.uid)
    ended = gm_overrides.end_condition(cast.gm, tyra.uid, ActiveEffect.objects.get().pk)
    assert (evening.defence(tyra), ActiveEffect.objects.get().ended) == (10, True)
    gm_overrides.undo(cast.gm, ended.pk)
    assert evening.defence(tyra) > 10


def test_a_band_keeps_a_number_that_belongs_to_its_name(evening):
    evening.fight(evening.hero(), *evening.foes("Vakt 13", 2), dice=[5, 18])
    assert evening.acting() == (1, "Vakt 13 ×2")
