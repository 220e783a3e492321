from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from characters.creation.actions import create_character
from sessions.schedule import actions as planning
from sessions.wrap_up.actions import CharacterOutcome, Outcome, wrap_up
from tests.cast import BJORNULF, client_of


def url(cast, name, *args):
    return reverse(f"sessions:{name}", args=[cast.campaign.pk, *args])


def page(who, address):
    reply = client_of(who).get(address)
    assert reply.status_code == 200
    return LexborHTMLParser(reply.content.decode())


def words(node):
    return " ".join(node.text().split())


def in_days(days, **details):
    return planning.Plan(timezone.now() + timedelta(days=days), **details)


def plan(cast, days=2, **details):
    return planning.schedule(cast.gm, in_days(days, **details))[0]


def hero(player, name="Björnulf"):
    return create_character(player, name, BJORNULF)


def settle(cast, *there, session=None, **outcome):
    lines = {character.pk: CharacterOutcome() for character in there}
    return wrap_up(cast.gm, session and session.pk, Outcome(lines, **outcome), early=True)
