import pytest
from selectolax.lexbor import LexborHTMLParser

from campaign.models import Campaign
from tests.cast import client_of


def filled_in(html):
    """What a browser would send from the entry's form, untouched."""
    data = {}
    for node in LexborHTMLParser(html).css(".house-form :is(input, select, textarea)"):
        given = node.attributes
        if node.tag == "textarea":
            value = node.text()
        elif node.tag == "select":
            value = (node.css_first("option[selected]") or node.css_first("option")).attributes["value"]
        elif given["type"] in ("checkbox", "radio") and "checked" not in given:
            continue
        else:
            value = given.get("value", "on" if given["type"] == "checkbox" else "")
        data.setdefault(given["name"], []).append(value or "")
    return data


class Desk:
    """The GM at the house rules' pages."""

    def __init__(self, cast):
        self.client = client_of(cast.gm)
        self.pk = cast.campaign.pk
        self.root = f"/campaigns/{self.pk}/house-rules/"

    @property
    def book(self):
        return Campaign.objects.get(pk=self.pk).book

    def open(self, path):
        return filled_in(self.client.get(self.root + path).text)

    def send(self, path, data):
        """The problems that the reply shows, by field."""
        reply = self.client.post(self.root + path, data, headers={"HX-Request": "true"})
        assert reply.status_code in (200, 303, 422)
        problems = LexborHTMLParser(reply.text).css(".error, .problem")
        return {node.attributes.get("data-field", ""): node.text() for node in problems}

    def attempt(self, path, **typed):
        return self.send(path, self.open(path) | typed)

    def save(self, path, **typed):
        assert self.attempt(path, **typed) == {}

    def press(self, path):
        return self.send(path, {})


@pytest.fixture
def desk(cast):
    return Desk(cast)
