"""Forms without JavaScript, bad input, and users' text."""

import pytest
from django.db import transaction
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaign.actions.invitations import invite
from characters.advancement import awards
from characters.creation import actions as creation
from characters.models import Currency
from characters.sheet import texts
from characters.vitals import wounds
from home.actions import change_settings
from rules.options import Options
from tests.cast import ASLAUG, client_of, text_of
from tests.permissions import routes_core
from tests.permissions.test_every_route import ROUTES
from tests.permissions.walk import VISITORS, campaign, character

HUGE = 10**30
MARKUP = "<i id=x>\"'{name}%s{{7*7}}"


def value_of(reply, name):
    field = LexborHTMLParser(reply.content).css_first(f"main [name={name}]")
    return field.text().strip() if field.tag == "textarea" else field.attributes.get("value")


def allowed_client(cast, route):
    return client_of(getattr(cast, next(who for who in reversed(VISITORS) if who in route.allowed)))


def test_a_wrong_sum_keeps_the_name_the_attributes_and_the_archetype(cast):
    typed = {"name": "Ärla", **ASLAUG, "charisma": 2, "archetype": "warrior"}
    typed["warrior_melee"] = "weapon_training:greataxe"
    reply = client_of(cast.other).post(reverse("characters:create", args=[cast.campaign.pk]), typed)
    assert "The attributes sum to +5, but must sum to +3." in text_of(reply)
    assert (value_of(reply, "name"), value_of(reply, "charisma")) == ("Ärla", "2")
    chosen = {
        node.attributes["value"] for node in LexborHTMLParser(reply.content).css("[checked], [selected]")
    }
    assert {"warrior", "weapon_training:greataxe"} <= chosen


def test_an_award_to_nobody_keeps_the_amount_and_the_reason(cast):
    url = reverse("home:award", args=[cast.campaign.pk])
    reply = client_of(cast.gm).post(url, {"improvement": 4, "reason": "Trollet"})
    assert "Choose who gets the points." in text_of(reply)
    assert (value_of(reply, "improvement"), value_of(reply, "reason")) == ("4", "Trollet")


def test_a_text_past_the_limit_is_refused_whole_and_kept_in_the_form(cast):
    url = reverse("characters:write_text", args=[cast.character.pk, "background"])
    reply = client_of(cast.owner).post(url, {"text": "å" * 20_001, "version": texts.version_of("")})
    assert "at most 20000 characters" in text_of(reply)
    assert value_of(reply, "text") == "å" * 20_001
    assert cast.fresh().background == ""


def test_a_number_may_have_a_plus_a_typographic_minus_and_spaces(cast):
    typed = {"name": "Ärla", **ASLAUG, "strength": " +2 ", "wisdom": "− 1"}
    client_of(cast.other).post(reverse("characters:create", args=[cast.campaign.pk]), typed)
    assert cast.other.characters.get().attributes == ASLAUG


def test_a_nul_and_a_huge_number_are_named_beside_their_fields(cast):
    url = reverse("characters:damage", args=[cast.character.pk])
    reply = client_of(cast.owner).post(url, {"amount": HUGE, "reason": "a\0"}, headers={"HX-Request": "true"})
    errors = {node.attributes["data-field"]: node.text() for node in LexborHTMLParser(reply.content).css("p")}
    assert "9999" in errors["amount"]
    assert "Null characters" in errors["reason"]


def test_a_huge_id_in_any_address_is_not_found(cast):
    for route in routes_core.ROUTES:
        with transaction.atomic():
            args = list(route.args(cast) if route.args else ())
            data = route.post(cast) if callable(route.post) else route.post
            client = allowed_client(cast, route)
            for place in (place for place, arg in enumerate(args) if isinstance(arg, int)):
                url = reverse(route.name, args=[*args[:place], HUGE, *args[place + 1 :]])
                assert (client.get(url) if data is None else client.post(url, data)).status_code == 404, url
            transaction.set_rollback(True)


@pytest.mark.parametrize("before", [HUGE, "x", "\0", -1])
def test_a_nonsense_position_in_the_history_shows_the_latest(cast, before):
    reply = client_of(cast.owner).get(
        reverse("characters:history", args=[cast.character.pk]), {"before": before}
    )
    assert "Created Aslaug" in text_of(reply)


@pytest.mark.parametrize(
    "elsewhere", ["//example.org/", "https://example.org/", "/\\example.org", "/\r\nX: y"]
)
def test_a_form_never_sends_its_user_to_another_site(cast, elsewhere):
    url = reverse("characters:rename", args=[cast.character.pk])
    reply = client_of(cast.owner).post(url, {"name": "Aslög", "next": elsewhere})
    assert reply.url == cast.character.get_absolute_url()


def test_users_text_stays_text_and_no_page_needs_inline_script_or_style(cast):
    change_settings(cast.gm, MARKUP, MARKUP, Options(hero_points=True))
    creation.rename(cast.owner, cast.character, MARKUP)
    creation.enter_character(cast.gm, MARKUP, ASLAUG, {Currency.FATE: 1}, guest_name=MARKUP)
    cast.give(fp=6, fate=1, reason=MARKUP)
    awards.spend_fate_point(cast.owner, cast.character, MARKUP)
    wounds.record_damage(cast.owner, cast.character, 7, MARKUP)
    for which in texts.TEXTS:
        texts.write_text(cast.owner, cast.character, which, MARKUP, texts.version_of(""))
    routes = [route for route in ROUTES if route.post is None and route.args in (campaign, character)]
    urls = ["/", *(reverse(route.name, args=route.args(cast)) for route in routes)]
    visits = [(who, url) for who in (cast.gm, cast.owner) for url in urls]

    for who, url in [*visits, (None, invite(cast.gm, "player", 1).get_absolute_url())]:
        reply = client_of(who).get(url)
        if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
            page = LexborHTMLParser(reply.content)
            assert not page.css("#x, style, [style], script:not([src])"), url
            assert not [name for node in page.css("*") for name in node.attributes if name.startswith("on")]
    for url in ("/", cast.campaign.get_absolute_url(), cast.character.get_absolute_url()):
        assert MARKUP in LexborHTMLParser(client_of(cast.owner).get(url).content).css_first("main").text()


@pytest.mark.parametrize("url", ["/", "/account/sign-in/", "/no-such-page/"])
def test_every_page_forbids_inline_and_foreign_code(db, url):
    policy = client_of(None).get(url)["Content-Security-Policy"]
    directives = dict(each.strip().split(" ", 1) for each in policy.split(";"))
    assert directives["default-src"] == "'self'"
    assert (directives["frame-ancestors"], directives["base-uri"]) == ("'self'", "'none'")
    assert set(directives.values()) <= {"'self'", "'none'"}
