"""Errors, languages, paging, retries and the rate limit."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from accounts.models import Tally
from exchange.api.errors import ERRORS
from exchange.api.replies.table import Fight
from exchange.models import KeptReply
from monsters.actions.bestiary import create_monster
from rules.monsters.bestiary import bestiary
from sessions.play import chat, trials
from tests.cast import at_once, client_of
from tests.exchange.api.bots import Bot, error_of
from tests.monsters.foes import block

HUGE = 10**30
BAD_REQUESTS = [
    ("POST", "messages", b"{", 400, "unreadable"),
    ("POST", "messages", b'{"text": "\xff"}', 400, "unreadable"),
    ("POST", "messages", b'{"text": "\\ud800"}', 422, "invalid"),
    ("POST", "messages", b"[" * 100_000, 400, "unreadable"),
    ("POST", "pass-time", b'{"rounds": NaN}', 400, "unreadable"),
    ("POST", "pass-time", b'{"rounds": ' + b"9" * 5000 + b"}", 400, "unreadable"),
    ("GET", "/nothing/here%00", None, 404, "not_found"),
    ("GET", "/campaigns/", None, 404, "not_found"),
    ("GET", f"monsters/{HUGE}", None, 404, "not_found"),
    ("DELETE", "feed", None, 405, "method_not_allowed"),
    ("POST", "end-session", None, 409, "refused"),
    ("POST", "messages", {"text": "x" * 1_000_000}, 413, "too_large"),
    ("POST", "messages", None, 422, "invalid"),
    ("POST", "messages", [], 422, "invalid"),
    ("POST", "messages", {"text": "a\0b"}, 422, "invalid"),
    ("POST", "messages", {"text": "  "}, 422, "invalid"),
    ("POST", "messages", {"text": "Hej", "to_member_id": HUGE}, 422, "invalid"),
    ("POST", "messages", {"text": "Hej", "to": 1}, 422, "invalid"),
    ("POST", "rolls", {"dice": f"{HUGE}t6"}, 422, "invalid"),
    ("POST", "sessions", {"scheduled_at": "9999-12-31T23:59:59-23:00"}, 422, "invalid"),
    ("GET", f"/campaigns/{HUGE}", None, 422, "invalid"),
    ("GET", f"feed?cursor={HUGE}", None, 422, "invalid"),
    ("GET", "monsters?search=%00", None, 422, "invalid"),
    ("DELETE", "monsters/%00/revelation", None, 422, "invalid"),
]


def test_every_error_has_one_shape_and_speaks_the_language_asked_for(cast):
    bot = Bot(cast.gm)
    for method, path, body, *expected in BAD_REQUESTS:
        replies = [bot.send(method, path, body, **{"Accept-Language": each}) for each in ("en", "sv-SE")]
        assert [error_of(reply) for reply in replies] == [tuple(expected)] * 2, (path, str(body)[:50])
        assert replies[0].json() != replies[1].json(), path
        assert [reply["Content-Language"] for reply in replies] == ["en", "sv"]


def test_an_invalid_field_is_named_in_the_accounts_language(cast):
    error = Bot(cast.gm).send("POST", "fight", {"count": 0, "creature_ids": ["x"]}).json()["error"]
    assert error["fields"] == [
        {"field": "creature_ids.0", "message": 'must be a UUID, not "x".'},
        {"field": "count", "message": "must be at least 1, not 0."},
    ]


def test_the_manual_names_every_error_code():
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text()
    assert [code for code in ERRORS if f"`{code}`" not in manual] == []


def test_a_fault_after_the_action_takes_it_back(cast, monkeypatch):
    monkeypatch.setattr(Fight, "of", lambda table: 1 / 0)
    assert error_of(Bot(cast.gm).send("POST", "messages", {"text": "Hej"})) == (500, "server_error")
    assert not cast.campaign.log.unfiltered().filter(kind="message").exists()


def test_a_database_that_is_away_asks_for_a_retry(cast, monkeypatch):
    def lose_it(table):
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(Fight, "of", lose_it)
    reply = Bot(cast.gm).send("POST", "messages", {"text": "Hej"})
    assert (error_of(reply), reply["Retry-After"]) == ((503, "unavailable"), "10")


def test_changing_one_option_leaves_the_others(cast):
    cast.set_options(dying=True)
    changed = Bot(cast.gm).send("PATCH", "", {"options": {"sale_percent": 10}}).json()
    assert (changed["name"], changed["options"]["dying"], changed["options"]["sale_percent"]) == (
        "Lindormens torn",
        True,
        10,
    )


def test_the_feed_pages_through_everything_once_also_past_a_roll_that_waits(cast):
    [request] = trials.request_test(cast.gm, [cast.character.uid], "save.will")
    said = [chat.say(cast.gm, str(number)).pk for number in range(30)]
    bot = Bot(cast.owner)
    for limit in (7, 100):
        ids = [event["id"] for event in bot.every("feed", limit) if event["kind"] != "award"]
        assert ids == [*said[::-1], request.pk]
    assert [event["text"] for event in bot.get(f"feed?after={said[-3]}")["items"]] == ["29", "28"]
    assert [event["id"] for event in bot.get("waiting")["events"]] == [request.pk]


def test_the_bestiary_pages_from_the_games_monsters_into_the_campaigns(cast):
    own = [str(create_monster(cast.gm, block(f"Egen {number}")).pk) for number in range(12)]
    assert [each["id"] for each in Bot(cast.gm).every("monsters", 5)] == [*sorted(bestiary()), *own]


def fate_for(cast):
    return {"character_ids": [cast.character.uid], "fate_points": 1}


def test_a_key_acts_once_even_after_its_reply_is_forgotten(cast):
    bot = Bot(cast.gm)
    assert error_of(bot.send("POST", "awards", fate_for(cast) | {"hero_points": 1}, "a")) == (409, "refused")
    first, again = (bot.send("POST", "awards", fate_for(cast), "a") for _ in range(2))
    assert (again.status_code, again.content, again["Idempotent-Replayed"]) == (200, first.content, "true")
    assert error_of(bot.send("POST", "messages", {"text": "Hej"}, "a")) == (409, "key_reused")
    KeptReply.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert error_of(bot.send("POST", "awards", fate_for(cast), "a")) == (409, "already_done")
    assert cast.fresh().fate_points == 1
    Bot(cast.gm).send("POST", "awards", fate_for(cast), "a")
    assert cast.fresh().fate_points == 2


@pytest.mark.django_db(transaction=True)
def test_twins_act_once_and_all_connections_share_the_limit(cast, settings):
    settings.API_REQUESTS_PER_MINUTE = 4
    bots = [Bot(cast.gm) for _ in range(6)]
    for bot in bots:
        bot.secret, bot.client = bots[0].secret, client_of(None)
    replies = at_once(*(lambda bot=bot: bot.send("POST", "awards", fate_for(cast), "a") for bot in bots))

    assert sorted(reply.status_code for reply in replies) == [200] * 4 + [429] * 2
    assert len({reply.content for reply in replies if reply.status_code == 200}) == 1
    assert cast.fresh().fate_points == 1


def test_the_limit_is_the_accounts_and_lifts_after_a_minute(cast, settings):
    settings.API_REQUESTS_PER_MINUTE = 1
    assert Bot(cast.gm).get("/me")
    reply = Bot(cast.gm).send("GET", "/me")
    assert error_of(reply) == (429, "rate_limited")
    assert 0 < int(reply["Retry-After"]) <= 60
    assert Bot(cast.owner).get("/me")
    Tally.objects.update(ends_at=F("ends_at") - timedelta(minutes=1))
    assert Bot(cast.gm).get("/me")
