"""A client that uses the API as a script does."""

import json
from uuid import uuid4

from django.test import Client

from exchange.api.tokens import create_token

# Shared, since each new client loads all the middleware again. The API sets no cookies.
_CLIENT = Client(enforce_csrf_checks=True)


def token_of(who, **options):
    return create_token(getattr(who, "user", who), uuid4().hex, **options)


class Bot:
    """A path without a leading slash is within the member's campaign."""

    def __init__(self, who, **options):
        self.secret = token_of(who, **options)
        self.campaign_id = getattr(who, "campaign_id", None)
        self.client = _CLIENT

    def send(self, method, path, body=None, key=None, **headers):
        path = path if path.startswith("/") else f"/campaigns/{self.campaign_id}/{path}".rstrip("/")
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body, default=str)
        headers = {"Authorization": f"Bearer {self.secret}", **headers} | (
            {"Idempotency-Key": key} if key else {}
        )
        return self.client.generic(method, f"/api/v1{path}", data, "application/json", headers=headers)

    def get(self, path):
        return _fine(self.send("GET", path))

    def post(self, path, **body):
        return _fine(self.send("POST", path, body))

    def every(self, path, limit):
        page = self.get(f"{path}?limit={limit}")
        yield from page["items"]
        while page["next_cursor"]:
            assert len(page["items"]) == limit
            page = self.get(f"{path}?limit={limit}&cursor={page['next_cursor']}")
            yield from page["items"]


def _fine(reply):
    assert reply.status_code < 300, reply.json()
    return reply.json()


def error_of(reply):
    error = reply.json()["error"]
    assert set(error) == {"code", "message", "fields"}
    return reply.status_code, error["code"]
