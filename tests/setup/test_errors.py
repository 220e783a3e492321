"""The error pages, and what the log says of an error."""

import logging

import psycopg
import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from dunkel.host import SetupError
from dunkel.server.logs import Formatter
from tests.cast import client_of, text_of

SECRET = "xyzzy"


@pytest.fixture
def log(caplog):
    usual = caplog.handler.formatter
    caplog.handler.setFormatter(Formatter())
    yield caplog
    caplog.handler.setFormatter(usual)


@pytest.fixture
def invitation_page(cast, monkeypatch):
    def failing_with(fault):
        monkeypatch.setattr("campaign.views.members.render", lambda *_, **__: fault())
        client = client_of(cast.outsider)
        client.raise_request_exception = False
        return client.post(reverse("campaign:join", args=[SECRET]), {"text": SECRET})

    return failing_with


def query(statement):
    return lambda: connection.cursor().execute(statement, [SECRET])


def chained():
    try:
        int(SECRET)
    except ValueError as error:
        raise ExceptionGroup(SECRET, [KeyError(SECRET), FileNotFoundError(2, "Gone", SECRET)]) from error


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (chained, ["in chained", "ValueError", "KeyError", "FileNotFoundError: Gone"]),
        (lambda: SECRET.colour, ["in <lambda>", "'str' object has no attribute 'colour'"]),
        (query("SELECT %s::int"), ["InvalidTextRepresentation: 22P02"]),
        # An OperationalError, but ours.
        (query("SELECT repeat(%s, 1000000000)"), ["ProgramLimitExceeded"]),
    ],
)
def test_a_fault_is_logged_with_its_route_and_place_but_no_value(invitation_page, log, fault, told):
    reply = invitation_page(fault)
    assert reply.status_code == 500
    assert "The fault is ours" in text_of(reply)
    assert SECRET not in log.text + text_of(reply)
    for words in ["500 POST /join/<slug:code>/ (campaign:join)", "campaign/views/members.py", *told]:
        assert words in log.text


def test_a_refused_referrer_is_not_logged(db, log):
    client = Client(enforce_csrf_checks=True)
    referrer = {"Referer": f"https://elsewhere.example/join/{SECRET}/"}
    assert client.post("/campaigns/7/settings/", secure=True, headers=referrer).status_code == 403
    assert "403 POST /campaigns/7/settings/" in log.text
    assert "Referer checking failed" in log.text
    assert SECRET not in log.text


def test_a_librarys_line_keeps_its_words_and_numbers_but_not_its_texts(log):
    logging.getLogger("library").error("Tried %s %d times", SECRET, 3)
    logging.getLogger("asyncio").error(f"Task exception was never retrieved\nfuture: <Task {SECRET}>")
    assert log.text == "Tried … 3 times\nTask exception was never retrieved\n"


@pytest.mark.parametrize("failure", [psycopg.OperationalError("refused"), SetupError("It does not start")])
@pytest.mark.parametrize(("language", "title"), [("en", "Back soon"), ("sv", "Strax tillbaka")])
def test_without_a_database_every_page_says_so_in_the_browsers_language(cast, failure, language, title):
    client = client_of(cast.gm)
    client.raise_request_exception = False

    def fail(*_):
        with connection.wrap_database_errors:
            raise failure

    with connection.execute_wrapper(fail):
        for path in ("/", "/nowhere/"):
            reply = client.get(path, headers={"Accept-Language": language})
            assert (reply.status_code, reply["Retry-After"]) == (503, "10")
            assert title in text_of(reply)


def test_a_wrong_address_is_told_in_its_own_language_before_any_middleware_has_chosen(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    for language, title in [("en", "Wrong address"), ("sv", "Fel adress")]:
        reply = client.get("/", headers={"Host": "elsewhere.example", "Accept-Language": language})
        assert reply.status_code == 400
        assert title in text_of(reply)


def test_a_form_with_too_many_fields_is_too_large(db, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 2
    reply = client_of(None).post(reverse("accounts:sign_in"), {"username": ["Anna"] * 3})
    assert reply.status_code == client_of(None).get(reverse("too_large")).status_code == 413
    assert "Try a smaller file or a shorter text" in text_of(reply)
