"""The fixed cast of the tests, and ways to act as them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaign.actions.campaigns import create_campaign
from campaign.models import Member, Role
from characters.advancement.awards import award
from characters.advancement.improvements import buy_improvement
from characters.creation.actions import create_character
from characters.loaders import characters_of
from characters.models import Character, Currency
from home.actions import change_settings
from rules.character.build import Choice
from rules.terms import ATTRIBUTES
from rules.text import Refused

PASSWORD = "lindormens pappa"


def attributes(**values):
    return dict.fromkeys(ATTRIBUTES, 0) | values


ASLAUG = attributes(strength=2, constitution=2, wisdom=-1)
BJORNULF = attributes(strength=-2, constitution=1, dexterity=2, wisdom=1, charisma=1)


def make_user(name):
    return User.objects.create_user(name, password=PASSWORD, language="en")


class Cast:
    """One campaign. `owner` plays `character`, Aslaug: Str +2, Con +2, Wis −1, 7 life and 6 unspent FP."""

    def __init__(self):
        self.campaign = create_campaign(make_user("Gunnar"), "Lindormens torn")
        self.gm = self.campaign.members.get()
        self.owner = self.seat("Anna")
        self.other = self.seat("Bertil")
        self.spectator = self.seat("Siv", Role.SPECTATOR)
        self.outsider = make_user("Ulf")
        self.character = create_character(self.owner, "Aslaug", ASLAUG)

    def seat(self, name, role=Role.PLAYER):
        return Member.objects.create(campaign=self.campaign, user=make_user(name), role=role)

    def fresh(self, character=None) -> Character:
        """The character as it now is, with its sheet and balances."""
        return characters_of(self.campaign).get(pk=(character or self.character).pk)

    def give(self, fp=0, fate=0, hero=0, to=None, reason=""):
        amounts = {Currency.IMPROVEMENT: fp, Currency.FATE: fate, Currency.HERO: hero}
        return award(self.gm, [(to or self.character).pk], amounts, reason)[0]

    def buy(self, *codes, character=None):
        character = character or self.character
        buyer = character.owner or self.gm
        return [buy_improvement(buyer, character, Choice.parse(code)) for code in codes][-1]

    def set_options(self, **options):
        self.campaign.refresh_from_db()
        changed = type(self.campaign.options)(**self.campaign.stored_options | options)
        change_settings(self.gm, self.campaign.name, "", changed)


def client_of(who):
    """A client signed in as a member or user; for None, anonymous."""
    client = Client(headers={"Accept-Language": "en"})
    if who:
        client.force_login(getattr(who, "user", who), "django.contrib.auth.backends.ModelBackend")
    return client


def viewing_as(cast, member):
    """The GM's client, viewing the campaign as the member."""
    client = client_of(cast.gm)
    reply = client.post(reverse("campaign:view_as", args=[cast.campaign.pk]), {"member": member.pk})
    assert reply.status_code == 303
    return client


def text_of(response):
    return unescape(response.content.decode())


@contextmanager
def statements():
    """The SQL that is run meanwhile, prepared or not."""
    seen = []

    def note(execute, sql, *more):
        seen.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield seen


def at_once(*attempts):
    """Run each callable on a connection of its own, at the same moment. Gives each result or exception.

    The test needs `django_db(transaction=True)`.
    """
    start = threading.Barrier(len(attempts))

    def run(attempt):
        try:
            connection.ensure_connection()
            start.wait(30)
            return attempt()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(run, attempts))


def refusal(action, *args, **options):
    """The English reason with which the action is refused."""
    with pytest.raises(Refused) as refused:
        action(*args, **options)
    return refused.value.reason.en
