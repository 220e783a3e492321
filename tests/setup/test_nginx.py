"""The real server behind the shipped nginx.conf."""

import contextlib
import http.client
import json
import os
import re
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import reverse
from websockets.exceptions import InvalidStatus

from accounts.links import password_path
from accounts.models import User
from campaign.actions.invitations import invite
from campaign.models import Role
from common import pictures
from exchange.archive import format as archive
from monsters import conversion
from rules.options import Options
from sessions.schedule.actions import renew_feed
from tests.cast import Cast, client_of
from tests.exchange.api.bots import token_of
from tests.server import end_other_connections
from tests.setup.databases import administer, built_in, new_database, sql, url_of, using
from tests.setup.nginx import NAME, ORIGIN, Nginx, Visitor, find_nginx
from tests.setup.processes import eventually, free_port, get, on_empty_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")

SIGN_IN = "/account/sign-in/"


@pytest.fixture(scope="module")
def site(django_db_blocker, tmp_path_factory):
    find_nginx()
    with new_database() as name, on_empty_folder(settings.DATA_DIR / "programs") as dunkel:
        server = dunkel.serve(
            DATABASE_URL=url_of(name),
            DUNKEL_PUBLIC_URL=ORIGIN,
            DUNKEL_SECRET_KEY=settings.SECRET_KEY,
        )
        with (
            django_db_blocker.unblock(),
            using(built_in(name)),
            Nginx(tmp_path_factory.mktemp("nginx")).before(urlsplit(server.url).netloc) as nginx,
        ):
            cast = Cast()
            gm = Visitor(nginx, sessionid=client_of(cast.gm).cookies["sessionid"].value)
            live = f"/campaigns/{cast.campaign.pk}/live/"
            yield SimpleNamespace(nginx=nginx, server=server, database=name, cast=cast, gm=gm, live=live)


def test_an_account_is_made_over_https_and_its_cookies_never_leave_it(site):
    visitor = Visitor(site.nginx)
    page = visitor.get("/account/sign-up/")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert visitor.get(re.search(r'stylesheet" href="(.*?)"', page.text)[1]).status == 200
    assert visitor.post("/account/sign-up/", {"username": "Nyss", "password": "vättarnas mor"}).status == 302
    assert "Nyss" in visitor.get("/account/").text
    assert {name for name, each in visitor.cookies.items() if each["secure"]} == {"csrftoken", "sessionid"}


def test_plain_http_is_sent_to_https_but_a_probe_is_answered(site):
    for port in (site.nginx.plain_port, urlsplit(site.server.url).port):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", "/rules/")
            assert connection.getresponse().headers["Location"] == f"{ORIGIN}/rules/"
    assert get(f"{site.server.url}/healthz", Host="10.0.0.5:8000").read() == b"ok\n"


def _hears_a_change(site, next_frame):
    site.cast.give(fp=1)
    site.cast.campaign.refresh_from_db()
    return json.loads(next_frame())["revision"] == site.cast.campaign.gm_revision


def test_a_socket_hears_of_a_change(site):
    with site.gm.socket(site.live) as next_frame:
        next_frame()
        assert _hears_a_change(site, next_frame)


def test_sign_in_is_throttled_by_the_true_address_whatever_a_client_claims(site):
    def attempt(address, claim):
        wrong = {"username": "Anna", "password": "fel"}
        return Visitor(site.nginx, address).post(SIGN_IN, wrong, **{"X-Forwarded-For": claim}).status

    assert [attempt("127.0.0.2", f"192.0.2.{each}") for each in range(5)] == [200] * 4 + [429]
    assert attempt("127.0.0.2", "127.0.0.3") == 429
    assert attempt("127.0.0.3", "127.0.0.2") == 200


def _may_send(site, path, size):
    """Asks before sending, as curl does."""
    with site.gm.secure_connection() as connection:
        ask = (
            f"POST {path} HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: {size}\r\nExpect: 100-continue\r\n\r\n"
        )
        connection.sendall(ask.encode())
        return {b"100": True, b"413": False}[connection.recv(100).split()[1]]


def test_the_proxy_lets_through_all_that_dunkel_accepts(site):
    largest = max(pictures.MAX_BYTES, conversion.MAX_BYTES, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    assert _may_send(site, "/", largest + 10**6)
    assert not _may_send(site, "/", archive.MAX_BYTES)
    assert _may_send(site, reverse("archive:import"), archive.MAX_BYTES + 10**6)
    assert not _may_send(site, reverse("archive:import"), 2 * archive.MAX_BYTES)


def test_what_the_proxy_finds_too_large_gets_dunkels_own_words(site):
    body = bytes(33 * 2**20)
    page = site.gm.send("POST", reverse("characters:set_portrait", args=[site.cast.character.pk]), body)
    assert page.status == 413
    assert "Try a smaller file" in page.text
    reply = site.gm.send("POST", "/api/v1/campaigns", body)
    assert (reply.status, json.loads(reply.text)["error"]["code"]) == (413, "too_large")


def test_the_admin_finds_its_collected_files(site):
    User.objects.filter(pk=site.cast.gm.user_id).update(is_staff=True)
    for path in ("/admin/accounts/", f"/admin/accounts/{site.cast.owner.user_id}/"):
        page = site.gm.get(path)
        assert page.status == 200
        assert {site.gm.get(file).status for file in re.findall(r'"(/static/.*?)"', page.text)} == {200}


def test_a_server_that_is_away_gets_a_friendly_page(tmp_path):
    with Nginx(tmp_path).before(f"127.0.0.1:{free_port()}") as nginx:
        reply = Visitor(nginx).post("/join/hemlig/", {})
    assert (reply.status, reply.headers["Content-Type"]) == (503, "text/html; charset=utf-8")
    assert "Försök igen" in reply.text
    assert "POST /join 503" in nginx.logs()
    assert "hemlig" not in nginx.logs()


@contextlib.contextmanager
def _refusing_new_campaigns():
    sql("ALTER TABLE campaign_campaign ADD CONSTRAINT provoked CHECK (false) NOT VALID")
    try:
        yield
    finally:
        sql("ALTER TABLE campaign_campaign DROP CONSTRAINT provoked")


@contextlib.contextmanager
def _database_closed(name):
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        assert eventually(lambda: not end_other_connections())
        yield
    finally:
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_no_log_holds_a_secret_whatever_goes_wrong(site):
    cast, visitor = site.cast, Visitor(site.nginx, "127.0.0.4")
    invitation, feed = invite(cast.gm, Role.PLAYER, 1).code, renew_feed(cast.gm).code
    token, reset = token_of(cast.gm), password_path(cast.outsider)
    paths = [reverse("campaign:join", args=[invitation]), reverse("sessions:feed", args=[feed]), reset]
    typed = {"username": "xyzzy-as-name", "password": "xyzzy-password", "text": "xyzzy-secret"}
    bearer = {"Authorization": f"Bearer {token}"}

    assert visitor.post(f"{SIGN_IN}?next={paths[0]}", typed).status == 200
    for path in paths:
        assert visitor.post(path, typed, **{"X-CSRFToken": "stale"}).status == 403
        assert visitor.get(path, Host="elsewhere.example").status == 400
        assert not _may_send(site, path, 10**9)
        with pytest.raises(InvalidStatus), site.gm.socket(f"{site.live}?{path}", "https://elsewhere.example"):
            pass
    with _refusing_new_campaigns():
        form = Options().model_dump() | {"name": "xyzzy-secret"}
        assert site.gm.post(reverse("campaign:create"), form).status == 500
        as_json = bearer | {"Content-Type": "application/json"}
        assert visitor.send("POST", "/api/v1/campaigns", '{"name": "xyzzy-secret"}', **as_json).status == 500
    with _database_closed(site.database):
        assert [site.gm.get(path).status for path in [*paths, "/healthz"]] == [503] * 4
    assert site.gm.get("/account/").status == 200

    log = os.read(site.server.stderr.fileno(), 2**20).decode()
    secrets = [invitation, feed, token, reset.split("/")[-2], "xyzzy", site.gm.cookies["sessionid"].value]
    assert [secret for secret in secrets if str(secret) in log + site.nginx.logs()] == []
    for line in (
        "A sign-in failed from 127.0.0.4",
        "403 POST /join/<slug:code>/ (campaign:join): CSRF token",
        "400 GET /account/password/<uidb64>/<token>/ (accounts:set_password): DisallowedHost",
        "500 POST /api/v1/campaigns",
        "in create_campaign",
        "CheckViolation: 23514 campaign_campaign provoked",
        "503 GET /join/<slug:code>/ (campaign:join): OperationalError: connection failed",
    ):
        assert line in log
    assert f"GET /campaigns/{cast.campaign.pk} 403" in site.nginx.logs()
