import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from campaign.actions.campaigns import create_campaign
from campaign.conflicts import version_of
from campaign.models import Member
from characters.sheet.texts import read_text, write_text
from sessions.play.chat import say
from tests.cast import client_of, statements, text_of, viewing_as
from tests.journal.desk import Desk
from tests.permissions.test_every_route import ROUTES

NOTE = "Stal kronjuvelerna"
OF_THE_GM_THEMSELVES = ("campaign:view_as", "campaign:stop_viewing_as", "people:restore_campaign")
IN_A_CAMPAIGN = [
    route for route in ROUTES if "outsider" not in route.allowed and route.name not in OF_THE_GM_THEMSELVES
]


def test_the_gm_gets_the_players_page_and_a_way_out(cast):
    desk = Desk(cast)
    page, secret = desk.write("Byn", "Lugn", "Varulv"), desk.write("Kryptan", to="gm")
    client = viewing_as(cast, cast.owner)
    cast.campaign.refresh_from_db()
    seen = text_of(client.get(page.get_absolute_url()))
    assert "Lugn" in seen
    assert "Varulv" not in seen
    assert f'data-revision="{cast.campaign.gm_revision}"' in seen  # Anna's would count her whispers.
    missing = client.get(secret.get_absolute_url())
    assert missing.status_code == 404
    assert "Viewing as Anna" in text_of(missing)
    back = client.post(desk.url("campaign:stop_viewing_as"), {"next": page.get_absolute_url()}, follow=True)
    assert "Varulv" in text_of(back)
    assert "Viewing as" not in text_of(back)


def test_every_route_is_the_players_but_read_only_and_without_private_notes_or_whispers(cast):
    write_text(cast.owner, cast.character, "notes", NOTE, version_of(""))
    say(cast.other, NOTE, to_id=cast.owner.pk)
    client = viewing_as(cast, cast.owner)
    assert len(IN_A_CAMPAIGN) > 50
    for route in IN_A_CAMPAIGN:
        with transaction.atomic():
            url = reverse(route.name, args=route.args(cast) if callable(route.args) else route.args)
            data = route.post(cast) if callable(route.post) else route.post
            with statements() as queries:
                reply = client.get(url, {"q": "stal"}) if data is None else client.post(url, data)
            transaction.set_rollback(True)
        assert (reply.status_code < 400) == (data is None and "owner" in route.allowed), route
        assert b"kronjuvelerna" not in reply.getvalue(), route
        assert not [each for each in queries if each.startswith(("INSERT", "UPDATE", "DELETE"))], route


def test_neither_an_action_nor_the_notes_accept_a_viewed_member(cast):
    cast.owner.viewed_by = cast.gm
    with pytest.raises(PermissionDenied):
        write_text(cast.owner, cast.character, "background", "Klotter", version_of(""))
    with pytest.raises(PermissionDenied):
        read_text(cast.owner, cast.character, "notes")


def test_only_a_player_or_spectator_of_the_same_campaign_can_be_viewed(cast):
    elsewhere = create_campaign(cast.outsider, "Annan")
    stranger = Member.objects.create(campaign=elsewhere, user=cast.owner.user, role="player")
    for member in (stranger, cast.seat("Greta", "gm")):
        reply = client_of(cast.gm).post(Desk(cast).url("campaign:view_as"), {"member": member.pk})
        assert reply.status_code == 422


def test_it_ends_when_the_viewer_is_no_longer_a_gm_and_leaves_other_campaigns_alone(cast):
    letter = Desk(cast).write("Brevet", to="chosen", readers=[cast.owner])
    own = create_campaign(cast.gm.user, "Annan")
    client = viewing_as(cast, cast.owner)
    assert client.get(reverse("home:settings", args=[own.pk])).status_code == 200
    assert client.get(letter.get_absolute_url()).status_code == 200
    Member.objects.filter(pk=cast.gm.pk).update(role="player")
    assert client.get(letter.get_absolute_url()).status_code == 404
