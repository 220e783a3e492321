"""The server's application: ordinary synchronous Django for pages, and a small handler for sockets."""

import os
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application


def build_application() -> Callable[[Any, Any, Any], Awaitable[None]]:
    """An application serves one event loop."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dunkel.settings")
    django: Any = get_wsgi_application()
    from campaign.live.socket import LiveSockets  # Its models need Django set up.

    pages, sockets = WSGIMiddleware(django), LiveSockets()

    async def dispatch(scope: Any, receive: Any, send: Any) -> None:
        await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

    return dispatch


application = build_application()
