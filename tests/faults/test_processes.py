"""Crashes, restarts and two servers at once. The tests share one site, and each leaves it running."""

import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle, product
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import pytest
import requests
from django.conf import settings
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser
from websockets.exceptions import ConnectionClosed

from campaign.live.socket import NOT_A_MEMBER
from characters.sheet.texts import version_of
from tests.faults.group import AT_COMMIT, HALFWAY, TRAPS, Group, waiting_for
from tests.faults.site import PATIENCE, Person, Site, form, heard
from tests.setup.databases import command, sql, using
from tests.setup.processes import eventually, on_empty_folder

DONE = 303


@pytest.fixture(scope="module")
def running(django_db_blocker):
    with on_empty_folder(settings.DATA_DIR / "programs") as dunkel:
        site = Site(dunkel)
        try:
            site.a, site.b = site.start_server(), site.start_server()
            with django_db_blocker.unblock(), using(site.database):
                assert sql("SHOW fsync") == sql("SHOW synchronous_commit") == [("on",)]
                sql(TRAPS)
                site.trapped = {each: Group() for each in product((HALFWAY, AT_COMMIT), Group.KINDS)}
                site.table = Group(players=4)
            yield site
        finally:
            site.close()


@pytest.fixture
def site(running, django_db_blocker):
    with django_db_blocker.unblock(), using(running.database):
        yield running
        assert command("verify", running.table.id).endswith("Discrepancies: 0.\n")


@pytest.fixture
def pool():
    with ThreadPoolExecutor(24) as pool:
        yield pool


def more(group, **added):
    return {kind: done + added.get(kind, 0) for kind, done in group.done().items()}


def answer_to(write, server):
    """None if the server hung up."""
    with suppress(requests.ConnectionError):
        return write.send(server)


def keep_writing(group, server, acknowledged):
    """Until a write fails, which it gives."""
    writes = map(group.write, cycle(Group.KINDS))
    while answer_to(write := next(writes), server) == DONE:
        acknowledged[write.kind] += 1
    return write


def crash_and_retry(site, pool, crash, recover, *, commits_finish):
    """Six writes are caught inside their transactions, while those of a seventh campaign flow freely."""
    before = {key: group.done() for key, group in site.trapped.items()}
    writes = {(place, kind): group.write(kind) for (place, kind), group in site.trapped.items()}
    flowed, at_first = Counter(), Counter(site.table.done())
    with site.connect() as trapper:
        for (place, _kind), group in site.trapped.items():
            trapper.execute("SELECT pg_advisory_lock(%s::int, %s::int)", [place, group.id])
        answers = [pool.submit(answer_to, write, site.a) for write in writes.values()]
        flow = pool.submit(keep_writing, site.table, site.a, flowed)
        try:
            assert eventually(lambda: waiting_for("advisory") == 6 and flowed.total() >= 3)
        finally:
            crash()
    assert not [each for each in answers if (each.result() or 500) < 500]
    unanswered = flow.result()
    recover()
    assert eventually(lambda: not waiting_for("%"))
    assert command("verify").endswith("Discrepancies: 0.\n")

    for (place, kind), group in site.trapped.items():
        once = before[place, kind] | {kind: before[place, kind][kind] + 1}
        assert group.done() == (once if commits_finish and place == AT_COMMIT else before[place, kind])
        assert [writes[place, kind].send(server) for server in (site.a, site.b)] == [DONE, DONE]
        assert group.done() == once
    with_the_last = at_first + flowed + Counter([unanswered.kind])
    assert Counter(site.table.done()) in (at_first + flowed, with_the_last)
    assert unanswered.send(site.a) == DONE
    assert Counter(site.table.done()) == with_the_last


def test_a_killed_server_loses_nothing_acknowledged_leaves_nothing_half_done_and_a_retry_acts_once(
    site, pool
):
    def kill():
        site.a.kill()
        site.a.wait()

    def start_again():
        site.a = site.start_server()

    # PostgreSQL finishes a commit that it has begun, so those writes are done but were never answered.
    crash_and_retry(site, pool, kill, start_again, commits_finish=True)


def test_a_killed_database_loses_nothing_acknowledged_leaves_nothing_half_done_and_a_retry_acts_once(
    site, pool
):
    crash_and_retry(site, pool, site.kill_postgres, site.start_postgres, commits_finish=False)


def seat_all(site, stack):
    """Everyone's person, server and open socket, on the two servers by turns. The GM is first."""
    people = zip([site.table.master, *site.table.players], cycle([site.a, site.b]))
    seats = [(person, server, stack.enter_context(person.listen(server))) for person, server in people]
    assert [heard(each)["revision"] for *_, each in seats] == revisions_due(site.table)
    return seats


def revisions_due(group):
    gm, players = group.revisions()
    return [gm] + [players] * len(group.players)


def close_code(listener):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            heard(listener)
    return closed.value.rcvd.code


def test_after_a_restart_of_the_database_every_socket_catches_up_and_every_page_works(site, pool):
    table, page = site.table, reverse("table:table", args=[site.table.id])

    def crowd():
        """So many at once that every thread of both servers has had a connection."""
        return set(pool.map(lambda server: table.master.get(server, page).status_code, [site.a, site.b] * 10))

    with ExitStack() as stack:
        seats, write, expected = seat_all(site, stack), table.write("award"), more(table, award=1)
        assert crowd() == {200}
        site.stop_postgres()
        try:
            meanwhile = write.person.post(site.a, write.path, write.data)
        finally:
            site.start_postgres()
        assert meanwhile.status_code >= 500
        assert LexborHTMLParser(meanwhile.text).css_first("#advice").text()

        assert write.send(site.a) == DONE
        assert table.done() == expected
        for (*_, listener), due in zip(seats, revisions_due(table), strict=True):
            while heard(listener)["revision"] != due:
                pass
        assert crowd() == {200}


def test_simultaneous_writes_on_two_servers_all_count_and_everyone_hears_each_in_order(site, pool):
    table = site.table
    with ExitStack() as stack:
        seats, first = seat_all(site, stack), revisions_due(table)
        expected = more(table, award=4, purchase=4, attack=4)
        writes = [(table.write(kind), server) for kind in Group.KINDS for server in (site.a, site.b) * 2]
        assert set(pool.map(lambda each: each[0].send(each[1]), writes)) == {DONE}
        assert table.done() == expected
        for (*_, listener), start in zip(seats, first, strict=True):
            assert [heard(listener)["revision"] for _ in writes] == list(range(start + 1, start + 13))


@pytest.mark.parametrize("kind", Group.KINDS)
def test_a_double_tap_that_is_split_over_two_servers_acts_once(site, pool, kind):
    write, expected = site.table.write(kind), more(site.table, **{kind: 1})
    with site.connect() as trapper:
        trapper.execute("SELECT pg_advisory_lock(%s::int, %s::int)", [HALFWAY, site.table.id])
        taps = [pool.submit(write.send, server) for server in (site.a, site.b)]
        assert eventually(lambda: (waiting_for("advisory"), waiting_for("%")) == (1, 2))
    assert [tap.result() for tap in taps] == [DONE, DONE]
    assert site.table.done() == expected


def words_of(reply):
    assert reply.status_code == 200
    return LexborHTMLParser(reply.text).css_first("main").text(separator=" ").split()


def test_what_is_written_through_one_server_shows_at_once_on_the_other(site):
    table, hero = site.table, site.table.heroes[0]
    gm, player, here = table.master, table.players[0], [table.id]
    sheet, gear = hero.get_absolute_url(), reverse("characters:gear", args=[hero.pk])
    board, party = reverse("table:table", args=here), table.campaign.get_absolute_url()
    shop = reverse("characters:shop", args=[hero.pk])
    changes = [
        ("characters:rename", [hero.pk], lambda mark: {"name": mark}, [sheet, board, party]),
        ("table:say", here, lambda mark: {"text": mark}, [board]),
        ("characters:add_item", [hero.pk], lambda mark: {"name": mark, "quantity": 1}, [gear]),
        ("house_rules:edit", [*here, "items", "sack"], lambda mark: {"name": mark, "price": "2"}, [shop]),
        (
            "characters:adjust",
            [hero.pk],
            lambda mark: {"label": mark, "number": "life", "amount": 1},
            [sheet],
        ),
    ]
    for route, args, data, pages in changes:
        mark, views = uuid4().hex, list(product((gm, player), pages))
        for person, page in views:
            assert person.get(site.b, page).status_code == 200  # What can be cached now is.
        assert gm.post(site.a, reverse(route, args=args), data(mark)).status_code == DONE
        for person, page in views:
            assert mark in person.get(site.b, page).text, (route, page)
    # Numbers have no mark to look for, but the server that wrote them is the measure.
    for kind, page in (("award", sheet), ("purchase", gear), ("attack", board)):
        before = words_of(player.get(site.b, page))
        assert table.write(kind).send(site.a) == DONE
        assert before != words_of(player.get(site.b, page)) == words_of(player.get(site.a, page))


def test_signing_out_and_being_removed_take_effect_on_both_servers(site):
    group, servers = Group(players=2), (site.a, site.b)
    page = reverse("table:table", args=[group.id])
    leaver, removed = group.players
    other_device = Person(leaver.member)
    removal = reverse("people:remove", args=[group.id, removed.member.pk])
    for person, act, status in (
        (leaver, lambda: leaver.post(site.a, reverse("accounts:sign_out")), 302),
        (removed, lambda: group.master.post(site.a, removal, {"characters": "hall"}), 404),
    ):
        with person.listen(site.a) as first, person.listen(site.b) as second:
            assert heard(first) == heard(second)
            assert [person.get(server, page).status_code for server in servers] == [200, 200]
            assert act().status_code in (302, DONE)
            assert [person.get(server, page).status_code for server in servers] == [status, status]
            assert close_code(first) == close_code(second) == NOT_A_MEMBER
    assert other_device.get(site.b, page).status_code == 200


def test_two_servers_count_wrong_guesses_together(site):
    guesses = zip(range(21), cycle([site.a, site.b]))
    replies = [site.table.master.get(server, reverse("campaign:join", args=[n])) for n, server in guesses]
    assert [reply.status_code for reply in replies] == [404] * 20 + [429]


def begin_post(server, path, headers, body=b""):
    """A connection on which a POST has been sent as far as `body`."""
    address = urlsplit(server.url)
    line = socket.create_connection((address.hostname, address.port), PATIENCE)
    fields = [f"{name}: {value}" for name, value in ({"Host": address.netloc} | headers).items()]
    line.sendall("\r\n".join([f"POST {path} HTTP/1.1", *fields, "", ""]).encode() + body)
    return line


def test_an_oversized_upload_is_refused_before_any_of_it_has_been_sent(site):
    signed_in, portrait = (
        site.table.master.headers,
        reverse("characters:portrait", args=[site.table.heroes[0].pk]),
    )
    for path, headers, size in (
        (portrait, signed_in, 16_000_001),
        (reverse("archive:import"), {"Cookie": f"csrftoken={'c' * 32}"}, 16_000_001),
        (reverse("archive:import"), signed_in, 2_100_000_000),
    ):
        upload = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": size}
        with begin_post(site.a, path, headers | upload) as line:
            assert line.recv(12) == b"HTTP/1.1 413"
    # A browser sends it all before it reads the answer.
    reply = site.table.master.post(site.a, portrait, {"picture": "a" * 16_000_000})
    assert (reply.status_code, "more than 16 MB was sent" in reply.text) == (413, True)


def test_a_text_that_a_dead_network_cuts_short_is_not_saved(site):
    hero, player = site.table.heroes[0], site.table.players[0]
    path = reverse("characters:write_text", args=[hero.pk, "background"])
    data = form({"version": version_of(""), "text": "Född i Norr, uppvuxen i Söder"})
    body = urlencode(data).encode()
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
    with begin_post(site.a, path, player.headers | headers | {"Expect": "100-continue"}) as line:
        assert line.recv(99).startswith(b"HTTP/1.1 100")  # The server has begun to read.
        line.sendall(body[:-10])
        player.get(site.a, "/")
    player.get(site.a, hero.get_absolute_url())
    assert player.post(site.a, path, data).status_code == DONE
    hero.refresh_from_db()
    assert hero.background == data["text"]
