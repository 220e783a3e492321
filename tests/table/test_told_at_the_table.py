"""What the clock does, and prayers, are told where everyone is looking."""

from django.urls import reverse

from characters.magic import prayers
from characters.vitals import rests
from characters.vitals.wounds import record_damage
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import answers, gm_overrides
from sessions.play.feed import feed_for
from tests.cast import client_of
from tests.characters.casters import make_priest
from tests.table.test_endings import table_of
from tests.table.watching import Room, everyone


def latest(evening):
    return feed_for(evening.seen_by(evening.cast.spectator)).cards[0].text.en


def test_a_new_round_tells_whose_effects_have_run_out_of_those_in_sight(evening):
    tyra, troll = evening.hero(), evening.foe()
    evening.fight(tyra, troll)
    gm_overrides.add_condition(evening.gm, [tyra.uid, troll.uid], EffectState(Text.same("Eld"), rounds=2))
    told = []
    for _round in range(3):
        evening.next_turn(), evening.next_turn()
        told.append(latest(evening))
    assert told == ["Round 2", "Round 3. Eld ends for Tyra. Eld ends for Troll 1", "Round 4"]


def test_passing_time_tells_of_a_drain(evening):
    tyra = evening.hero()
    leech = evening.foe("Igel", damage=None, riders=["blood_drain"], blood_drain={"life_per_minute": 2})
    evening.fight(tyra, leech)
    evening.attack(leech, tyra, 15)
    evening.rolling([2], answers.answer, evening.anna, evening.waiting()[0].pk)
    rests.let_time_pass(evening.gm, 10)
    assert latest(evening).endswith(". Tyra is drained of 2 life")


def dying_hero(evening):
    evening.cast.set_options(dying=True, real_dice=True)
    tyra = evening.hero(by=evening.bertil)
    record_damage(evening.gm, tyra, 7)
    evening.rolling([2], answers.answer, evening.bertil, evening.waiting()[0].pk)
    return tyra


def test_passing_time_tells_of_a_death(evening):
    dying_hero(evening)
    rests.new_day(evening.gm, let_die=True)
    assert latest(evening) == "Day 2 dawned. Tyra dies"


def test_first_aid_takes_a_real_die(evening):
    tyra = dying_hero(evening)
    form = table_of(evening.anna).css_first("form[action*=first-aid]")
    assert form.attributes["data-dice"] == "20"
    sent = {each.attributes["name"]: each.attributes["value"] for each in form.css("[name]")} | {"faces": 20}
    evening.rolling([], client_of(evening.anna).post, form.attributes["action"], sent)
    assert evening.state(tyra) == "unconscious"


def test_a_prayer_reaches_the_gms_table_and_its_refusal_is_told(cast):
    priest = make_priest(cast)
    room = Room(cast.campaign, *everyone(cast))
    gm, owner, *_others = room.browsers.values()
    with room.hearing():
        prayers.pray(cast.owner, priest, "Låt bron hålla")
    room.assert_all_are_as_fresh_pages()
    decline = reverse("characters:drop_prayer", args=[priest.pk])
    assert (decline in gm.html, decline in owner.html) == (True, False)

    with room.hearing():
        gm.client.post(decline, {"prayer": priest.prayers.get().pk})
    room.assert_all_are_as_fresh_pages()
    assert decline not in gm.html
    assert "went unanswered: Låt bron hålla" in owner.html
