from functools import partial

import pytest
from django.http import Http404
from django.urls import reverse

from campaign.actions import invitations
from campaign.conflicts import version_of
from campaign.models import Role
from characters.creation import actions as creation
from characters.creation import loans
from characters.models import Character
from characters.sheet import texts
from journal.access import pages_of
from people import accounts, membership
from people.membership import Orphans
from rules.text import Refused
from tests.cast import BJORNULF, Cast, at_once, client_of, make_user, refusal, text_of
from tests.journal.desk import Desk

ALWAYS_A_GM = "A campaign always has a GM. Hand it over to someone first, or delete it."
SHUT = "The invitation is no longer valid."


def test_the_gm_alone_removes_a_player_who_is_gone_and_hands_over_their_character(cast):
    cast.buy("life")
    gone, gm = client_of(cast.owner), client_of(cast.gm)
    gm.post(reverse("people:remove", args=[cast.campaign.pk, cast.owner.pk]), {"characters": cast.other.pk})

    assert cast.fresh().owner == cast.other
    for page in (cast.campaign, cast.character):
        assert gone.get(page.get_absolute_url()).status_code == 404
    assert cast.campaign.name not in text_of(gone.get("/"))
    with pytest.raises(Http404):
        creation.create_character(cast.owner, "Björnulf", BJORNULF)
    assert cast.character.history.unfiltered().get(kind="purchase").actor.name == "Anna"
    assert "Removed Anna" in text_of(gm.get(reverse("home:log", args=[cast.campaign.pk])))


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (Orphans.TO_THE_GM, (None, False, True)),
        (Orphans.FREE_TO_CLAIM, (None, True, True)),
        (Orphans.TO_THE_HALL, ("Anna", False, False)),
    ],
)
def test_a_removed_players_character_goes_where_the_gm_says(cast, choice, expected):
    membership.remove(cast.gm, cast.owner.pk, choice)
    left = Character.with_retired.get()
    assert (left.player_name or None, left.claimable, left.is_in_play) == expected


def test_a_removed_member_needs_a_new_link_even_under_another_name(cast):
    old = invitations.invite(cast.gm, Role.PLAYER, 30)
    membership.remove(cast.gm, cast.owner.pk)
    assert refusal(invitations.join, cast.owner.user, old) == SHUT
    assert refusal(invitations.join, make_user("Anna igen"), old) == SHUT
    back = invitations.join(cast.owner.user, invitations.invite(cast.gm, Role.SPECTATOR, 1))
    assert (back.pk, back.role) == (cast.owner.pk, Role.SPECTATOR)


def test_one_who_left_comes_back_to_their_own_notes_but_not_to_pages_once_shared(cast):
    texts.write_text(cast.owner, cast.character, "notes", "Hemligt", version_of(""))
    Desk(cast).write("Brevet", to="chosen", readers=[cast.owner])
    link = invitations.invite(cast.gm, Role.PLAYER, 7)
    membership.leave(cast.owner)
    assert cast.fresh().owner is None

    back = invitations.join(cast.owner.user, link)
    creation.assign(cast.gm, cast.character, back.pk)
    assert texts.read_text(back, cast.fresh(), "notes") == "Hemligt"
    assert not pages_of(back).exists()


def test_no_old_link_gives_back_a_role_that_was_taken(cast):
    links = {role: invitations.invite(cast.gm, role, 7) for role in Role}
    membership.hand_over(cast.gm, cast.other.pk)
    membership.leave(cast.gm)
    assert refusal(invitations.join, cast.gm.user, links[Role.GM]) == SHUT
    assert invitations.join(cast.gm.user, links[Role.PLAYER]).role == Role.PLAYER


def test_a_new_spectator_neither_owns_nor_borrows(cast):
    theirs = creation.create_character(cast.other, "Björnulf", BJORNULF)
    loans.lend(cast.other, theirs, cast.owner.pk)
    membership.change_role(cast.gm, cast.owner.pk, Role.SPECTATOR)
    assert (cast.fresh().player, cast.fresh(theirs).player) == (None, cast.other)


def test_the_only_gm_cannot_go_until_the_campaign_is_handed_over(cast):
    assert refusal(membership.leave, cast.gm) == ALWAYS_A_GM
    assert refusal(membership.change_role, cast.gm, cast.gm.pk, Role.PLAYER) == ALWAYS_A_GM
    for action in (membership.remove, membership.hand_over):
        assert refusal(action, cast.gm, cast.gm.pk) == "Choose someone other than yourself."
    membership.hand_over(cast.gm, cast.spectator.pk)
    membership.leave(cast.gm)
    assert list(cast.campaign.members.filter(role=Role.GM)) == [cast.spectator]


@pytest.mark.django_db(transaction=True)
def test_two_gms_who_go_at_the_same_moment_leave_one_behind():
    cast = Cast()
    ways = (
        lambda me, other: membership.leave(me),
        lambda me, other: membership.change_role(me, me.pk, Role.PLAYER),
        lambda me, other: membership.remove(me, other.pk),
        lambda me, other: accounts.delete_account(me.user),
    )
    gms = cast.campaign.members.filter(role=Role.GM)
    for number, go in enumerate(ways):
        one, two = gms.get(), cast.seat(f"Gerd {number}", Role.GM)
        results = at_once(*(partial(go, *pair) for pair in ((one, two), (two, one))))
        assert [type(each) for each in results if isinstance(each, Exception)] in ([Refused], [Http404])
        assert gms.count() == 1
