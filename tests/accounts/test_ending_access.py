"""Whoever had got hold of an account is shut out by a new password or a deactivation, by every path."""

import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.core import mail
from django.core.management import call_command
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from sessions.schedule.actions import renew_feed
from tests.accounts.test_accounts import NEW, printed_link, sign_in, use_link
from tests.cast import PASSWORD, client_of, refusal, text_of
from tests.exchange.api.bots import Bot, token_of


class Keys:
    """All that opens a member's account without the password."""

    def __init__(self, member):
        self._browser, self._bot = client_of(member), Bot(member)
        self._calendar = renew_feed(member).get_absolute_url()
        self._link = printed_link("reset_link", member.name)

    def working(self):
        works = {
            "sign-in": self._browser.get("/account/").status_code == 200,
            "token": self._bot.send("GET", "/me").status_code == 200,
            "calendar": client_of(None).get(self._calendar).status_code == 200,
            "link": client_of(None).get(self._link).status_code == 302,
        }
        return {name for name, does in works.items() if does}


ALL = {"sign-in", "token", "calendar", "link"}


def administer(cast, errand="", **fields):
    User.objects.filter(pk=cast.outsider.pk).update(is_staff=True)
    return client_of(cast.outsider).post(f"/admin/accounts/{cast.owner.user_id}/{errand}", fields)


def in_settings(cast, monkeypatch):
    client_of(cast.owner).post("/account/password/", {"old_password": PASSWORD, **NEW})


def by_mail(cast, monkeypatch):
    monkeypatch.setattr("django.conf.settings.SENDS_MAIL", True)
    User.objects.filter(pk=cast.owner.user_id).update(email="anna@example.org")
    client_of(None).post("/account/password/forgotten/", {"email": "anna@example.org"})
    use_link(client_of(None), re.search(r"http\S+", mail.outbox[0].body)[0])


def by_printed_link(cast, monkeypatch):
    use_link(client_of(None), printed_link("reset_link", "Anna"))


def by_administrators_link(cast, monkeypatch):
    use_link(client_of(None), LexborHTMLParser(administer(cast, "link/").content).css_first("#link").text())


def by_command(cast, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["new_password1"])
    call_command("changepassword", "Anna", stdout=StringIO())


def by_deactivation(cast, monkeypatch):
    administer(cast, username="Anna")


ENDINGS = [in_settings, by_mail, by_printed_link, by_administrators_link, by_command, by_deactivation]


@pytest.mark.parametrize("end", ENDINGS)
def test_nothing_that_opened_the_account_still_does_and_others_keep_theirs(cast, monkeypatch, end):
    annas, bertils = Keys(cast.owner), Keys(cast.other)
    assert annas.working() == ALL
    end(cast, monkeypatch)
    assert (annas.working(), bertils.working()) == (set(), ALL)


def test_activating_an_account_again_revives_nothing(cast):
    keys = Keys(cast.owner)
    administer(cast, username="Anna")
    administer(cast, username="Anna", is_active="on")
    assert keys.working() == set()
    assert sign_in(client_of(None), "Anna", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    "activate",
    [
        lambda cast: administer(cast, username="Anna", is_active="on"),
        lambda cast: call_command("make_admin", "Anna", stdout=StringIO()),
    ],
)
def test_nor_does_it_for_an_account_that_an_earlier_version_deactivated(cast, activate):
    keys = Keys(cast.owner)
    User.objects.filter(pk=cast.owner.user_id).update(is_active=False)
    activate(cast)
    assert User.objects.get(username="Anna").is_active
    assert keys.working() == set()


def test_a_new_name_or_a_wrong_old_password_ends_nothing(cast):
    keys = Keys(cast.owner)
    administer(cast, username="Annika", is_active="on")
    assert keys.working() == ALL
    client_of(User.objects.get(username="Annika")).post("/account/password/", {"old_password": "fel", **NEW})
    assert keys.working() >= {"sign-in", "token", "calendar"}


def test_a_stronger_hash_of_the_same_password_revokes_no_token_or_calendar(cast, settings):
    weak = make_password(PASSWORD, "short")
    User.objects.filter(pk=cast.owner.user_id).update(password=weak)
    cast.owner.user.refresh_from_db()
    keys, client = Keys(cast.owner), client_of(None)
    sign_in(client, "Anna", PASSWORD)
    assert get_user(client).password != weak
    assert keys.working() >= {"token", "calendar"}


def test_a_request_that_began_before_the_change_makes_no_token_after_it(cast):
    by_printed_link(cast, None)
    assert "Sign in again" in refusal(token_of, cast.owner)


def test_the_pages_say_what_a_new_password_ends(cast):
    link_page = client_of(None).get(printed_link("reset_link", "Anna"), follow=True)
    for page in (link_page, client_of(cast.owner).get("/account/password/")):
        assert "API tokens and calendar addresses stop working" in text_of(page)
