"""People are never matched by id or name: each takes their old seat by a link."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.actions.invitations import invite_to_seat, join, revoke
from campaign.models import Campaign, Role
from campaign.models.campaigns import RESTORABLE_FOR
from people import membership
from people.purging import purge
from sessions.play.chat import say
from tests.cast import client_of, make_user, refusal, text_of
from tests.exchange.archives import exported, gm_in, imported


@pytest.fixture
def gm(cast):
    """Ulf, in the imported campaign."""
    membership.change_role(cast.gm, cast.other.pk, Role.GM)
    return gm_in(imported(cast.outsider, exported(cast.gm)))


def seat_of(gm, name):
    return gm.campaign.members.get(user__stands_in_for=name)


def test_a_namesake_on_the_server_gets_no_seat(cast, gm):
    assert [seat.name for seat in gm.campaign.members.order_by("id")] == ["Ulf", "Anna", "Bertil", "Siv"]
    assert client_of(cast.owner).get(gm.campaign.get_absolute_url()).status_code == 404
    stand_in = seat_of(gm, "Anna").user
    assert not stand_in.is_active
    assert not stand_in.has_usable_password()


def test_an_existing_account_takes_its_seat_and_the_link_works_once(cast, gm):
    seat = seat_of(gm, "Anna")
    link = invite_to_seat(gm, seat.pk)

    assert client_of(cast.owner).post(link.get_absolute_url()).url == gm.campaign.get_absolute_url()

    assert gm.campaign.members.get(user=cast.owner.user).characters.get().name == "Aslaug"
    assert not User.objects.filter(pk=seat.user_id).exists()
    assert client_of(cast.spectator).post(link.get_absolute_url()).status_code == 404
    assert refusal(join, cast.spectator.user, link) == "The invitation is no longer valid."
    assert refusal(invite_to_seat, gm, seat.pk) == "That seat is already taken."
    with pytest.raises(PermissionDenied):
        invite_to_seat(gm.campaign.members.get(pk=seat.pk), seat_of(gm, "Bertil").pk)


def test_a_link_dies_when_replaced_or_revoked_or_its_seat_is_removed(gm):
    replaced, revoked = (invite_to_seat(gm, seat_of(gm, "Anna").pk) for _ in range(2))
    newcomer = make_user("Ny")
    assert "no longer valid" in refusal(join, newcomer, replaced)
    revoke(gm, revoked.pk)
    assert "no longer valid" in refusal(join, newcomer, revoked)
    removed = invite_to_seat(gm, seat_of(gm, "Siv").pk)
    membership.remove(gm, removed.seat_id)
    assert "no longer valid" in refusal(join, newcomer, removed)


def test_one_account_cannot_take_two_seats(gm):
    link = invite_to_seat(gm, seat_of(gm, "Anna").pk)
    assert "another seat in the campaign" in text_of(client_of(gm).post(link.get_absolute_url()))
    assert join(make_user("Ny"), link).pk == link.seat_id


def test_a_seat_that_waits_cannot_be_left_as_the_only_gm(gm):
    assert seat_of(gm, "Bertil").is_gm
    assert "always has a GM" in refusal(membership.leave, gm)
    assert refusal(membership.hand_over, gm, seat_of(gm, "Anna").pk) == "Nobody has taken that seat yet."


def test_no_page_shows_a_stand_ins_username(gm):
    aslaug = seat_of(gm, "Anna").characters.get()
    for route, args in (
        ("campaign:members", [gm.campaign_id]),
        ("table:table", [gm.campaign_id]),
        ("people:member", [gm.campaign_id, aslaug.owner_id]),
        ("characters:manage", [aslaug.pk]),
    ):
        reply = client_of(gm).get(reverse(route, args=args))
        assert reply.status_code == 200
        assert "Anna#" not in text_of(reply)
        assert "Bertil#" not in text_of(reply)


def test_stand_ins_are_erased_with_their_campaign(gm):
    purge()
    assert User.objects.exclude(stands_in_for="").count() == 3
    Campaign.objects.filter(pk=gm.campaign_id).update(deleted_at=timezone.now() - 2 * RESTORABLE_FOR)
    purge()
    assert not User.objects.exclude(stands_in_for="").exists()


def test_nothing_can_be_whispered_to_a_seat_that_waits(gm):
    assert "has not taken their seat" in refusal(say, gm, "Hemligt", to_id=seat_of(gm, "Anna").pk)
