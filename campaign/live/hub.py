"""One LISTEN connection per worker, shared by all its sockets."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any

import psycopg
from django.db import connections

from campaign.live.signals import CHANNEL, Ping, Signal, heard

RETRY_SECONDS = 0.5
# Only traffic reveals a connection that died without a goodbye.
PROBE_SECONDS = 30

logger = logging.getLogger(__name__)


class Break(Enum):
    GAP = auto()
    """Signals may have been missed, but no later one will be."""
    LOOK_AGAIN = auto()
    """Nothing is missed, but a subscriber has news of its own."""
    OUTAGE = auto()
    """No signals can be heard for now."""


Inbox = asyncio.Queue[Signal | Ping | Break]


class Hub:
    def __init__(self) -> None:
        self._inboxes: defaultdict[int, set[Inbox]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        self._listening = False
        self._is_out = False

    @asynccontextmanager
    async def subscribe(self, campaign_id: int) -> AsyncIterator[Inbox]:
        """The inbox starts with a gap, once no later signal can be missed."""
        inbox = Inbox()
        self._inboxes[campaign_id].add(inbox)
        if self._listening:
            inbox.put_nowait(Break.GAP)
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
            except Exception as error:  # Whatever it is, every page of this process depends on going on.
                if self._listening:
                    logger.warning("Lost the database, reconnecting: %s", error)
                else:
                    self._report_outage(error)
            self._listening = False
            await asyncio.sleep(RETRY_SECONDS)

    def _report_outage(self, error: Exception) -> None:
        if not self._is_out:
            logger.error("Live updates are off until the database is back: %s", error)
        self._is_out = True
        self._tell_all(Break.OUTAGE)

    def _tell_all(self, news: Break) -> None:
        for inboxes in self._inboxes.values():
            for inbox in inboxes:
                inbox.put_nowait(news)

    async def _listen(self) -> None:
        parameters = await asyncio.to_thread(_connection_parameters)
        async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            if self._is_out:
                logger.warning("Live updates work again.")
            self._listening, self._is_out = True, False
            self._tell_all(Break.GAP)
            while True:
                async for notice in connection.notifies(timeout=PROBE_SECONDS):
                    signal = heard(notice.payload)
                    is_gap = isinstance(signal, Signal) and not signal.change_count
                    for inbox in self._inboxes.get(signal.campaign_id, ()):
                        inbox.put_nowait(Break.GAP if is_gap else signal)
                await connection.execute("SELECT 1")


def _connection_parameters() -> dict[str, Any]:
    parameters = connections["default"].get_connection_params()
    return {name: value for name, value in parameters.items() if name not in ("cursor_factory", "context")}
