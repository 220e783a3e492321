"""WebSockets as plain ASGI: what all of them share, and the one that tells a page to fetch itself again."""

import asyncio
import io
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import close_old_connections
from django.http import Http404, HttpRequest
from uvicorn.protocols.utils import ClientDisconnected

from campaign.access import member_of
from campaign.live.hub import Break, Hub
from campaign.models import Member

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
SendText = Callable[[str], Awaitable[None]]
Relay = Callable[[HttpRequest, SendText], Awaitable[int]]
"""Serves one socket, and gives the code to close it with."""

NOT_A_MEMBER = 4403
TRY_AGAIN = 1013

_logger = logging.getLogger(__name__)


async def serve(scope: Scope, receive: Receive, send: Send, relay: Relay | None) -> None:
    await receive()
    request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
    if not relay or not _is_from_our_page(request):
        if relay:
            _logger.warning("Refused a socket from another origin. Does the proxy pass Host on?")
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    relaying = asyncio.create_task(_relay_and_close(request, send, relay))
    try:
        while (await receive())["type"] != "websocket.disconnect":
            pass
    finally:
        relaying.cancel()
        await asyncio.gather(relaying, return_exceptions=True)


async def _relay_and_close(request: HttpRequest, send: Send, relay: Relay) -> None:
    """However the relaying ends, the socket is closed: open and silent, it would look live."""
    try:
        code = await relay(request, lambda text: send({"type": "websocket.send", "text": text}))
    except ClientDisconnected:
        return
    except Http404:
        code = NOT_A_MEMBER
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


def signed_in_member(request: HttpRequest, campaign_id: int) -> Member:
    """Read anew, as the middleware and `member_of` would for a request."""
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key_of(request))
    request.user = get_user(request)
    return member_of(request, campaign_id)


class TopicSockets:
    """They say which topics have changed. The page then fetches what it may see."""

    def __init__(self, hub: Hub, database: Executor) -> None:
        self._hub, self._database = hub, database

    async def relay(self, campaign_id: int, request: HttpRequest, send: SendText) -> int:
        member = None
        async with self._hub.subscribe(campaign_id) as inbox:
            while (news := await inbox.get()) is not Break.OUTAGE:
                signal = None if isinstance(news, Break) else news
                if not member or not signal or "members" in signal.for_all:
                    before = member
                    member = await asyncio.wrap_future(self._database.submit(_member, request, campaign_id))
                    if before and before.role != member.role:
                        # The page is another role's, and counts other revisions: have it loaded anew.
                        return NOT_A_MEMBER
                if message := signal.tell(member) if signal else {"revision": member.revision}:
                    await send(json.dumps(message))
        return TRY_AGAIN


def _member(request: HttpRequest, campaign_id: int) -> Member:
    close_old_connections()
    try:
        return signed_in_member(request, campaign_id)
    finally:
        close_old_connections()
