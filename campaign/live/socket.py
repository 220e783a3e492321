"""The WebSocket at /campaigns/ID/live/, as a plain ASGI application."""

import asyncio
import io
import json
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import close_old_connections
from django.http import Http404
from uvicorn.protocols.utils import ClientDisconnected

from campaign.access import member_of
from campaign.live.hub import Break, Hub, Inbox
from campaign.models import Member

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

NOT_A_MEMBER = 4403
TRY_AGAIN = 1013
_PATH = re.compile(r"/campaigns/([0-9]{1,18})/live/")

_logger = logging.getLogger(__name__)


class LiveSockets:
    def __init__(self) -> None:
        self._hub = Hub()
        # One thread, and so one database connection, however many sockets there are.
        self._database = ThreadPoolExecutor(1, "live")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
        path = _PATH.fullmatch(scope["path"])
        if not path or not _is_from_our_page(request):
            if path:
                _logger.warning("Refused a socket from another origin. Does the proxy pass Host on?")
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        async with self._hub.subscribe(int(path[1])) as inbox:
            relay = asyncio.create_task(self._serve(request, int(path[1]), inbox, send))
            try:
                while (await receive())["type"] != "websocket.disconnect":
                    pass
            finally:
                relay.cancel()
                await asyncio.gather(relay, return_exceptions=True)

    async def _serve(self, request: ASGIRequest, campaign_id: int, inbox: Inbox, send: Send) -> None:
        """However the relaying ends, the socket is closed: open and silent, it would look live."""
        try:
            code = await self._relay(request, campaign_id, inbox, send)
        except ClientDisconnected:
            return
        except Http404:
            code = NOT_A_MEMBER
        except Exception as error:
            _logger.warning("Closed a socket that could not be served: %s", error)
            code = TRY_AGAIN
        await send({"type": "websocket.close", "code": code})

    async def _relay(self, request: ASGIRequest, campaign_id: int, inbox: Inbox, send: Send) -> int:
        """Gives the code to close with."""
        member = None
        while (news := await inbox.get()) is not Break.OUTAGE:
            signal = None if isinstance(news, Break) else news
            if not member or not signal or "members" in signal.topics:
                before = member
                member = await asyncio.wrap_future(self._database.submit(_member, request, campaign_id))
                if before and before.role != member.role:
                    # The page is another role's, and counts other revisions: have it loaded anew.
                    return NOT_A_MEMBER
            message = signal.for_viewer(member.is_gm) if signal else {"revision": member.revision}
            if message:
                await send({"type": "websocket.send", "text": json.dumps(message)})
        return TRY_AGAIN


def _is_from_our_page(request: ASGIRequest) -> bool:
    origin = request.headers.get("Origin", "")
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == request.get_host()
    except (DisallowedHost, ValueError):
        return False


def _member(request: ASGIRequest, campaign_id: int) -> Member:
    close_old_connections()
    try:
        sessions = import_module(settings.SESSION_ENGINE)
        request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        return member_of(request, campaign_id)
    finally:
        close_old_connections()
