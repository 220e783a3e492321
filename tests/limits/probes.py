"""Ways to try a limit. A probe is called with the cast and a size, and gives the refusal's words or None."""

from dataclasses import dataclass
from importlib import import_module
from unittest.mock import patch

from selectolax.lexbor import LexborHTMLParser

from rules.text import Refused
from tests.bad_values import Trial, route_named


def words_in(reply):
    if reply.get("Content-Type", "").startswith("application/json"):
        return reply.json()["error"]["message"] if reply.status_code >= 400 else None
    found = LexborHTMLParser(reply.content).css(".error, .problem, #advice")
    return " ".join(node.text() for node in found) or None


def acting(action):
    def probe(cast, size):
        try:
            action(cast, size)
        except Refused as refusal:
            return refusal.reason.en
        return None

    return probe


def repeating(action):
    """The action is also told which time it is."""
    return acting(lambda cast, size: [action(cast, time) for time in range(size)])


def posting(route, field, value=str, *, get=False, **others):
    """The route's valid form, with `value(size)` in the field."""

    def probe(cast, size):
        trial = Trial(cast, route_named(route, get=get))
        reply = trial.send({field: value(size), **others})
        assert reply.status_code < 400 or words_in(reply), reply.status_code
        return words_in(reply)

    return probe


def text(route, field, **options):
    return posting(route, field, "å".__mul__, **options)


@dataclass(frozen=True)
class Scaled:
    """For a limit that would take too long to reach: the constant is compared, and then lowered to `size`."""

    constant: str
    probe: object
    size: int = 2

    def lowered(self, limit):
        module, _dot, name = self.constant.rpartition(".")
        assert getattr(import_module(module), name) == limit
        return self.size, patch(self.constant, self.size)
