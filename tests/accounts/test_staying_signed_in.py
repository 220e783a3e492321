"""A sign-in lasts while it is used, and the browser keeps nothing of it afterwards."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.test import override_settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tests.cast import client_of, statements

HALF_A_YEAR = 180 * 24 * 60 * 60


@pytest.fixture
def wait(monkeypatch):
    def days_pass(days):
        later = timezone.now() + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return days_pass


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_sign_in_ends_only_after_half_a_year_without_use(cast, wait):
    client = client_of(cast.owner)
    for _ in range(3):
        wait(179)
        assert client.get("/account/").cookies["sessionid"]["max-age"] == HALF_A_YEAR
    wait(181)
    assert not is_signed_in(client)


def test_a_sign_in_is_renewed_once_a_day_and_not_by_every_request(cast, wait):
    client = client_of(cast.owner)
    for renewals in (0, 1):
        with statements() as asked:
            assert all(is_signed_in(client) for _ in range(3))
        assert sum(each.startswith('UPDATE "django_session"') for each in asked) == renewals
        wait(1)


def test_a_two_week_sign_in_of_version_1_is_kept_and_renewed(cast, wait):
    user, session, client = cast.owner.user, SessionStore(), client_of(None)
    salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
    session["_auth_user_id"] = str(user.pk)
    session["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
    session["_auth_user_hash"] = salted_hmac(salt, user.password, algorithm="sha256").hexdigest()
    with override_settings(SESSION_COOKIE_AGE=14 * 24 * 60 * 60):
        session.save()
    client.cookies["sessionid"] = session.session_key
    for days in (13, 100):
        wait(days)
        assert is_signed_in(client)


def test_a_visitor_who_only_reads_gets_no_sign_in_to_renew(db):
    assert "sessionid" not in client_of(None).get("/rules/").cookies


def test_no_page_refusal_or_redirect_may_be_stored_by_the_browser(cast):
    client, campaign = client_of(cast.owner), cast.campaign.get_absolute_url()
    replies = [
        client.get(campaign),
        client.get(f"{campaign}table/", headers={"HX-Request": "true"}),
        client.get("/rules/"),
        client.post("/account/", {"language": "en"}),
        client.get(f"{campaign}settings/"),
        client.get("/nowhere/"),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 302, 403, 404]
    assert all("no-store" in reply["Cache-Control"] for reply in replies)


def test_static_files_may_be_stored(client):
    reply = client.get("/static/js/live.js")
    assert reply.status_code == 200
    assert "no-store" not in reply["Cache-Control"]
