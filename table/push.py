"""The table's sockets. Those of one campaign share a room, which reads each change once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from time import monotonic, thread_time
from typing import TypeVar

from django.http import HttpRequest

from campaign.live.hub import Break, Hub, Inbox
from campaign.live.signals import Ping, Signal
from campaign.live.socket import NOT_A_MEMBER, TRY_AGAIN, SendText
from common.outages import with_a_sound_connection
from table import presence
from table.frames import LiveTable, OpenPage

MOST_UNSENT_FRAMES = 8
"""A reader who is further behind is dropped, and catches up when it connects again."""
_PAGES_AT_ONCE = 8
_SLOW_SECONDS = 0.04
_LARGEST_SHARE = 0.2
"""Of a thread, for one table in the long run."""
_SECONDS_OF_CREDIT = 3
"""How much rest a table may owe. None in ordinary play comes near it."""

Result = TypeVar("Result")
Write = Callable[[Hashable, Callable[[], None], int], Awaitable[None]]
"""Runs somebody's job that takes a campaign's lock. The thread that pushes must never wait for one."""
Outbox = asyncio.Queue[str | int]
"""Frames, and last the code to close with."""

_logger = logging.getLogger(__name__)


class _Room:
    def __init__(self, campaign_id: int) -> None:
        self.table = LiveTable(campaign_id)
        self.outboxes: dict[OpenPage, Outbox] = {}
        self.inbox: Inbox | None = None
        """Set once no signal can be missed."""
        self.is_slow, self.rested_at = False, 0.0
        self.behind: list[OpenPage] = []
        self.task: asyncio.Task[None]

    def fall_behind(self, except_for: Sequence[OpenPage] = ()) -> None:
        known = {*self.behind, *except_for}
        self.behind += [page for page in self.outboxes if page not in known]

    def next_pages(self) -> list[OpenPage]:
        """A few at a time, so that other tables get their turn in between."""
        still_open = [page for page in self.behind if page in self.outboxes]
        self.behind = still_open[_PAGES_AT_ONCE:]
        return still_open[:_PAGES_AT_ONCE]

    def wake(self) -> None:
        if self.inbox:
            self.inbox.put_nowait(Break.LOOK_AGAIN)

    def deliver(self, page: OpenPage, frame: str | None) -> None:
        if frame is None:
            self.close(page, NOT_A_MEMBER)
        elif outbox := self.outboxes.get(page):
            outbox.put_nowait(frame) if outbox.qsize() < MOST_UNSENT_FRAMES else self.close(page, TRY_AGAIN)

    def close(self, page: OpenPage, code: int) -> None:
        if outbox := self.outboxes.pop(page, None):
            while not outbox.empty():
                outbox.get_nowait()
            outbox.put_nowait(code)

    def close_all(self) -> None:
        for page in list(self.outboxes):
            self.close(page, TRY_AGAIN)


class TableSockets:
    def __init__(self, hub: Hub, database: Executor, write: Write) -> None:
        self._hub, self._database, self._write = hub, database, write
        self._for_the_slow = ThreadPoolExecutor(1, "slow tables")
        self._rooms: dict[int, _Room] = {}
        self._heartbeat: asyncio.Task[None] | None = None

    async def relay(self, campaign_id: int, is_tv: bool, request: HttpRequest, send: SendText) -> int:
        page, outbox = OpenPage(request, is_tv=is_tv), Outbox()
        if not (room := self._rooms.get(campaign_id)):
            room = self._rooms[campaign_id] = _Room(campaign_id)
            room.task = asyncio.create_task(self._keep_current(campaign_id, room))
        self._heartbeat = self._heartbeat or asyncio.create_task(self._keep_present())
        room.outboxes[page] = outbox
        room.wake()
        try:
            has_arrived = False
            while isinstance(frame := await outbox.get(), str):
                await send(frame)
                if not has_arrived and (member_id := page.present_member_id):
                    has_arrived = True
                    arrival = partial(with_a_sound_connection, partial(presence.arrive, member_id))
                    await self._write(("arrivals", campaign_id), arrival, campaign_id)
            return frame
        finally:
            room.outboxes.pop(page, None)
            if not room.outboxes and self._rooms.get(campaign_id) is room:
                del self._rooms[campaign_id]
                room.task.cancel()

    async def _keep_current(self, campaign_id: int, room: _Room) -> None:
        """Changes that come during one push are all taken by the next."""
        loop = asyncio.get_running_loop()

        def deliver(page: OpenPage, frame: str | None) -> None:
            loop.call_soon_threadsafe(room.deliver, page, frame)

        async with self._hub.subscribe(campaign_id) as inbox:
            while True:
                news = [] if room.behind else [await inbox.get()]
                news += [inbox.get_nowait() for _ in range(inbox.qsize())]
                room.inbox, drawn = inbox, room.table.change_count
                signals = [each for each in news if isinstance(each, Signal)]
                for page in room.outboxes:
                    page.pings += [each for each in news if isinstance(each, Ping)]
                if Break.OUTAGE in news:
                    room.close_all()
                elif len(signals) < len(news) or (signals and signals[-1].change_count > drawn):
                    room.fall_behind()
                if pages := room.next_pages():
                    heard = None if Break.GAP in news else signals
                    try:
                        await self._push(room, partial(room.table.push, pages, heard, deliver))
                    except Exception:
                        _logger.exception("Closed the sockets of a table that could not be drawn.")
                        room.close_all()
                    if room.table.change_count != drawn:  # Perhaps by a change that is not yet heard of.
                        room.fall_behind(except_for=pages)

    async def _push(self, room: _Room, push: Callable[[], None]) -> None:
        """A table that is slow to draw has a thread apart, and one that floods must rest."""

        def timed() -> float:
            start = thread_time()
            with_a_sound_connection(push)
            return thread_time() - start

        seconds = await asyncio.wrap_future(
            (self._for_the_slow if room.is_slow else self._database).submit(timed)
        )
        room.is_slow = seconds > _SLOW_SECONDS
        room.rested_at = max(room.rested_at, monotonic() - seconds) + seconds / _LARGEST_SHARE
        if len(self._rooms) == 1:
            room.rested_at = 0
        elif (overdue := room.rested_at - monotonic() - _SECONDS_OF_CREDIT) > 0:
            await asyncio.sleep(overdue)

    async def _keep_present(self) -> None:
        while True:
            await asyncio.sleep(presence.RENEWED_EVERY.total_seconds())
            rooms = dict(self._rooms)
            ids = {page.present_member_id for room in rooms.values() for page in room.outboxes}
            try:
                await self._in_database(partial(presence.renew, list(filter(None, ids))))
                present = await self._in_database(partial(presence.present_in, list(rooms)))
            except Exception as error:
                _logger.warning("Could not note who is at the tables: %s", error)
                continue
            for campaign_id, room in rooms.items():
                # An arrival is signalled, but a departure is only noticed.
                if room.table.present - present[campaign_id]:
                    room.wake()

    async def _in_database(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._database.submit(with_a_sound_connection, job))
