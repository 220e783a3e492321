"""Slow senders, slow readers and those who wait for a lock hold no thread that another needs."""

import os
import time

import pytest
from django.urls import reverse

from dunkel.server import deadlines, gateway
from journal.models import Picture
from sessions.models import Message
from tests.exchange.api.bots import token_of
from tests.journal.desk import Desk, photo
from tests.limits.table import ROWS, says
from tests.setup.processes import eventually
from tests.sharing.site import until_waiting_for_locks, waiting_for_locks
from tests.table.watching import Browser


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(deadlines, "MAX_SILENCE", 1)


def a_page(cast):
    """Where its pictures are added, and the address of one that no buffer has room for."""
    desk = Desk(cast)
    page = desk.write("Tornet")
    large = Picture.objects.create(page=page, image=os.urandom(12_000_000), width=1, height=1)
    return desk.url("journal:add_picture", page.pk), desk.url("journal:picture", page.pk, large.pk)


def saying(cast):
    return reverse("table:say", args=[cast.campaign.pk])


def test_half_sent_requests_and_unread_replies_hold_up_nobody(site):
    cast = site.cast
    upload, download = a_page(cast)
    for _ in range(12):
        for path in saying(cast), "/account/sign-in/":
            site.raw(site.form(None, path, {"text": "x" * 100})[:-50])
    whole = site.form(cast.gm, upload, {"picture": photo().ljust(400_000, b"\0")})
    uploads = [site.raw(whole[:2_000]) for _ in range(24)]
    downloads = [site.get(cast.gm, download) for _ in range(24)]

    site.assert_the_neighbour_plays_on()
    assert site.get(None, "/account/sign-in/").status == 200
    assert site.post(cast.gm, saying(cast), text="Jag med").status == 303
    uploads[-1].connection.sendall(whole[2_000:])
    assert uploads[-1].status == 303
    assert len(downloads[-1].reply().content) == 12_000_000


def test_a_connection_that_stands_still_is_ended_and_nothing_is_saved(impatient, site):
    unread = site.get(site.cast.gm, a_page(site.cast)[1])
    silent, half_headers = site.raw(b""), site.raw(b"GET / HTTP/1.1\r\nHost: loc")
    half_body = site.raw(site.form(site.cast.gm, saying(site.cast), {"text": "x" * 100})[:-50]).reply()

    assert half_body.status == 408
    assert says(ROWS["Seconds that a request or its reply may stand still"][1], half_body.text)
    assert not Message.objects.exists()
    assert [each.connection.recv(1) for each in (silent, half_headers)] == [b"", b""]
    assert eventually(lambda: _is_cut_off(unread.connection))


def _is_cut_off(connection):
    """Asked by sending, since to read would be progress."""
    try:
        connection.send(b"\n")
    except OSError:
        return True
    return False


def test_a_slow_upload_may_take_far_longer_than_the_deadline(monkeypatch, site):
    monkeypatch.setattr(deadlines, "MAX_SILENCE", 2)
    whole = site.form(site.cast.gm, a_page(site.cast)[0], {"picture": photo().ljust(500_000, b"\0")})
    request = site.raw(whole[:2_000])
    for start in range(2_000, len(whole), 10_000):
        time.sleep(0.1)
        request.connection.sendall(whole[start : start + 10_000])
    assert request.status == 303
    assert Picture.objects.filter(width=40).exists()


def test_endless_headers_are_refused(site):
    limit, message = ROWS["Bytes in a request's headers"]
    assert site.raw(site.head(None, "GET", "/healthz", Long="x" * (limit - 1_000))).status == 200
    reply = site.raw(b"GET / HTTP/1.1\r\nLong: ".ljust(limit + 1, b"x")).reply()
    assert (reply.status, reply.text) == (400, message)


def test_those_who_wait_for_a_campaigns_lock_take_one_thread_of_each_kind(site):
    cast = site.cast
    players = [cast.seat(f"Spelare {number}") for number in range(8)]
    rename = reverse("characters:rename", args=[cast.character.pk])
    note = {"title": "Tornet", "kind": "place", "audience": "all"}
    bot = {"Authorization": f"Bearer {token_of(cast.other)}", "Content-Length": 15}
    pages = [Browser(each).socket for each in players]

    with site.campaign_locked():
        waiting = [site.post(each, saying(cast), text="Hej") for each in players * 2]
        waiting += [
            site.post(each, reverse("journal:new", args=[cast.campaign.pk]), **note) for each in players
        ]
        waiting += [
            site.post(each, rename, name=f"Åsa {n}") for n, each in enumerate([cast.gm, cast.owner] * 3)
        ]
        waiting.append(
            site.raw(
                site.head(None, "POST", f"/api/v1/campaigns/{cast.campaign.pk}/messages", **bot)
                + b'{"text": "Hej"}'
            )
        )
        for player, page in zip(players, pages, strict=True):
            site.socket(player, page).recv(30)  # To arrive is to write.
        until_waiting_for_locks(2)
        site.assert_the_neighbour_plays_on()
        assert site.get(cast.spectator, cast.campaign.get_absolute_url()).status == 200
        assert waiting_for_locks() == 2

    assert {each.status for each in waiting} == {200, 303}
    assert Message.objects.filter(entry__campaign=cast.campaign).count() == 17


def test_a_flood_is_turned_away_and_what_was_let_in_is_saved(monkeypatch, site):
    monkeypatch.setattr(gateway, "MAX_WAITING", 3)
    cast = site.cast
    assert site.get(cast.gm, "/").status == 200
    with site.campaign_locked():
        flood = [site.post(cast.gm, saying(cast), text="Hej") for _ in range(80)]
        refused = flood.pop().reply()
        site.assert_the_neighbour_plays_on()

    assert (refused.status, refused.headers["Retry-After"]) == (429, "10")
    assert says(ROWS["Requests of one account or address that wait, in each worker"][1], refused.text)
    saved = [each.status for each in flood].count(303)
    assert 64 <= saved == Message.objects.filter(entry__campaign=cast.campaign).count() < 79
