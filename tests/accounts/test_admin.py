import io
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts import admin
from accounts.actions import add_stand_in
from accounts.models import User
from people.accounts import delete_account
from tests.cast import PASSWORD, client_of, make_user, text_of
from tests.exchange.api.bots import Bot
from tests.hostile import HOSTILE, assert_inert

LIST = "/admin/accounts/"


def make_admin(*arguments):
    call_command("make_admin", *arguments, stdout=io.StringIO())


@pytest.fixture
def boss(cast):
    user = make_user("Boel")
    make_admin("BOEL")
    return client_of(user)


def page_of(who, errand=""):
    return f"{LIST}{getattr(who, 'user', who).pk}/{errand}"


def sign_in(name, password=PASSWORD):
    return client_of(None).post(reverse("accounts:sign_in"), {"username": name, "password": password})


def listed(reply):
    return [cell.text() for cell in LexborHTMLParser(reply.content).css("#result_list tbody th")]


def test_no_route_of_the_admin_exists_for_anyone_but_an_administrator(cast, boss):
    make_admin("boel", "--revoke")
    for route in admin.site.get_urls():
        url = reverse(f"admin:{route.name}", args=[cast.owner.user_id] * len(route.pattern.converters))
        for method in ("get", "post"):
            assert getattr(client_of(None), method)(url).url == f"{reverse('accounts:sign_in')}?next={url}"
            for client in (client_of(cast.gm), boss):
                assert getattr(client, method)(url, {"username": "Kapad"}).status_code == 404
    assert not LogEntry.objects.exists()


def test_only_an_existing_account_becomes_an_administrator(db):
    with pytest.raises(CommandError, match="no user called 'Ingen'"):
        make_admin("Ingen")


def test_accounts_are_found_by_name_or_address_but_not_those_of_nobody(cast, boss):
    User.objects.filter(username="Siv").update(email="sivan@example.org")
    nobody = add_stand_in("Åke")
    delete_account(cast.outsider)
    assert listed(boss.get("/admin/", follow=True)) == ["Anna", "Bertil", "Boel", "Gunnar", "Siv"]
    assert listed(boss.get(LIST, {"q": "ANN"})) == ["Anna"]
    assert listed(boss.get(LIST, {"q": "sivan@"})) == ["Siv"]
    for gone in (nobody, cast.outsider):
        assert boss.post(page_of(gone, "link/")).status_code == boss.get(page_of(gone)).status_code == 404


def test_no_page_shows_a_hash_or_a_campaign_nor_lets_one_be_guessed(cast, boss):
    for url in (LIST, page_of(cast.owner), page_of(cast.owner, "history/")):
        reply = boss.get(url)
        assert reply.status_code == 200
        assert not re.search("md5|Lindormens|Aslaug|<script|<style| style=", text_of(reply))
    for guess in ("password__startswith", "memberships__campaign__name", "_to_field"):
        assert boss.get(LIST, {guess: "password"}).status_code == 400
    assert boss.get(reverse("campaign:members", args=[cast.campaign.pk])).status_code == 404


@pytest.mark.parametrize("text", ["\0", "9" * 30, HOSTILE])
def test_odd_input_gets_a_page(cast, boss, text):
    for reply in (
        boss.get(LIST, {"q": text, "o": text, "p": text}, follow=True),
        boss.post(page_of(cast.owner), {"username": text * 2}),
    ):
        assert reply.status_code == 200
        assert_inert(reply, text)
    assert boss.get(f"{LIST}{'9' * 30}/").status_code == 404


def test_deactivating_bars_signing_in_until_it_is_undone_and_ends_tokens_for_good(cast, boss):
    anna, bot = client_of(cast.owner), Bot(cast.owner)
    assert boss.post(page_of(cast.owner), {"username": "Anna"}).url == LIST
    assert anna.get("/account/").status_code == 302
    assert (bot.send("GET", "").status_code, sign_in("Anna").status_code) == (401, 200)
    boss.post(page_of(cast.owner), {"username": "Anna", "is_active": "on"})
    assert (bot.send("GET", "").status_code, sign_in("Anna").status_code) == (401, 302)


def test_an_administrator_cannot_lock_themselves_out_or_promote_another(cast, boss):
    boss.post(page_of(User.objects.get(username="Boel")), {"username": "Boel"})
    assert boss.get(LIST).status_code == 200
    boss.post(page_of(cast.owner), {"username": "Anna", "is_active": "on", "is_staff": "on"})
    assert client_of(cast.owner).get(LIST).status_code == 404


def test_a_new_name_must_be_free_in_any_letter_case(cast, boss):
    def rename(name):
        return boss.post(page_of(cast.owner), {"username": name, "is_active": "on"})

    assert "That name is taken" in text_of(rename("bertil"))
    assert rename("ANNA").status_code == rename(" Anna  Lisa ").status_code == 302
    assert sign_in("anna lisa").status_code == 302


def test_a_password_link_works_and_is_recorded_without_the_link_or_the_name(cast, boss):
    assert boss.get(page_of(cast.owner, "link/")).status_code == 405
    reply = boss.post(page_of(cast.owner, "link/"))
    assert "no-store" in reply["Cache-Control"]
    link, anna = LexborHTMLParser(reply.content).css_first("#link").text(), client_of(None)
    anna.post(anna.get(link).url, {"new_password1": "vättarnas mor", "new_password2": "vättarnas mor"})
    assert sign_in("Anna", "vättarnas mor").status_code == 302
    assert "Made a password link." in text_of(boss.get(page_of(cast.owner, "history/")))
    assert not re.search("Anna|/password/", str(list(LogEntry.objects.values())))


def test_a_password_link_is_on_the_public_address_or_else_the_one_in_use(cast, boss, settings):
    def link():
        reply = boss.post(page_of(cast.owner, "link/"), headers={"Host": "localhost:8123"})
        return LexborHTMLParser(reply.content).css_first("#link").text()

    assert link().startswith("http://localhost:8123/account/password/")
    settings.PUBLIC_URL = "https://dunkel.example.org"
    assert link().startswith("https://dunkel.example.org/account/password/")


def test_a_paused_sign_in_is_shown_and_can_be_ended(cast, boss):
    for _ in range(5):
        assert "End the pause" not in text_of(boss.get(page_of(cast.owner)))
        sign_in("anna", "fel")
    assert sign_in("Anna").status_code == 429
    assert "Paused" in text_of(boss.get(LIST))
    assert "End the pause" in text_of(boss.get(page_of(cast.owner)))
    boss.post(page_of(cast.owner, "unlock/"))
    assert sign_in("Anna").status_code == 302


def test_only_an_administrators_settings_lead_to_the_admin(cast, boss):
    pages = (text_of(client.get(reverse("accounts:settings"))) for client in (boss, client_of(cast.gm)))
    assert ['href="/admin/"' in page for page in pages] == [True, False]


@pytest.mark.parametrize("extra", ["_to_field", "_popup"])
def test_what_only_a_pop_up_would_send_is_refused(cast, boss, extra):
    reply = boss.post(page_of(cast.owner), {"username": "Annika", "is_active": "on", extra: ""})
    cast.owner.user.refresh_from_db()
    assert (reply.status_code, cast.owner.user.username) == (400, "Anna")
