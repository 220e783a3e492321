"""One LISTEN connection per worker, shared by all its sockets."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import psycopg
from django.db import Error as DjangoDatabaseError
from django.db import connections

from campaign.live.signals import CHANNEL, Signal

RETRY_SECONDS = 0.5
# Only traffic reveals a connection that died without a goodbye.
PROBE_SECONDS = 30

logger = logging.getLogger(__name__)

Inbox = asyncio.Queue[Signal | None]
"""None means that signals may have been missed."""


class Hub:
    def __init__(self) -> None:
        self._inboxes: defaultdict[int, set[Inbox]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        self._listening = False

    @asynccontextmanager
    async def subscribe(self, campaign_id: int) -> AsyncIterator[Inbox]:
        """The inbox starts with a None, once no later signal can be missed."""
        inbox = Inbox()
        self._inboxes[campaign_id].add(inbox)
        if self._listening:
            inbox.put_nowait(None)
        self._listener = self._listener or asyncio.create_task(self._keep_listening())
        try:
            yield inbox
        finally:
            self._inboxes[campaign_id].remove(inbox)
            if not self._inboxes[campaign_id]:
                del self._inboxes[campaign_id]

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except (psycopg.Error, DjangoDatabaseError) as error:
                if self._listening:
                    logger.warning("Lost the database, reconnecting: %s", error)
            self._listening = False
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        parameters = await asyncio.to_thread(_connection_parameters)
        async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            self._listening = True
            for inboxes in self._inboxes.values():
                for inbox in inboxes:
                    inbox.put_nowait(None)
            while True:
                async for notice in connection.notifies(timeout=PROBE_SECONDS):
                    signal = Signal(**json.loads(notice.payload))
                    for inbox in self._inboxes.get(signal.campaign_id, ()):
                        inbox.put_nowait(signal if signal.topics or signal.secret_topics else None)
                await connection.execute("SELECT 1")


def _connection_parameters() -> dict[str, Any]:
    parameters = connections["default"].get_connection_params()
    return {name: value for name, value in parameters.items() if name not in ("cursor_factory", "context")}
