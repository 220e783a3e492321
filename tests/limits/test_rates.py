"""Each rate in docs/limits.md is reached with real requests."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Tally
from accounts.rates import SIGN_UPS, address_of
from campaign.actions.invitations import invite
from campaign.models import UsedToken
from people.purging import purge
from tests.cast import PASSWORD, client_of, text_of
from tests.exchange.api.bots import token_of
from tests.limits.table import ROWS, says
from tests.permissions.test_every_route import rolled_back

HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


class Visitor:
    """Sends one request of each kind, the `n`th. Gives the reply."""

    def __init__(self, cast):
        self.cast, self.address, self.client = cast, HERE, Client(headers={"Accept-Language": "en"})
        self.link, self.secret = invite(cast.gm, "player", 1).get_absolute_url(), token_of(cast.gm)
        self.signed_in = client_of(cast.outsider)
        Tally.objects.all().delete()  # The cast's own writes.

    def get(self, url, **headers):
        return self.client.get(url, headers=headers, REMOTE_ADDR=self.address)

    def post(self, url, **data):
        self.client.cookies.clear()
        return self.client.post(url, data, REMOTE_ADDR=self.address)

    def guess_at(self, name, password="fel"):
        return self.post(reverse("accounts:sign_in"), username=name, password=password)

    def guess_own_password(self, n):
        names = ("accounts:email", "accounts:change_password", "people:delete_account")
        return self.signed_in.post(reverse(names[n % 3]), {"password": "fel", "old_password": "fel"})

    def sign_up(self, n):
        url = self.link if n % 10 == 5 else reverse("accounts:sign_up")
        return self.post(url, username=f"Ny {n}", password=PASSWORD)

    def ask_for_reset(self, email):
        return self.post(reverse("accounts:forgotten_password"), email=email)


RATES = {
    "Wrong passwords for one name from one address, in 10 minutes": lambda v, n: v.guess_at("Ulf"),
    "Wrong passwords for any names from one address, in 10 minutes": lambda v, n: v.guess_at(f"Namn {n}"),
    "Wrong passwords when changing or deleting an account, in 10 minutes": Visitor.guess_own_password,
    "Sign-ups from one address, in an hour": Visitor.sign_up,
    "Reset mails asked for from one address, in an hour": lambda v, n: v.ask_for_reset(f"{n}@example.org"),
    "Reset mails to one e-mail address, in an hour": lambda v, n: v.ask_for_reset(
        "ulf@example.org" if n % 2 else "ULF@example.org"
    ),
    "Unknown invitation links from one address, in 10 minutes": lambda v, n: v.get(
        reverse("campaign:join", args=[n])
    ),
    "New codes for a TV from one address, in 10 minutes": lambda v, n: (
        v.client.cookies.clear() or v.get("/tv/")
    ),
    "Codes of a TV typed by one account, in 10 minutes": lambda v, n: client_of(v.cast.gm).post(
        reverse("table:pair_tv", args=[v.cast.campaign.pk]), {"code": "fel"}
    ),
    "API requests by one account, in a minute": lambda v, n: v.get(
        "/api/v1/nowhere", Authorization=f"Bearer {v.secret}"
    ),
    "API requests without a valid token from one address, in a minute": lambda v, n: v.get("/api/v1/me"),
}
PERIODS = {"a minute": 1, "10 minutes": 10, "an hour": 60}


def let_pass(minutes):
    Tally.objects.update(ends_at=F("ends_at") - timedelta(minutes=minutes))


@pytest.fixture
def visitor(cast, settings):
    settings.SENDS_MAIL = True
    return Visitor(cast)


def test_each_rate_lets_its_number_through_and_then_refuses_that_sender_for_its_period(visitor):
    for what, send in RATES.items():
        (limit, message), minutes = ROWS[what], PERIODS[re.search(r", in (.+)", what)[1]]

        def is_refused(n, send=send, message=message):
            return says(message, text_of(send(visitor, n)))

        with rolled_back():
            # To save time, a large count is wound forward after its first request.
            skipped = limit - 4 if limit > 20 else 0
            assert not is_refused(0), what
            Tally.objects.update(count=F("count") + skipped)
            assert not any(map(is_refused, range(1 + skipped, limit))), what
            assert is_refused(limit), what
            visitor.address = ELSEWHERE
            assert is_refused(limit + 1) != ("from one address" in what), what
            visitor.address = HERE
            let_pass(minutes * 0.5)
            assert is_refused(limit + 2), what
            let_pass(minutes * 0.5)
            assert not is_refused(limit + 3), what


def test_once_the_guesses_are_used_up_a_right_one_is_refused_too(visitor):
    assert visitor.get(visitor.link).status_code == 200
    assert visitor.guess_at("Ulf", PASSWORD).status_code == 302
    assert not Tally.objects.exists()
    visitor.get(reverse("campaign:join", args=["fel"]))
    visitor.guess_at("Ulf")
    Tally.objects.update(count=50)
    assert visitor.get(visitor.link).status_code == 429
    assert "tried too often" in text_of(visitor.guess_at("Ulf", PASSWORD))


def test_a_refused_reset_sends_no_mail_and_an_invited_sign_up_counts_too(visitor, mailoutbox):
    type(visitor.cast.outsider).objects.filter(username="Ulf").update(email="ulf@example.org")
    for _ in range(5):
        visitor.ask_for_reset("ulf@example.org")
    assert len(mailoutbox) == 3
    assert visitor.sign_up(0).status_code == 302
    Tally.objects.update(count=SIGN_UPS.times)
    assert "tried too often" in text_of(visitor.post(visitor.link, username="Sist", password=PASSWORD))


def test_a_home_with_ipv6_is_one_address(rf):
    def counted(address):
        return address_of(rf.get("/", REMOTE_ADDR=address))

    assert counted("2001:db8:0:1::1") == counted("2001:db8:0:1:ffff::2") != counted("2001:db8:0:2::1")
    assert counted("::ffff:192.0.2.1") == counted(HERE) != counted("::ffff:192.0.2.2")


def test_an_ordinary_form_counts_once_and_a_page_not_at_all(cast):
    client, queries = client_of(cast.owner), []
    with connection.execute_wrapper(lambda run, sql, *rest: queries.append(str(sql)) or run(sql, *rest)):
        client.post(reverse("characters:rename", args=[cast.character.pk]), {"name": "Aslög"}, follow=True)
    assert cast.fresh().name == "Aslög"
    assert sum("tally" in query for query in queries) == 1


def test_the_purge_drops_old_marks_logins_and_counts_and_keeps_the_rest(visitor):
    def left_after_purge():
        purge()
        return [model.objects.count() for model in (UsedToken, Session, Tally)]

    cast = visitor.cast
    visitor.guess_at("Ulf")
    client_of(cast.owner).post(
        reverse("characters:rename", args=[cast.character.pk]), {"name": "A", "token": "t"}
    )
    UsedToken.objects.update(used_at=timezone.now() - timedelta(days=29, hours=23))
    assert left_after_purge() == [1, 2, 3]
    let_pass(10)
    UsedToken.objects.update(used_at=timezone.now() - timedelta(days=30))
    Session.objects.update(expire_date=timezone.now())
    assert left_after_purge() == [0, 0, 0]
