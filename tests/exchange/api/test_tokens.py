from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from exchange.models import ApiToken, KeptReply
from people.accounts import delete_account
from tests.cast import client_of, refusal, text_of, viewing_as
from tests.exchange.api.bots import Bot, error_of, token_of


def test_a_token_is_shown_once_and_only_its_hash_is_stored(cast):
    client, url = client_of(cast.owner), reverse("api_pages:tokens")
    made = client.post(url, {"name": "Discord", "read_only": "on"})
    secret = LexborHTMLParser(made.content).css_first("#secret").text()

    assert "no-store" in made["Cache-Control"]
    assert secret not in text_of(client.get(url)) + str(ApiToken.objects.values()) + str(dict(client.session))
    assert client.post(url, {"name": "Discord"}).status_code == 422
    bot = Bot(cast.gm)
    bot.secret = secret
    assert bot.get("/me") == {"name": "Anna", "token_name": "Discord", "read_only": True}


def test_only_its_owner_revokes_a_token_and_it_stops_at_once(cast):
    bot = Bot(cast.owner)
    revocation = reverse("api_pages:revoke"), {"revoked": ApiToken.objects.get().pk}
    client_of(cast.gm).post(*revocation)
    assert bot.get("/me")
    client_of(cast.owner).post(*revocation)
    assert error_of(bot.send("GET", "/me")) == (401, "unauthenticated")


def test_tokens_and_their_replies_go_with_the_account(cast):
    bot = Bot(cast.owner)
    assert bot.send("POST", "messages", {"text": "Hej"}, "key").status_code == 200
    delete_account(cast.owner.user)
    assert error_of(bot.send("GET", "/me")) == (401, "unauthenticated")
    assert not any(model.objects.exists() for model in (ApiToken, KeptReply))


def test_an_account_has_at_most_twenty_tokens(cast):
    for _ in range(20):
        token_of(cast.owner)
    assert "at most 20" in refusal(token_of, cast.owner)


def test_a_browsers_cookie_neither_admits_nor_changes_who_is_asking(cast):
    bot = Bot(cast.gm)
    bot.client = viewing_as(cast, cast.owner)
    assert error_of(bot.client.get("/api/v1/me")) == (401, "unauthenticated")
    assert bot.get("")["role"] == "gm"
    assert bot.client.get(reverse("accounts:settings")).status_code == 200


def test_the_command_prints_a_working_token_and_nothing_else(cast):
    printed, bot = StringIO(), Bot(cast.gm)
    call_command("token", "ANNA", "--read-only", "--name=Bot", stdout=printed, stderr=StringIO())
    bot.secret = printed.getvalue().removesuffix("\n")
    assert bot.get("/me") == {"name": "Anna", "token_name": "Bot", "read_only": True}
    for arguments, cause in (["Ingen"], "no user called"), (["Anna", "--name", "x" * 61], "at most 60"):
        with pytest.raises(CommandError, match=cause):
            call_command("token", *arguments)
