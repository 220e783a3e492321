"""The server's application: ordinary synchronous Django for pages, and a small handler for sockets."""

import os
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.exceptions import BadRequest
from django.core.wsgi import get_wsgi_application

_AT_THE_TABLE = re.compile(r"/campaigns/[0-9]+/table/")
_SOCKET = re.compile(r"/campaigns/(?P<id>[0-9]{1,18})/(?P<table>table/(?P<tv>display/)?)?live/")


def build_application() -> Callable[[Any, Any, Any], Awaitable[None]]:
    """An application serves one event loop."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dunkel.settings")
    django: Any = get_wsgi_application()
    # Their models need Django set up.
    from campaign.live.hub import Hub
    from campaign.live.socket import Relay, TopicSockets, serve
    from table.push import TableSockets

    # The table has threads of its own, so that no upload or import holds up a fight. They are few, since
    # threads that take turns with the interpreter only make each other late.
    table, pages = WSGIMiddleware(django, 3), WSGIMiddleware(django, 7)
    # One thread, and so one database connection, however many sockets there are.
    hub, database = Hub(), ThreadPoolExecutor(1, "live")
    topic_sockets, table_sockets = TopicSockets(hub, database), TableSockets(hub, database)

    def relay_for(path: str) -> Relay | None:
        if not (found := _SOCKET.fullmatch(path)):
            return None
        if found["table"]:
            return partial(table_sockets.relay, int(found["id"]), bool(found["tv"]))
        return partial(topic_sockets.relay, int(found["id"]))

    async def dispatch(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            await serve(scope, receive, send, relay_for(scope["path"]))
        else:
            threads = table if _AT_THE_TABLE.match(scope.get("path", "")) else pages
            await threads(scope, partial(_more_of_the_body, receive), send)

    return dispatch


async def _more_of_the_body(receive: Any) -> Any:
    """a2wsgi takes a lost connection for the end of the body, and half a text would be saved."""
    message = await receive()
    if message["type"] == "http.disconnect":
        raise BadRequest("The request was cut short")
    return message


application = build_application()
