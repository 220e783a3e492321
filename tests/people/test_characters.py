"""Loans, the hall of memory and replacements."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from campaign.conflicts import version_of
from characters.advancement import awards
from characters.advancement.improvements import buy_improvement
from characters.creation import actions as creation
from characters.creation import loans, successions
from characters.gear import carrying, purse
from characters.models import Character, Creature, Currency
from characters.sheet import texts
from characters.undo import reversals
from characters.vitals import rests, wounds
from people import hall, membership
from people.purging import purge
from rolls.models import Roll
from rules.character.build import Choice
from sessions.models import Fight
from sessions.play import fights, scenes
from sessions.play.roll_visibility import RollVisibility
from sessions.play.table_access import TableAccess, player_of
from tests.cast import BJORNULF, client_of, refusal, text_of

IN_THE_HALL = "Aslaug is in the hall of memory, and cannot change until the GM brings them back."


def test_a_borrower_plays_the_character_until_the_game_session_ends(cast):
    loans.lend(cast.owner, cast.character, cast.other.pk)
    scenes.start_session(cast.gm)
    wounds.record_damage(cast.other, cast.character, 1)
    assert player_of(cast.fresh()) == cast.other
    scenes.end_session(cast.gm)
    assert player_of(cast.fresh()) == cast.owner
    with pytest.raises(PermissionDenied):
        wounds.record_damage(cast.other, cast.character, 1)


def test_a_borrower_never_gets_the_private_notes_and_decides_nothing_lasting(cast):
    texts.write_text(cast.owner, cast.character, "notes", "Baneman", version_of(""))
    loans.lend(cast.owner, cast.character, cast.other.pk)
    pages = [
        reverse(f"characters:{name}", args=[cast.character.pk]) for name in ("sheet", "download", "print")
    ]
    for page in pages:
        reply = client_of(cast.other).get(page)
        assert reply.status_code == 200
        assert "Baneman" not in text_of(reply)
    assert "Baneman" in text_of(client_of(cast.owner).get(pages[0]))
    for action, *arguments in (
        (buy_improvement, Choice("life")),
        (creation.rename, "Min"),
        (texts.write_text, "background", "Min", version_of("")),
        (loans.lend, cast.other.pk),
        (hall.retire,),
        (hall.delete_character,),
    ):
        with pytest.raises(PermissionDenied):
            action(cast.other, cast.character, *arguments)


def test_a_loan_is_only_to_another_player_and_ends_with_a_new_owner(cast):
    for nobody in (cast.owner, cast.spectator):
        assert (
            refusal(loans.lend, cast.gm, cast.character, nobody.pk)
            == "Choose another player in the campaign."
        )
    loans.lend(cast.gm, cast.character, cast.other.pk)
    creation.assign(cast.gm, cast.character, None)
    assert refusal(loans.take_back, cast.gm, cast.character) == "Aslaug is not on loan."


def test_in_the_hall_a_character_can_be_read_but_neither_time_nor_anyone_changes_it(cast):
    wounds.record_damage(cast.gm, cast.character, 3)
    texts.write_text(cast.owner, cast.character, "notes", "Baneman", version_of(""))
    hall.retire(cast.owner, cast.character, "<b>Gick först</b>")
    rests.new_day(cast.gm)

    assert refusal(wounds.heal, cast.gm, cast.character, 1) == IN_THE_HALL
    points = {Currency.FATE: 1}
    assert refusal(awards.award, cast.gm, [cast.character.pk], points) == "Choose who gets the points."
    owner = client_of(cast.owner)
    assert "Baneman" in text_of(owner.get(cast.character.get_absolute_url()))
    assert "Created Aslaug" in text_of(owner.get(reverse("characters:history", args=[cast.character.pk])))
    assert b"&lt;b&gt;Gick" in owner.get(reverse("people:hall", args=[cast.campaign.pk])).content

    hall.bring_back(cast.gm, cast.character)
    assert cast.fresh().vitals.life == 7 - 3
    rests.new_day(cast.gm)
    assert cast.fresh().vitals.life == 7 - 3 + 1


def test_the_gm_plays_one_who_comes_back_after_their_player_has_gone(cast):
    hall.retire(cast.owner, cast.character)
    membership.leave(cast.owner)
    hall.bring_back(cast.gm, cast.character)
    assert cast.fresh().owner is None


@pytest.mark.parametrize("send_away", [hall.retire, hall.delete_character])
def test_one_who_leaves_in_their_own_turn_passes_it_on_and_their_rolls_stay_readable(cast, dice, send_away):
    friend = creation.create_character(cast.other, "Björnulf", BJORNULF)
    dice += [19, 2]
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid, friend.uid]))
    assert Fight.objects.get().acting.name == "Aslaug"

    assert refusal(send_away, cast.owner, cast.character) == "Aslaug is in a fight. Ask the GM."
    send_away(cast.gm, cast.character)

    fight = Fight.objects.get()
    assert [slot.name for slot in fight.order] == [fight.acting.name] == ["Björnulf"]
    old = RollVisibility(TableAccess(cast.owner), Roll.objects.get(participants__creature=cast.character))
    assert (old.roller.name, old.fated) == ("Aslaug", [])
    with pytest.raises(Http404):
        fights.join_fight(cast.gm, fights.Arrivals([cast.character.uid]))
    table = reverse("table:table", args=[cast.campaign.pk])
    assert "Aslaug is out of the fight" in text_of(
        client_of(cast.owner).get(table, {"hand": cast.character.uid})
    )
    Creature.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=31))
    assert purge().characters == (send_away is hall.delete_character)
    assert "Aslaug is out of the fight" in text_of(client_of(cast.gm).get(table))


def test_the_hall_is_no_escape_from_a_save_against_death(cast):
    wounds.record_damage(cast.gm, cast.character, 7)
    assert "is waiting at the table" in refusal(hall.retire, cast.owner, cast.character)


def test_retiring_a_character_earns_no_new_one_without_approval(cast):
    hall.retire(cast.owner, cast.character)
    assert not creation.create_character(cast.owner, "Björnulf", BJORNULF).approved


@pytest.mark.parametrize(("coins", "things"), [(True, True), (True, False), (False, True), (False, False)])
def test_a_replacement_gets_the_gms_points_and_what_is_inherited_is_moved_not_copied(cast, coins, things):
    purse.adjust_purse(cast.gm, cast.character, 1234)
    carrying.add_item(cast.gm, cast.character, {"name": "Nyckel"}, 2)
    hall.retire(cast.gm, cast.character)
    successions.offer_replacement(cast.gm, cast.character, cast.owner.pk, 14, coins=coins, gear=things)
    heir = cast.fresh(successions.make_replacement(cast.owner, cast.character, "Björnulf", BJORNULF))

    def estate(character):
        character = Character.with_retired.with_sheets().get(pk=character.pk)
        return character.copper, sum(item.quantity for item in character.carried)

    assert (heir.points_received, heir.approved, heir.owner) == (14, True, cast.owner)
    assert estate(heir) == (1234 * coins, 2 * things)
    assert estate(cast.character) == (1234 * (not coins), 2 * (not things))
    with pytest.raises(PermissionDenied):
        successions.make_replacement(cast.owner, cast.character, "En till", BJORNULF)
    if coins or things:
        reversals.undo_entry(cast.gm, heir, heir.history.unfiltered().get(kind="inheritance").pk)
        assert (estate(cast.character), estate(heir)) == ((1234, 2), (0, 0))


def test_one_who_is_in_play_is_not_replaced(cast):
    offer = (successions.offer_replacement, cast.gm, cast.character, cast.owner.pk, 6)
    assert refusal(*offer) == "Aslaug is still in play."
    hall.retire(cast.gm, cast.character)
    offer[0](*offer[1:])
    hall.bring_back(cast.gm, cast.character)
    with pytest.raises(PermissionDenied):
        successions.make_replacement(cast.owner, cast.character, "Björnulf", BJORNULF)


def test_a_player_cannot_restore_what_the_gm_deleted(cast):
    hall.delete_character(cast.gm, cast.character)
    assert client_of(cast.gm).get(cast.character.get_absolute_url()).status_code == 404
    with pytest.raises(PermissionDenied):
        hall.restore_character(cast.owner, cast.character.pk)
    hall.restore_character(cast.gm, cast.character.pk)
    assert cast.fresh().owner == cast.owner
