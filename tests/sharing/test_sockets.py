"""An account's sockets are few, and cheap to check."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from campaign.live import topics
from campaign.live.socket import TOO_MANY
from campaign.models import Role
from people.membership import change_role
from sessions.play import chat
from tests.limits.table import ROWS
from tests.setup.processes import eventually


def live(site):
    return f"{site.cast.campaign.get_absolute_url()}live/"


def is_served(socket):
    with suppress(ConnectionClosed):
        return "revision" in json.loads(socket.recv(30))


def test_one_socket_too_many_is_turned_away_until_another_closes(site):
    cast, (limit, _message) = site.cast, ROWS["Open campaign pages of one account, in each worker"]
    sockets = [site.socket(cast.gm, live(site)) for _ in range(limit)]
    assert all(map(is_served, sockets))

    with pytest.raises(ConnectionClosed) as closed:
        site.socket(cast.gm.user, live(site)).recv(30)  # By another sign-in.
    assert closed.value.rcvd.code == TOO_MANY
    assert is_served(site.socket(cast.owner, live(site)))
    site.assert_the_neighbour_plays_on()
    sockets[0].close()
    assert eventually(lambda: is_served(site.socket(cast.gm, live(site))))


def test_a_new_role_has_each_sign_in_checked_once_however_many_tabs_it_has(site, monkeypatch):
    cast, checked, check = site.cast, [], topics._members
    sockets = [site.socket(who, live(site)) for who in [cast.gm, cast.owner] * 20]
    assert all(map(is_served, sockets))
    monkeypatch.setattr(topics, "_members", lambda pk, keys: checked.append(len(keys)) or check(pk, keys))

    change_role(cast.gm, cast.other.pk, Role.SPECTATOR)
    assert all(map(is_served, sockets))
    assert checked == [2]


def test_a_table_with_more_pages_than_one_push_draws_misses_nothing(site):
    cast = site.cast
    sockets = [site.at_the_table(who) for who in [cast.gm, cast.owner, cast.other] * 7]
    for number in range(12):
        chat.say(cast.gm, f"Rad {number}.")
    for socket in sockets:
        heard = ""
        while "Rad 11." not in heard:
            heard += socket.recv(30)
        assert all(f"Rad {number}." in heard for number in range(12))
