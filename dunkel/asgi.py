"""The server's application: ordinary synchronous Django for pages, and a small handler for sockets."""

import os
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.wsgi import get_wsgi_application

_SOCKET = re.compile(r"/campaigns/(?P<id>[0-9]{1,18})/(?P<table>table/(?P<tv>display/)?)?live/")
_TV_SOCKET = re.compile(r"/tv/(?P<id>[0-9]{1,18})/live/")


def build_application() -> Callable[[Any, Any, Any], Awaitable[None]]:
    """An application serves one event loop."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dunkel.settings")
    django: Any = get_wsgi_application()
    # Their models need Django set up.
    from campaign.live.hub import Hub
    from campaign.live.socket import Relay, Sockets
    from campaign.live.topics import TopicSockets
    from dunkel.server.gateway import Gateway
    from dunkel.server.threads import Threads
    from dunkel.server.visitors import Directory
    from table.push import TableSockets

    # The table has threads of its own, so that no search holds up a fight. They are few, since threads
    # that take turns with the interpreter only make each other late.
    table, pages = Threads("table", 3, per_visitor=1), Threads("pages", 7, per_visitor=2)
    directory = Directory(pages)
    gateway = Gateway(django, directory, table=table, pages=pages)
    # One thread, and so one database connection, however many sockets there are.
    hub, database, sockets = Hub(), ThreadPoolExecutor(1, "live"), Sockets()
    topic_sockets, table_sockets = TopicSockets(hub, database), TableSockets(hub, database, table.run)

    def relay_for(path: str) -> Relay | None:
        if found := _TV_SOCKET.fullmatch(path):
            return partial(table_sockets.relay, int(found["id"]), True)
        if not (found := _SOCKET.fullmatch(path)):
            return None
        if found["table"]:
            return partial(table_sockets.relay, int(found["id"]), bool(found["tv"]))
        return partial(topic_sockets.relay, int(found["id"]))

    async def dispatch(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            await sockets.serve(
                await directory.visitor(scope), scope, receive, send, relay_for(scope["path"])
            )
        else:
            await gateway.serve(scope, receive, send)

    return dispatch


application = build_application()
