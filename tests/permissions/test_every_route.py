from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.cast import client_of
from tests.permissions.walk import VISITORS

ROUTES = [
    route
    for file in sorted(Path(__file__).parent.glob("routes_*.py"))
    for route in import_module(f"tests.permissions.{file.stem}").ROUTES
]


def names_in(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from names_in(pattern.url_patterns, inner)
        else:
            yield f"{namespace}{pattern.name}"


def test_every_route_says_who_may_use_it():
    assert set(names_in(get_resolver().url_patterns)) == {route.name for route in ROUTES}


def request_as(visitor, cast, route, *, method=None):
    """The reply, and the writes that it caused, which are then rolled back."""
    with transaction.atomic():
        args = route.args(cast) if callable(route.args) else route.args
        data = route.post(cast) if callable(route.post) else route.post
        client = client_of(None if visitor == "anonymous" else getattr(cast, visitor))
        send = getattr(client, method or ("get" if route.post is None else "post"))
        with CaptureQueriesContext(connection) as queries:
            reply = send(reverse(route.name, args=args), data)
        transaction.set_rollback(True)
    return reply, [
        query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
    ]


def is_sent_to_sign_in(reply):
    return reply.status_code == 302 and reply.url.startswith(reverse("accounts:sign_in") + "?next=")


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_only_those_with_the_right_get_through(cast, route):
    for visitor in VISITORS:
        reply, writes = request_as(visitor, cast, route)
        if visitor in route.refused:
            assert reply.status_code == 422, visitor
        elif visitor in route.allowed:
            assert reply.status_code in (200, 302, 303), (visitor, reply.status_code)
            assert not is_sent_to_sign_in(reply), visitor
        else:
            if visitor == "anonymous":
                assert is_sent_to_sign_in(reply)
            else:
                assert reply.status_code == (404 if visitor == "outsider" else 403), visitor
            assert not writes, visitor


@pytest.mark.parametrize("route", [route for route in ROUTES if route.post is not None], ids=str)
def test_a_link_never_writes(cast, route):
    visitor = next(visitor for visitor in reversed(VISITORS) if visitor in route.allowed)
    reply, writes = request_as(visitor, cast, route, method="get")
    assert reply.status_code in (200, 302, 405)
    assert not [sql for sql in writes if "django_session" not in sql]
