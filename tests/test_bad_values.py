"""NUL bytes, huge numbers and overlong text in every field, query and address: a message, never a 500.

By default each form is tried on one route. DUNKEL_EVERY_ROUTE=1 tries every route with more values, every
field alone, and every field at its own limit.
"""

import copy
import re
from urllib.parse import quote

import pytest
from django import forms
from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.urls import resolve, reverse
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from common.fields import MAX_ID
from tests.bad_values import Trial, route_named, watched
from tests.cast import client_of
from tests.limits.table import NUMBERS
from tests.permissions import routes_core, routes_site
from tests.permissions.test_every_route import ROUTES, rolled_back
from tests.permissions.walk import ANYONE, VISITORS, Route
from tests.test_architecture import LAYERS
from tests.test_hostile_input import EVERY_ROUTE

NUL, HUGE, OVERLONG = "a\0b", "9" * 30, "åa " * 7_000
BAD = [NUL, HUGE, OVERLONG]
if EVERY_ROUTE:
    BAD += [f"-{HUGE}", "9" * 5_000, str(2**31), "NaN", "²", ""]
# UTF-8 cannot carry half a surrogate pair, but a request may name a charset that can.
SURROGATE_IN_UTF7 = "+2AA-"


def administrator(cast):
    User.objects.filter(pk=cast.outsider.pk).update(is_staff=True)
    return []


NOT_IN_THE_WALK = [
    Route("admin:accounts_user_changelist", frozenset({"outsider"}), administrator),
    Route(
        "admin:accounts_user_change",
        frozenset({"outsider"}),
        lambda cast: [*administrator(cast), cast.owner.user_id],
        {"username": "Annika", "is_active": "on"},
    ),
    Route("accounts:forgotten_password", ANYONE, post={"email": "ulf@example.org"}),
    Route(
        "campaign:join",
        ANYONE,
        lambda cast: [routes_core.invitation(cast).code],
        {"username": "Nyss", "password": routes_site.NEW_PASSWORD},
    ),
]
# Their walk sends no data, but they have a form or a query.
ALSO = {
    "admin:accounts_user_changelist",
    *("characters:undo", "characters:spend_fate", "characters:decline_upload", "characters:roll_gold"),
    *("characters:buy_kit", "home:rest", "home:log", "search:results", "monsters:forecast"),
    *(
        "monsters:bestiary",
        "table:table",
        "table:defend",
        "table:start_session",
        "table:turn_evil",
    ),
    *("people:retire", "journal:index", "reference:index", "sessions:feed", "characters:atone"),
}
# It answers with a running total, which says in its own way that it cannot be worked out.
TALLY = "monsters:tally"
# The rules set these, not the program.
RULES_OWN = {4, 6, 20, 24}


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def limits_of(field):
    return [each for each in field.validators if isinstance(each, MaxLengthValidator | MaxValueValidator)]


class Sweep(Trial):
    def __init__(self, cast, route, clients, failures):
        super().__init__(cast, route, clients)
        self.failures = failures
        with watched() as (self.forms, read):
            assert self.send({}).status_code < 400, route
        self.fields = {each.html_name: each.field for form in self.forms for each in form}
        # `submit` reads these two for all forms alike, so a few routes are enough.
        alike = set() if route.name.startswith(("accounts:", "campaign:")) else {"token", "next"}
        self.names = (read | self.fields.keys()) - alike - {"csrfmiddlewaretoken"}

    def fail(self, *what):
        self.failures.append(f"{self.route}: {what}")

    def judge(self, what, reply, *, refused=False):
        if reply.status_code >= 500:
            self.fail(what, repr(reply.exc_info)[:300])
        elif reply.status_code >= 400 or (
            refused and self.route.post is not None and self.route.name != TALLY
        ):
            message = LexborHTMLParser(reply.content).css_first(".error, .errorlist, .problem, #advice")
            is_json = reply["Content-Type"] == "application/json"
            if not (reply.json().get("problem") if is_json else message and message.text(strip=True)):
                self.fail(what, f"{reply.status_code} without a message")

    def try_value(self, bad, **options):
        """In all fields at once. Those that no form refuses are sent again, so as to reach the action."""
        names = self.names
        while names:
            with watched() as (bound, _read):
                reply = self.send(dict.fromkeys(names, bad), **options)
            refused = {form.add_prefix(name) for form in bound for name in form.errors} & names
            self.judge((sorted(names)[:6], bad[:9]), reply, refused=bool(refused))
            names = names - refused if refused else set()

    def try_each_field_alone(self):
        for name in self.one_of_each_kind():
            for bad in BAD:
                self.judge((name, bad[:9]), self.send({name: bad}))
            for limit in limits_of(self.fields[name]) if name in self.fields else ():
                most = limit.limit_value
                value = "a" * most if isinstance(limit, MaxLengthValidator) else most
                self.judge((name, "at its limit"), self.send({name: value}))

    def one_of_each_kind(self):
        """Of rows such as attacks-0 and attacks-1, one will do."""
        return {re.sub(r"\d", "", name): name for name in sorted(self.names, reverse=True)}.values()

    def check_limits_are_listed(self):
        for name, field in self.fields.items():
            for limit in limits_of(field):
                most = limit.limit_value
                if not field.widget.is_hidden and most not in NUMBERS | RULES_OWN | {MAX_ID}:
                    self.fail(name, f"its limit of {most} is not in docs/limits.md")

    def try_address(self):
        for place, arg in enumerate(self.args):
            is_id = isinstance(arg, int)
            marked = [*self.args[:place], 987654321 if is_id else arg, *self.args[place + 1 :]]
            start, found, end = reverse(self.route.name, args=marked).rpartition(str(marked[place]))
            assert found, self.route
            numbers = (HUGE, "9" * 5_000) if EVERY_ROUTE else ()
            for bad in (quote(NUL), "a" * 5_000) if isinstance(arg, str) else numbers:
                self.judge((f"part {place} of the address", bad[:9]), self.send({}, start + bad + end))


@pytest.fixture
def clients(cast, settings):
    settings.SENDS_MAIL = True
    made = {who: client_of(getattr(cast, who, None)) for who in VISITORS}
    for client in made.values():
        client.raise_request_exception = False
    return made


def opened_reset_link(cast, client):
    form = client.get(reverse("accounts:set_password", args=routes_site.reset_link(cast))).url
    return Route("accounts:set_password", ANYONE, tuple(resolve(form).kwargs.values()), routes_site.CHANGE)


def test_every_form_answers_bad_values_with_a_message(cast, clients):
    tried, failures = set(), []
    for route in (*NOT_IN_THE_WALK, opened_reset_link(cast, clients["anonymous"]), *ROUTES):
        if not (EVERY_ROUTE or route.post or route.name in ALSO):
            continue
        with rolled_back():
            sweep = Sweep(copy.deepcopy(cast), route, clients, failures)
            kinds = {(type(form), frozenset(form.fields)) for form in sweep.forms if form.fields}
            if EVERY_ROUTE or not kinds or kinds - tried:
                for bad in BAD:
                    sweep.try_value(bad)
                sweep.check_limits_are_listed()
            if EVERY_ROUTE and kinds - tried:
                sweep.try_each_field_alone()
            if EVERY_ROUTE:
                sweep.try_value(SURROGATE_IN_UTF7, charset="utf-7")
            sweep.try_address()
            tried |= kinds
    reached = {kind for kind, _fields in tried}
    ours = [kind for kind in subclasses(forms.BaseForm) if kind.__module__.partition(".")[0] in LAYERS]
    missed = [kind for kind in ours if not subclasses(kind) & reached]
    assert not failures + missed, "\n".join(map(str, failures + missed))


def test_a_request_is_read_as_utf_8_whatever_charset_it_names(cast, clients):
    trial = Trial(cast, route_named("characters:change_purse"), clients)
    reply = trial.send({"amount": SURROGATE_IN_UTF7}, charset="utf-7")
    assert (reply.status_code, SURROGATE_IN_UTF7 in reply.text) == (422, True)
