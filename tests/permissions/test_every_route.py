import copy
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.cast import client_of
from tests.permissions.walk import VISITORS

TOPICS = {
    file.stem: import_module(f"tests.permissions.{file.stem}").ROUTES
    for file in sorted(Path(__file__).parent.glob("routes_*.py"))
}
ROUTES = [route for routes in TOPICS.values() for route in routes]


def names_in(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from names_in(pattern.url_patterns, inner)
        else:
            yield f"{namespace}{pattern.name}"


def test_every_route_says_who_may_use_it():
    # Walked in test_every_operation.py, accounts/test_admin.py, setup/test_errors.py, sharing/
    # and table/test_tv.py.
    elsewhere = ("api:", "admin:", "too_large", "progress", "table:tv_")
    pages = {name for name in names_in(get_resolver().url_patterns) if not name.startswith(elsewhere)}
    assert pages == {route.name for route in ROUTES}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(client, method, url, data):
    """The reply, and the writes that it caused, which are then rolled back."""
    client = copy.copy(client)
    client.cookies = copy.deepcopy(client.cookies)
    for value in (data or {}).values():
        if hasattr(value, "seek"):
            value.seek(0)
    writes = []

    def note_writes(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    with rolled_back(), connection.execute_wrapper(note_writes):
        return getattr(client, method)(url, data), writes


def is_sent_to_sign_in(reply):
    return reply.status_code == 302 and reply.url.startswith(reverse("accounts:sign_in") + "?next=")


def walk(route, cast, clients):
    url = reverse(route.name, args=route.args(cast) if callable(route.args) else route.args)
    data = route.post(cast) if callable(route.post) else route.post
    for visitor, client in clients.items():
        reply, writes = send(client, "get" if route.post is None else "post", url, data)
        seen = str(route), visitor, reply.status_code
        if visitor in route.refused:
            assert reply.status_code == 422, seen
        elif visitor in route.allowed:
            assert reply.status_code in (200, 302, 303), seen
            assert not is_sent_to_sign_in(reply), seen
        else:
            if visitor == "anonymous":
                assert is_sent_to_sign_in(reply), seen
            else:
                assert reply.status_code == (404 if visitor == "outsider" else 403), seen
            assert not writes, seen
    if route.post is not None:
        visitor = next(visitor for visitor in reversed(VISITORS) if visitor in route.allowed)
        reply, writes = send(clients[visitor], "get", url, data)
        assert reply.status_code in (200, 302, 405), route.name
        assert not [sql for sql in writes if "django_session" not in sql], route.name


@pytest.mark.parametrize("topic", TOPICS)
def test_only_those_with_the_right_get_through_and_a_link_never_writes(cast, topic):
    clients = {name: client_of(None if name == "anonymous" else getattr(cast, name)) for name in VISITORS}
    for route in TOPICS[topic]:
        with rolled_back():
            walk(route, copy.deepcopy(cast), clients)
