import re

import pytest
from django.db import connection, transaction
from django.urls import get_resolver

from exchange.api.v1 import openapi
from tests.exchange.api.bots import Bot, error_of
from tests.permissions.operations import OPERATIONS
from tests.permissions.test_every_route import names_in
from tests.permissions.walk import VISITORS

DESCRIBED = {
    operation["operationId"]: (method.upper(), path.removeprefix("/api/v1"))
    for path, methods in openapi()["paths"].items()
    for method, operation in methods.items()
}


def test_every_operation_says_who_may_use_it():
    assert set(DESCRIBED) == set(OPERATIONS)
    assert len(DESCRIBED) == sum(map(len, openapi()["paths"].values()))
    routed = {name for name in names_in(get_resolver().url_patterns) if name.startswith("api:")}
    assert routed - {f"api:{name}" for name in OPERATIONS} == {"api:api-root", "api:nowhere"}


def tried(bot, *request, twice=False):
    """The reply and its writes outside the API's own tables, which are then rolled back."""
    writes = []

    def note_writes(execute, sql, *rest):
        if re.match(r'(INSERT INTO|UPDATE|DELETE FROM) (?!"?(exchange_|accounts_tally))', sql):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note_writes):
        reply = bot.send(*request)
        if twice:
            again = bot.send(*request)
            assert (again.status_code, again.content) == (reply.status_code, reply.content)
        transaction.set_rollback(True)
    return reply, writes


@pytest.mark.parametrize("name", OPERATIONS)
def test_only_those_with_the_right_get_through(cast, name):
    operation, (method, path) = OPERATIONS[name], DESCRIBED[name]
    path = re.sub(r"\{\w+}", "{}", path).format(*operation.args(cast)) + operation.query
    body = operation.body(cast) if callable(operation.body) else operation.body
    stranger = Bot(cast.gm)
    stranger.secret = "dunkel_unknown"
    for visitor in VISITORS:
        bot = stranger if visitor == "anonymous" else Bot(getattr(cast, visitor))
        is_repeated = visitor == "gm" and method != "GET"
        reply, writes = tried(bot, method, path, body, "key" if is_repeated else None, twice=is_repeated)
        if visitor in operation.refused:
            assert error_of(reply) == (409, "refused"), visitor
        elif visitor in operation.allowed:
            assert reply.status_code in (200, 201, 204), (visitor, reply.json())
            assert method != "GET" or not writes
            if is_repeated and name not in ("create_campaign", "accept_invitation"):
                assert any("campaign_usedtoken" in sql for sql in writes), "The key never reached the action"
        else:
            expected = {"anonymous": (401, "unauthenticated"), "outsider": (404, "not_found")}
            assert error_of(reply) == expected.get(visitor, (403, "forbidden")), visitor
            assert not writes, visitor
    if method != "GET":
        reply, writes = tried(Bot(cast.gm, read_only=True), method, path, body)
        assert (error_of(reply), writes) == ((403, "read_only"), [])
