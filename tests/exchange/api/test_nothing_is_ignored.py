"""Whatever a request says is either heeded or refused."""

import json
from collections import Counter
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from campaign.models import Invitation
from common.inputs import Given
from exchange.api.fields import Shown
from exchange.api.v1 import openapi
from sessions.models import Message
from tests.cast import client_of
from tests.characters.files.uploading import character_file
from tests.exchange.api.bots import Bot, error_of, token_of
from tests.server import serving


@pytest.fixture
def in_chunks(transactional_db):
    """Posts to the real server with no Content-Length, and gives the status and the reply."""
    with serving() as address:

        def post(path, body, headers):
            connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
            size = max(7, len(body) // 50)
            chunks = (body[start : start + size] for start in range(0, len(body), size))
            connection.request("POST", path, chunks, headers)
            reply = connection.getresponse()
            outcome = reply.status, reply.read()
            connection.close()
            return outcome

        yield post


def as_browser(member, content_type):
    csrf, session = "a" * 32, client_of(member).cookies["sessionid"].value
    return {
        "Cookie": f"sessionid={session}; csrftoken={csrf}",
        "X-CSRFToken": csrf,
        "Content-Type": content_type,
    }


def test_a_chunked_body_counts_in_the_api_up_to_its_limit(in_chunks, cast):
    path, headers = (
        f"/api/v1/campaigns/{cast.campaign.pk}/invitations",
        {"Authorization": f"Bearer {token_of(cast.gm)}"},
    )
    body = b'{"role": "spectator"}'

    for sent in (body, body.ljust(1_000_000)):
        status, reply = in_chunks(path, sent, headers)
        assert (status, json.loads(reply)["role"]) == (201, "spectator")

    assert in_chunks(path, body.ljust(1_000_001), headers)[0] == 413
    assert Invitation.objects.count() == 2


def test_a_chunked_form_or_upload_counts_up_to_its_limit(in_chunks, cast, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 5_000
    form, upload = (
        as_browser(cast.owner, each) for each in ("application/x-www-form-urlencoded", MULTIPART_CONTENT)
    )

    def file(content):
        return encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("tyra.json", content)})

    in_chunks(
        reverse("characters:rename", args=[cast.character.pk]), urlencode({"name": "Åsa"}).encode(), form
    )
    assert cast.fresh().name == "Åsa"

    path = reverse("characters:upload", args=[cast.campaign.pk])
    assert in_chunks(path, file(character_file()), upload)[0] == 303
    assert in_chunks(path, file(character_file().ljust(5_000)), upload)[0] == 413
    assert cast.campaign.uploads.count() == 1

    # An archive may be larger than other requests, but only from someone who is signed in.
    large = file(b"x" * 6_000)
    assert in_chunks(reverse("archive:import"), large, upload)[0] == 422
    assert in_chunks(reverse("archive:import"), large, {"Content-Type": MULTIPART_CONTENT})[0] == 413


@pytest.mark.parametrize(
    ("method", "path", "body", "field"),
    [
        ("POST", "invitations?role=spectator", None, "role"),
        ("POST", "invitations", b'{"role": "spectator", "role": "player"}', "role"),
        ("POST", "messages?to_member_id=1", {"text": "Hemligt"}, "to_member_id"),
        ("POST", "close-scene", {"reason": "Natt"}, "reason"),
        ("POST", "close-scene", [1], "body"),
        ("GET", "feed?afer=3", None, "afer"),
        ("GET", "feed?limit=1&limit=2", None, "limit"),
        ("GET", "feed", {"after": 3}, "after"),
        ("GET", "members?search=Anna", None, "search"),
        ("GET", "/me?token=1", None, "token"),
    ],
)
def test_what_an_operation_would_not_read_is_refused_by_name(cast, method, path, body, field):
    revision = Bot(cast.gm).get("")["revision"]

    reply = Bot(cast.gm).send(method, path, body)

    assert error_of(reply) == (422, "invalid")
    assert [each["field"] for each in reply.json()["error"]["fields"]] == [field]
    assert Bot(cast.gm).get("")["revision"] == revision
    assert not Message.objects.exists()


def test_a_body_is_json_whatever_its_type_says(cast):
    bot = Bot(cast.gm)

    def post(path, body, content_type):
        path, headers = (
            f"/api/v1/campaigns/{cast.campaign.pk}/{path}",
            {"Authorization": f"Bearer {bot.secret}"},
        )
        return bot.client.generic("POST", path, body, content_type, headers=headers)

    for content_type in ("", "text/plain", "application/x-www-form-urlencoded", MULTIPART_CONTENT):
        assert post("invitations", '{"role": "spectator"}', content_type).json()["role"] == "spectator"
        for path in ("invitations", "close-scene"):
            assert error_of(post(path, "role=spectator", content_type)) == (400, "unreadable")


def test_an_empty_body_suits_an_operation_that_takes_none(cast):
    for body in (None, {}, b"null"):
        assert Bot(cast.gm).send("GET", "feed?limit=2&limit=2&after=0", body).status_code == 200


def test_no_part_of_any_request_takes_unknown_fields():
    description, waiting, lax, seen = openapi(), [], [], set()
    for methods in description["paths"].values():
        waiting += [each.get("requestBody") for each in methods.values()]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
            if (name := part.get("$ref", "").rpartition("/")[2]) and name not in seen:
                seen.add(name)
                waiting.append(description["components"]["schemas"][name])
            if "properties" in part and part.get("additionalProperties") is not False:
                lax.append(part.get("title"))
    assert "StatBlock" in seen
    assert lax == []


def test_a_language_that_dunkel_lacks_gives_way_to_the_accounts(cast):
    for language in ("sv", "en"):
        cast.gm.user.language = language
        cast.gm.user.save()
        assert Bot(cast.gm).send("GET", "/me", **{"Accept-Language": "de-DE"})["Content-Language"] == language


def test_no_two_schemas_share_a_name():
    """The description keeps one schema for each name, and would give the other the wrong fields."""
    openapi()
    waiting, models = [Given, Shown], set()
    while waiting:
        models.add(model := waiting.pop())
        waiting += model.__subclasses__()
    assert [name for name, count in Counter(each.__name__ for each in models).items() if count > 1] == []
