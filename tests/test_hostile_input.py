"""Hostile text in forms. Set DUNKEL_EVERY_ROUTE=1 to try all routes of the permission walk, which is slow."""

import os
from unittest.mock import patch

from django import forms
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.common.test_forms import allowed_client
from tests.hostile import HOSTILE, LONG_HOSTILE, assert_inert
from tests.permissions.test_every_route import ROUTES, rolled_back

USUAL = {
    "characters:add_item",
    "characters:adjust",
    "characters:rename",
    "sessions:schedule",
    "sessions:wrap_up",
    "house_rules:add",
    "journal:new",
    "monsters:new",
    "home:award",
    "people:retire",
    "table:add_condition",
    "table:endanger",
    "table:say",
}
EVERY_ROUTE = bool(os.environ.get("DUNKEL_EVERY_ROUTE"))
POSTS = [route for route in ROUTES if route.post is not None and (EVERY_ROUTE or route.name in USUAL)]
HTMX = {"HX-Request": "true"}


def prepared(cast, route):
    """A way to post the route's valid data with changes, and the fields of the forms that read it."""
    url = reverse(route.name, args=route.args(cast) if callable(route.args) else route.args)
    valid = route.post(cast) if callable(route.post) else route.post

    def post(changes):
        for value in valid.values():
            if hasattr(value, "seek"):
                value.seek(0)
        client = allowed_client(cast, route)
        return client, client.post(url, valid | changes, headers=HTMX)

    spy = patch.object(forms.BaseForm, "full_clean", autospec=True, side_effect=forms.BaseForm.full_clean)
    with rolled_back(), spy as cleaned:
        post({})
    bound = [call.args[0] for call in cleaned.call_args_list if call.args[0].is_bound]
    return post, {each.html_name: each.field for form in bound for each in form}


def hostile_for(field):
    return LONG_HOSTILE if (field.max_length or 1000) >= len(LONG_HOSTILE) else HOSTILE


def post_hostile_text(post, fields):
    """Fills every text field. Those that want something else, such as dice, are then left as they were."""
    typed = {
        name: hostile_for(field)
        for name, field in fields.items()
        if isinstance(field, forms.CharField) and not field.widget.is_hidden
    }
    while typed:
        client, reply = post(typed)
        assert_inert(reply, typed)
        if reply.status_code != 422:
            return client, reply
        named = {
            node.attributes["data-field"] for node in LexborHTMLParser(reply.content).css("[data-field]")
        }
        # A row, such as attacks-0, stands or falls as a whole.
        rows = {name.rsplit("-", 1)[0] for name in named}
        rest = {name: text for name, text in typed.items() if name.rsplit("-", 1)[0] not in rows}
        typed = rest if rest != typed else {}
    return None


def test_hostile_text_in_any_text_field_stays_text(cast):
    accepted = set()
    for route in POSTS:
        with rolled_back():
            if sent := post_hostile_text(*prepared(cast, route)):
                client, reply = sent
                accepted.add(route.name)
                landing = reply.get("HX-Redirect") or reply.get("Location")
                for url in filter(None, (landing, reverse("home:log", args=[cast.campaign.pk]))):
                    assert_inert(client.get(url), (route.name, url))
    assert accepted >= USUAL
