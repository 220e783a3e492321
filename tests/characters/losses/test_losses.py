import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from characters.losses.actions import (
    BY_CHANCE,
    BY_PLAYER,
    EVERYTHING,
    NOTHING,
    accept_atonement,
    choose_loss,
    drain,
    lapse,
    not_regained,
)
from characters.magic.prayers import pray
from characters.undo.reversals import undo_entry
from characters.vitals.rests import new_day
from rules.text import Refused
from sessions.play.casting import cast_effect
from sessions.play.trials import turn_evil
from tests.cast import client_of, text_of


def missing(cast, character=None):
    return [choice.code for choice in not_regained(cast.fresh(character))]


def test_a_drain_lowers_the_sheet_does_not_heal_and_is_bought_again(cast):
    drain(cast.gm, cast.character, "attribute:constitution")
    new_day(cast.gm)
    now = cast.fresh()
    assert (now.vitals.life, now.vitals.maximum_life, now.build.points_unspent) == (6, 6, 6)
    assert missing(cast) == ["attribute:constitution"]
    cast.buy("attribute:constitution")
    assert (cast.fresh().vitals.maximum_life, cast.fresh().build.points_unspent, missing(cast)) == (7, 3, [])


def test_a_purchase_from_before_the_loss_does_not_make_up_for_it(cast):
    cast.buy("defence", "defence", "defence")
    drain(cast.gm, cast.character, "defence")
    drain(cast.gm, cast.character, "defence")
    assert missing(cast) == ["defence", "defence"]
    cast.buy("defence")
    assert missing(cast) == ["defence"]


def test_undoing_a_purchase_is_no_way_to_a_refund_for_what_was_drained(cast):
    bought = cast.buy("defence")
    drain(cast.gm, cast.character, "defence")
    for who in (cast.owner, cast.gm):
        with pytest.raises(Refused):
            undo_entry(who, cast.character, bought.pk)
    assert cast.fresh().build.points_unspent == 5


@pytest.mark.parametrize("code", ["attribute:strength", "attribute:constitution", "stamina"])
def test_the_gm_can_undo_a_drain(cast, code):
    cast.buy("stamina", "attribute:strength")
    before = cast.fresh()
    undo_entry(cast.gm, cast.character, drain(cast.gm, cast.character, code).pk)
    assert (cast.fresh().build, cast.fresh().vitals) == (before.build, before.vitals)


@pytest.mark.parametrize("code", ["armour_training:medium", "attribute:strength"])
def test_a_drain_is_not_undone_while_what_replaced_it_stands(cast, code):
    cast.buy("armour_training:medium")
    entry = drain(cast.gm, cast.character, code)
    cast.buy(code)
    with pytest.raises(Refused, match="Undo this first: Aslaug bought"):
        undo_entry(cast.gm, cast.character, entry.pk)


def test_chance_picks_among_the_attributes_and_what_is_held(cast, dice):
    cast.buy("defence")
    dice.append(7)
    entry = drain(cast.gm, cast.character, BY_CHANCE)
    assert entry.text.en == "Energy drain: Aslaug lost Defence (by chance, 1d7: 7)"


def test_the_player_chooses_once_and_again_only_if_the_gm_undoes_the_choice(cast):
    demand = drain(cast.gm, cast.character, BY_PLAYER)
    due = cast.character.due_losses.get()
    assert "Choose what Aslaug loses" in text_of(client_of(cast.owner).get(cast.character.get_absolute_url()))
    chosen = choose_loss(cast.owner, cast.character, due.pk, "attribute:charisma")
    with pytest.raises(Refused, match="already settled"):
        choose_loss(cast.owner, cast.character, due.pk, "attribute:wisdom")
    with pytest.raises(Refused, match="Only the GM"):
        undo_entry(cast.owner, cast.character, chosen.pk)
    with pytest.raises(Refused, match="Undo this first"):
        undo_entry(cast.gm, cast.character, demand.pk)
    undo_entry(cast.gm, cast.character, chosen.pk)
    choose_loss(cast.owner, cast.character, due.pk, "attribute:wisdom")
    assert missing(cast) == ["attribute:wisdom"]


@pytest.mark.parametrize("what", [NOTHING, EVERYTHING, BY_PLAYER, "life", "attribute:charisma", "luck"])
def test_a_player_cannot_settle_a_lapse_with_anything_but_a_power(cast, priest, what):
    lapse(cast.gm, priest, BY_PLAYER)
    data = {"due": priest.due_losses.get().pk, "what": what}
    reply = client_of(cast.owner).post(reverse("characters:choose_loss", args=[priest.pk]), data)
    assert (reply.status_code, priest.due_losses.open().count(), missing(cast, priest)) == (422, 1, [])


def test_only_the_gm_drains_and_accepts_atonements(cast, priest):
    for attempt in (drain, lapse, accept_atonement):
        with pytest.raises(PermissionDenied):
            attempt(cast.owner, priest, "turning")


def test_after_a_lapse_the_power_is_bought_again_only_after_an_atonement(cast, priest):
    lapse(cast.gm, priest, "turning")
    cast.give(fp=1, to=priest)
    cast_effect(cast.owner, priest.uid, "light")
    with pytest.raises(Refused, match="atonement"):
        cast.buy("turning", character=priest)
    accept_atonement(cast.gm, priest)
    assert missing(cast, priest) == ["turning"]
    cast.buy("turning", character=priest)
    assert cast.fresh(priest).build.points_unspent == 0


def test_suspended_powers_return_with_the_atonement_at_no_cost(cast, priest):
    lapse(cast.gm, priest, NOTHING, suspend=True)
    lapse(cast.gm, priest, NOTHING)
    for attempt, more in (
        (cast_effect, [priest.uid, "light"]),
        (pray, [priest, "Regn"]),
        (turn_evil, [priest.uid]),
    ):
        with pytest.raises(Refused, match="suspended"):
            attempt(cast.owner, *more)
    accept_atonement(cast.gm, priest)
    assert cast_effect(cast.owner, priest.uid, "light").kind == "casting"


def test_a_lapse_can_take_every_power_and_is_undone_after_its_atonement_is(cast, priest):
    before = cast.fresh(priest).build
    fall = lapse(cast.gm, priest, EVERYTHING)
    assert "Miracle grade, Miracle effect point ×2, Turning" in fall.text.en
    assert cast.fresh(priest).sheet.miracles is None
    atonement = accept_atonement(cast.gm, priest)
    with pytest.raises(Refused, match="Undo this first"):
        undo_entry(cast.gm, priest, fall.pk)
    undo_entry(cast.gm, priest, atonement.pk)
    undo_entry(cast.gm, priest, fall.pk)
    assert cast.fresh(priest).build == before


def test_one_without_faith_can_neither_lapse_nor_atone(cast):
    with pytest.raises(Refused, match="no powers of faith"):
        lapse(cast.gm, cast.character, NOTHING)
    with pytest.raises(Refused, match="nothing to atone"):
        accept_atonement(cast.gm, cast.character)
