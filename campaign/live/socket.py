"""WebSockets as plain ASGI: what all of them share."""

import asyncio
import io
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Mapping
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from uvicorn.protocols.utils import ClientDisconnected

from campaign.access import member_of
from campaign.models import Member

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
SendText = Callable[[str], Awaitable[None]]
Relay = Callable[[HttpRequest, SendText], Awaitable[int]]
"""Serves one socket, and gives the code to close it with."""

MAX_SOCKETS = 30

NOT_A_MEMBER = 4403
TOO_MANY = 4429
TRY_AGAIN = 1013

_logger = logging.getLogger(__name__)


class Sockets:
    """Those of one worker."""

    def __init__(self) -> None:
        self._open: Counter[Hashable] = Counter()

    async def serve(
        self, visitor: Hashable, scope: Scope, receive: Receive, send: Send, relay: Relay | None
    ) -> None:
        await receive()
        request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
        if not relay or not _is_from_our_page(request):
            if relay:
                _logger.warning("Refused a socket from another origin. Does the proxy pass Host on?")
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        if self._open[visitor] >= MAX_SOCKETS:
            await send({"type": "websocket.close", "code": TOO_MANY})
            return
        self._open[visitor] += 1
        relaying = asyncio.create_task(_relay_and_close(request, send, relay))
        try:
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            self._open[visitor] -= 1
            if not self._open[visitor]:
                del self._open[visitor]
            relaying.cancel()
            await asyncio.gather(relaying, return_exceptions=True)


async def _relay_and_close(request: HttpRequest, send: Send, relay: Relay) -> None:
    """However the relaying ends, the socket is closed: open and silent, it would look live."""
    try:
        code = await relay(request, lambda text: send({"type": "websocket.send", "text": text}))
    except ClientDisconnected:
        return
    except Exception as error:
        _logger.warning("Closed a socket that could not be served: %s", error)
        code = TRY_AGAIN
    await send({"type": "websocket.close", "code": code})


def _is_from_our_page(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin", "")
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == request.get_host()
    except (DisallowedHost, ValueError):
        return False


def session_key_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def signed_in_member(request: HttpRequest, session_key: str, campaign_id: int) -> Member:
    """Read anew into an empty request, as the middleware and `member_of` would for a GET."""
    request.method = "GET"
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    request.user = get_user(request)
    return member_of(request, campaign_id)
