"""Aslaug has 7 life, Fortitude +2 and, here, 6 stamina."""

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaign.models import Campaign
from characters.undo.reversals import undo_entry
from characters.vitals import rests, wounds
from sessions.play.trials import try_waking
from tests.cast import client_of, refusal, text_of
from tests.characters.saves import make_death_save, waiting_save


@pytest.fixture(autouse=True)
def _with_stamina(cast, dice):
    dice.append(4)
    cast.buy("stamina")


def hit(cast, amount):
    return wounds.record_damage(cast.owner, cast.character, amount)


def save(cast, face=None):
    make_death_save(cast.owner, cast.character, face)
    return cast.character.history.unfiltered().first()


def state(cast):
    vitals = cast.fresh().vitals
    return vitals.stamina, vitals.life, vitals.state


def test_damage_takes_stamina_first_then_life(cast):
    hit(cast, 5)
    assert state(cast) == (1, 7, "winded")
    hit(cast, 4)
    assert state(cast) == (0, 4, "wounded")


def test_a_wound_that_is_undone_is_replayed_away(cast):
    first = hit(cast, 5)
    hit(cast, 4)
    undo_entry(cast.gm, cast.character, first.pk)
    assert state(cast) == (2, 7, "winded")


@pytest.mark.parametrize(("face", "outcome"), [(11, "unconscious"), (10, "dead")])
def test_at_minus_three_the_death_save_needs_eleven(cast, dice, face, outcome):
    hit(cast, 6 + 7 + 3)
    assert "−1 against DC 10: a 50% chance" in text_of(
        client_of(cast.owner).get(cast.character.get_absolute_url())
    )
    dice.append(face)
    save(cast)
    assert state(cast) == (0, -3, outcome)
    assert not waiting_save(cast.character)
    assert refusal(try_waking, cast.owner, cast.character.uid) == "No save is needed now."


def test_each_new_wound_saves_again_and_a_natural_twenty_always_succeeds(cast):
    hit(cast, 13)
    save(cast, 8)
    hit(cast, 30)
    assert state(cast) == (0, -30, "fallen")
    save(cast, 20)
    assert state(cast) == (0, -30, "unconscious")


def test_a_player_cannot_undo_their_way_out_of_a_failed_save(cast):
    wound = hit(cast, 13)
    failure = save(cast, 2)
    for entry in (failure, wound):
        assert "GM" in refusal(undo_entry, cast.owner, cast.character, entry.pk)
    undo_entry(cast.gm, cast.character, wound.pk)
    assert state(cast) == (6, 7, "unhurt")


def test_a_player_types_a_real_die_only_if_the_campaign_allows(cast):
    cast.set_options(real_dice=False)
    hit(cast, 13)
    assert refusal(save, cast, 20) == "This campaign lets the server roll."


def test_healing_restores_life_only_up_to_the_maximum_and_wakes_at_one(cast):
    hit(cast, 14)
    save(cast, 19)
    for amount, expected in [
        (1, (0, 0, "unconscious")),
        (1, (0, 1, "badly_wounded")),
        (50, (0, 7, "winded")),
    ]:
        wounds.heal(cast.gm, cast.character, amount)
        assert state(cast) == expected


def test_a_rest_restores_stamina_and_a_new_day_one_life(cast):
    hit(cast, 9)
    gm = client_of(cast.gm)
    gm.post(reverse("home:rest", args=[cast.campaign.pk]))
    assert (state(cast), Campaign.objects.get().minutes_into_day) == ((6, 4, "wounded"), 10)
    hit(cast, 2)
    gm.post(reverse("home:new_day", args=[cast.campaign.pk]))
    assert (state(cast), Campaign.objects.get().day) == ((6, 5, "wounded"), 2)


def test_a_new_day_that_is_undone_takes_back_the_time_and_the_healing(cast):
    hit(cast, 9)
    undo_entry(cast.gm, cast.character, rests.new_day(cast.gm).pk)
    assert (state(cast), Campaign.objects.get().day) == ((0, 4, "wounded"), 1)


def test_the_dead_take_no_damage_and_no_day_heals_them(cast):
    hit(cast, 13)
    save(cast, 1)
    assert refusal(hit, cast, 1) == "Aslaug is dead."
    rests.new_day(cast.gm)
    assert state(cast) == (0, 0, "dead")


@pytest.mark.parametrize(("first_aid", "outcome"), [(True, (6, 0, "unconscious")), (False, (0, -10, "dead"))])
def test_the_dying_need_first_aid_before_a_rest_and_the_gm_is_warned(cast, first_aid, outcome):
    cast.set_options(dying=True)
    hit(cast, 13)
    save(cast, 7)
    assert "Aslaug may die meanwhile" in refusal(rests.rest, cast.gm)
    if first_aid:
        wounds.stabilise(cast.gm, cast.character)
    rests.rest(cast.gm, let_die=not first_aid)
    assert state(cast) == outcome


def test_the_sheet_leads_the_dying_through_the_save_waking_and_a_hero_point(cast):
    cast.set_options(dying=True, hero_points=True)
    client = client_of(cast.owner)

    def tap(label, **data):
        sheet = LexborHTMLParser(client.get(cast.character.get_absolute_url()).text)
        [form] = [form for form in sheet.css("#peril form") if label in form.text()]
        client.post(form.attributes["action"], data)
        return state(cast)[2]

    hit(cast, 15)
    assert tap("Make the save", faces="9") == "dying"
    assert tap("Make the save", faces="10") == "dying_awake"
    assert tap("Stabilise for a hero point") not in ("dying", "dying_awake", "dead")
    assert cast.fresh().hero_points == 4


def test_the_warning_before_a_deadly_rest_offers_to_go_on(cast):
    cast.set_options(dying=True)
    hit(cast, 13)
    save(cast, 1)
    gm, url = client_of(cast.gm), reverse("home:rest", args=[cast.campaign.pk])
    assert '<button name="let_die" value="1">' in text_of(gm.post(url, headers={"HX-Request": "true"}))
    assert cast.fresh().vitals.is_dying
    gm.post(url, {"let_die": 1})
    assert cast.fresh().vitals.is_dead
