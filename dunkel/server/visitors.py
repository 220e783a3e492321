"""Whose share of the server a request counts against. It decides no rights, so it may be a little stale."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from cachetools import TTLCache
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import parse_cookie

from accounts.rates import counted_as
from campaign.live.socket import Scope
from characters.models import Creature
from common.outages import with_a_sound_connection
from dunkel.host import SetupError
from dunkel.server.threads import Threads
from exchange.api.tokens import secret_in, token_for

_REMEMBERED, _SECONDS_REMEMBERED = 20_000, 120


class Visitor(NamedTuple):
    """An account, or else an address."""

    account: int | None = None
    address: str = ""


class Directory:
    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._known: TTLCache[Hashable, int | None] = TTLCache(_REMEMBERED, _SECONDS_REMEMBERED)

    async def visitor(self, scope: Scope) -> Visitor:
        stranger = Visitor(address=counted_as(scope["client"][0]))
        if scope["path"].startswith("/api/v1/"):
            find, secret = _owner_of_token, secret_in(_header(scope, b"authorization", ","))
        else:
            cookies = parse_cookie(_header(scope, b"cookie", "; "))
            find, secret = _owner_of_session, cookies.get(settings.SESSION_COOKIE_NAME, "")
        key = find, sha256(secret.encode()).digest()
        account = secret and await self._find(stranger, key, partial(find, secret))
        return Visitor(account) if account else stranger

    async def campaign_of(self, visitor: Visitor, creature_id: int) -> int | None:
        campaigns = Creature._base_manager.filter(pk=creature_id).values_list("campaign", flat=True)
        return await self._find(visitor, creature_id, campaigns.first)

    async def _find(self, asker: Visitor, key: Hashable, job: Callable[[], int | None]) -> int | None:
        with suppress(KeyError):
            return self._known[key]
        try:
            # A share of its own, or a guest's sign-in would hold up those at the same address.
            found = await self._threads.run((asker, "directory"), partial(with_a_sound_connection, job))
        except (Error, SetupError):
            return None  # The request itself will say that the database is away.
        self._known[key] = found
        return found


def _header(scope: Scope, name: bytes, separator: str) -> str:
    return separator.join(value.decode("latin-1") for each, value in scope["headers"] if each == name)


def _owner_of_session(secret: str) -> int | None:
    return int(SessionStore(secret).get(SESSION_KEY, 0))


def _owner_of_token(secret: str) -> int | None:
    token = token_for(secret)
    return token.user_id if token else None
