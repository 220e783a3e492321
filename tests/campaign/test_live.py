"""The live socket, on the real server."""

import json
import threading
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from campaign.actions.archiving import delete_campaign
from campaign.actions.campaigns import create_campaign
from campaign.actions.invitations import invite
from campaign.change import change
from campaign.live import hub
from campaign.live.socket import NOT_A_MEMBER, TRY_AGAIN
from campaign.models import Campaign, Role
from characters.advancement.awards import spend_fate_point
from dunkel.host import SetupError
from people.membership import change_role, remove
from tests.accounts.test_ending_access import ENDINGS
from tests.cast import Cast, client_of, refusal
from tests.server import end_other_connections, serving


@pytest.fixture
def cast(transactional_db):
    return Cast()


@pytest.fixture
def listen(cast, settings):
    with serving() as address, ExitStack() as sockets:

        def listen_as(who, origin=address):
            url = f"{address.replace('http', 'ws')}{cast.campaign.get_absolute_url()}live/"
            session = client_of(who).cookies.get(settings.SESSION_COOKIE_NAME)
            cookie = {"Cookie": f"{session.key}={session.value}"} if session else {}
            return sockets.enter_context(connect(url, origin=origin, additional_headers=cookie, proxy=None))

        yield listen_as


def heard(socket):
    return json.loads(socket.recv(timeout=20))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        heard(socket)
    return closed.value.rcvd.code


def test_a_signal_says_what_changed_but_not_how(cast, listen):
    socket = listen(cast.owner)
    revision = Campaign.objects.get().public_revision
    assert heard(socket) == {"revision": revision}
    cast.give(fp=3, reason="Trollet")
    assert heard(socket) == {"revision": revision + 1, "topics": [cast.character.topic, "party"]}


def test_another_sites_page_cannot_listen_with_a_members_cookie(cast, listen):
    for origin in ("https://example.org", "http://127.0.0.1:1", "null", "http://[", None):
        with pytest.raises(InvalidStatus, match="403"):
            listen(cast.gm, origin)


def test_outsiders_hear_nothing(cast, listen):
    assert close_code(listen(None)) == close_code(listen(cast.outsider)) == NOT_A_MEMBER


def test_the_socket_closes_at_once_on_a_new_role_a_removal_or_a_deleted_campaign(cast, listen):
    member = cast.seat("Gerd", Role.GM)
    for who, end in (
        (member, lambda: change_role(cast.gm, member.pk, Role.PLAYER)),
        (member, lambda: remove(cast.gm, member.pk)),
        (cast.owner, lambda: delete_campaign(cast.gm)),
    ):
        socket = listen(who)
        heard(socket)
        end()
        assert close_code(socket) == NOT_A_MEMBER


@pytest.mark.parametrize("end", ENDINGS)
def test_the_socket_closes_at_once_on_a_new_password_or_a_deactivation(cast, listen, monkeypatch, end):
    socket = listen(cast.owner)
    heard(socket)
    end(cast, monkeypatch)
    assert close_code(socket) == NOT_A_MEMBER


def test_secret_refused_and_foreign_changes_send_a_player_nothing_and_leave_no_gap(cast, listen):
    player, gm = listen(cast.owner), listen(cast.gm)
    player_revision, gm_revision = heard(player)["revision"], heard(gm)["revision"]

    invite(cast.gm, Role.PLAYER, 1)
    refusal(spend_fate_point, cast.owner, cast.character)
    with change(create_campaign(cast.owner.user, "Underjorden").members.get()) as changing:
        changing.notify("campaign")
    cast.give(fp=1)

    assert heard(gm) == {"revision": gm_revision + 1, "topics": ["invitations", "log"]}
    assert heard(player) == {"revision": player_revision + 1, "topics": [cast.character.topic, "party"]}


def test_a_change_made_while_the_server_was_not_listening_is_caught_up(cast, listen, monkeypatch):
    socket = listen(cast.owner)
    revision = heard(socket)["revision"]
    lost, may_return, parameters = threading.Event(), threading.Event(), hub._connection_parameters

    def held_back():
        lost.set()
        may_return.wait(20)
        return parameters()

    monkeypatch.setattr(hub, "_connection_parameters", held_back)
    assert end_other_connections("LISTEN%") == 1
    assert lost.wait(20)
    cast.give(fp=1)
    may_return.set()

    assert heard(socket) == {"revision": revision + 1}
    cast.give(fp=1)
    assert heard(socket)["revision"] == revision + 2


@pytest.mark.parametrize("error", [SetupError("The built-in database does not start"), KeyError()])
def test_pages_and_the_log_are_told_while_listening_fails_and_it_comes_back(
    cast, listen, monkeypatch, caplog, error
):
    socket = listen(cast.owner)
    revision = heard(socket)["revision"]
    with monkeypatch.context() as patch:
        patch.setattr(hub, "_connection_parameters", Mock(side_effect=error))
        end_other_connections("LISTEN%")
        assert close_code(socket) == close_code(listen(cast.owner)) == TRY_AGAIN
    assert [record.args for record in caplog.records].count((error,)) == 1

    socket = listen(cast.owner)
    assert heard(socket) == {"revision": revision}
    cast.give(fp=1)
    assert heard(socket)["revision"] == revision + 1
    assert "Live updates work again" in caplog.text


@pytest.mark.parametrize("error", [SetupError("The built-in database does not start"), KeyError()])
def test_a_socket_that_can_no_longer_be_served_is_closed_and_logged(cast, listen, monkeypatch, caplog, error):
    monkeypatch.setattr("campaign.live.topics._members", Mock(side_effect=error))
    assert close_code(listen(cast.owner)) == TRY_AGAIN
    assert (error,) in [record.args for record in caplog.records]
