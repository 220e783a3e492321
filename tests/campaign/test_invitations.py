from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.actions.invitations import invite, join, revoke
from campaign.models import Invitation, Role
from tests.cast import PASSWORD, client_of, refusal, text_of

NEWCOMER = {"username": "Nyss", "password": PASSWORD}
NOTICE = "Only this computer can open the links"


@pytest.fixture
def invitation(cast):
    return invite(cast.gm, Role.PLAYER, 7)


def members_page(cast, **request):
    return text_of(client_of(cast.gm).get(reverse("campaign:members", args=[cast.campaign.pk]), **request))


@pytest.mark.parametrize("invitation_only", [False, True])
def test_a_newcomer_goes_from_the_link_straight_to_character_creation(
    cast, invitation, settings, invitation_only
):
    settings.INVITATION_ONLY = invitation_only
    reply = client_of(None).post(invitation.get_absolute_url(), NEWCOMER, follow=True)
    assert reply.redirect_chain == [(reverse("characters:heroes", args=[cast.campaign.pk]), 303)]
    assert reply.status_code == 200
    assert cast.campaign.members.get(user__username="Nyss").role == Role.PLAYER


def test_someone_with_an_account_signs_in_and_is_back_at_the_invitation(cast, invitation):
    client, link = client_of(None), invitation.get_absolute_url()
    assert f"{reverse('accounts:sign_in')}?next={link}" in text_of(client.get(link))
    login = {"username": "ULF", "password": PASSWORD, "next": link}
    assert "Join as Ulf" in text_of(client.post(reverse("accounts:sign_in"), login, follow=True))
    assert not cast.outsider.memberships.exists()
    assert client.post(link).url == reverse("characters:heroes", args=[cast.campaign.pk])


@pytest.mark.parametrize("role", [Role.GM, Role.SPECTATOR])
def test_a_gm_or_spectator_lands_at_the_party(cast, role):
    reply = client_of(cast.outsider).post(invite(cast.gm, role, 1).get_absolute_url())
    assert reply.url == cast.campaign.get_absolute_url()
    assert cast.outsider.memberships.get().role == role


def test_a_member_keeps_their_role_whatever_link_they_open(cast):
    for_gms = invite(cast.gm, Role.GM, 1)
    assert client_of(cast.owner).post(for_gms.get_absolute_url()).url == cast.campaign.get_absolute_url()
    assert join(cast.owner.user, for_gms).role == Role.PLAYER


@pytest.mark.parametrize(("later", "status"), [(timedelta(days=6, hours=23), 200), (timedelta(days=7), 404)])
def test_an_invitation_for_a_week_lasts_a_week(cast, invitation, monkeypatch, later, status):
    then = timezone.now() + later
    monkeypatch.setattr(timezone, "now", lambda: then)
    assert client_of(None).get(invitation.get_absolute_url()).status_code == status
    assert (invitation.code in members_page(cast)) == (status == 200)


def test_a_revoked_link_makes_no_account_and_names_no_campaign(cast, invitation):
    revoke(cast.gm, invitation.pk)
    reply = client_of(None).post(invitation.get_absolute_url(), NEWCOMER)
    assert reply.status_code == 404
    assert "Ask your game master for a new one" in text_of(reply)
    assert cast.campaign.name not in text_of(reply)
    assert not User.objects.filter(username="Nyss").exists()
    assert invitation.code not in members_page(cast)


def test_a_link_revoked_while_someone_is_joining_does_not_let_them_in(cast, invitation):
    revoke(cast.gm, invitation.pk)
    assert invitation.is_open
    assert refusal(join, cast.outsider, invitation) == "The invitation is no longer valid."


def test_a_link_revoked_during_sign_up_leaves_no_account(cast, invitation, monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr(Invitation, "is_open", property(lambda self: next(answers)))
    reply = client_of(None).post(invitation.get_absolute_url(), NEWCOMER)
    assert "The invitation is no longer valid." in text_of(reply)
    assert not User.objects.filter(username="Nyss").exists()


def test_a_taken_name_keeps_what_was_typed_and_joins_nobody(cast, invitation):
    reply = client_of(None).post(invitation.get_absolute_url(), NEWCOMER | {"username": "aNNa"})
    assert "That name is taken" in text_of(reply)
    assert 'value="aNNa"' in text_of(reply)
    assert cast.campaign.members.count() == 4


def test_the_page_says_when_only_this_computer_can_open_the_link(cast, invitation):
    page = members_page(cast, headers={"Host": "localhost:8000"})
    assert f'value="http://localhost:8000/join/{invitation.code}/"' in page
    assert NOTICE in page


def test_the_link_has_the_public_address_even_when_the_gm_sits_at_the_server(cast, invitation, settings):
    settings.PUBLIC_URL = "https://dunkel.example.org"
    page = members_page(cast, headers={"Host": "localhost:8000"})
    assert f'value="https://dunkel.example.org/join/{invitation.code}/"' in page
    assert 'class="qr"' in page
    assert NOTICE not in page
