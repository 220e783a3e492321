"""A request's way to Django and back. Its body is received, and its reply sent, outside the threads."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Hashable
from contextlib import AsyncExitStack
from functools import lru_cache, partial
from io import BytesIO
from tempfile import NamedTemporaryFile, SpooledTemporaryFile
from typing import IO, Any, NamedTuple, TypeVar

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.urls import Resolver404, resolve

from campaign.live.socket import Receive, Scope, Send
from common.fair_queue import FairQueue
from common.heavy_work import Work, work_of
from common.outages import disk_is_full
from common.request_size import largest_body
from dunkel.server import deadlines, health
from dunkel.server.errors import stopped
from dunkel.server.heavy import client
from dunkel.server.heavy.messages import Job
from dunkel.server.obstacles import Obstacle, Stopped
from dunkel.server.replies import CHUNK_BYTES, Application, Environ, send_file, send_refusal, write_reply
from dunkel.server.threads import Threads
from dunkel.server.visitors import Directory, Visitor

MAX_WAITING = 500
# What one visitor may have in hand at once. Each may wait on the disk for a slow sender or reader.
_REQUESTS_AT_ONCE = 64
_UPLOADS_AT_ONCE = 64
"""Heavy work counts among them."""
_ARCHIVES_AT_ONCE = 2
"""So does any large body without an account, for which there is no use."""

Result = TypeVar("Result")

_logger = logging.getLogger(__name__)


class _Left(Exception):
    """The visitor has closed the connection."""


class _Route(NamedTuple):
    view: object = None
    campaign_id: int | None = None
    character_id: int | None = None
    is_at_the_table: bool = False


class Gateway:
    def __init__(self, django: Application, directory: Directory, *, table: Threads, pages: Threads) -> None:
        self._django, self._directory, self._table, self._pages = django, directory, table, pages
        self._requests = FairQueue(per_visitor=_REQUESTS_AT_ONCE)
        self._uploads = FairQueue(per_visitor=_UPLOADS_AT_ONCE)
        self._archives = FairQueue(per_visitor=_ARCHIVES_AT_ONCE)

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ: Environ = build_environ(scope, BytesIO())  # type: ignore[arg-type,assignment]
        has_replied = False

        async def send_and_note(message: Any) -> None:
            nonlocal has_replied
            has_replied = True
            await send(message)

        try:
            await self._answer(scope, environ, receive, send_and_note)
            return
        except _Left:
            return
        except Stopped as stop:
            obstacle = stop.obstacle
        except asyncio.CancelledError:  # The server is stopping, and has waited as long as it will.
            obstacle = Obstacle.BROKEN_OFF
        except OSError as error:
            _logger.error("A request or its reply could not be kept: %s", error.strerror)
            obstacle = Obstacle.NO_ROOM if disk_is_full(error) else Obstacle.BROKEN_OFF
        if not has_replied:
            await send_refusal(send, stopped(WSGIRequest(environ), obstacle))

    async def _answer(self, scope: Scope, environ: Environ, receive: Receive, send: Send) -> None:
        is_probe = health.is_probe(scope["method"], scope["path"])
        visitor = Visitor(address="a monitor") if is_probe else await self._directory.visitor(scope)
        if (
            sum(each.waiting(visitor) for each in (self._requests, self._uploads, self._archives))
            >= MAX_WAITING
        ):
            raise Stopped(Obstacle.TOO_MANY)
        route = _route(scope["path"])
        limit = largest_body(route.view, is_signed_in=bool(visitor.account))
        is_chunked = bool(environ.pop("HTTP_TRANSFER_ENCODING", None))
        length = limit if is_chunked else int(environ.get("CONTENT_LENGTH") or 0)
        if length > limit:  # Django refuses it by its stated length.
            await self._answer_in_thread(visitor, route, environ, BytesIO(), send)
            return
        work = work_of(route.view, scope["method"]) if visitor.account else None
        async with AsyncExitStack() as stack:
            if length > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE if visitor.account else CHUNK_BYTES):
                await stack.enter_async_context(self._archives.turn(visitor))
            if work or length > CHUNK_BYTES:
                await stack.enter_async_context(self._uploads.turn(visitor))
            body = stack.enter_context(_named_file() if work else _spooled_file())
            if length:
                length = await _receive_body(receive, body, limit)
                environ["CONTENT_LENGTH"] = str(length)
            if work and length <= limit:
                await _unless_left(receive, self._answer_apart(visitor, work, environ, body, send))
            else:
                await self._answer_in_thread(visitor, route, environ, body, send)

    async def _answer_in_thread(
        self, visitor: Visitor, route: _Route, environ: Environ, body: IO[bytes], send: Send
    ) -> None:
        threads = self._table if route.is_at_the_table else self._pages
        async with self._requests.turn(visitor):
            with _spooled_file() as reply:
                job = partial(write_reply, self._django, environ, body, reply)
                head = await threads.run(visitor, job, await self._lock_of(visitor, route, environ))
                await send_file(send, head, reply)

    async def _answer_apart(
        self, visitor: Visitor, work: Work, environ: Environ, body: IO[bytes], send: Send
    ) -> None:
        assert visitor.account
        async with AsyncExitStack() as room:
            if work == Work.ARCHIVE and environ["REQUEST_METHOD"] != "POST":
                await room.enter_async_context(self._archives.turn(visitor))
            with _named_file() as reply:
                head = await client.run(Job.of(visitor.account, work, environ, body, reply))
                if reply.seek(0, os.SEEK_END) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                    await room.aclose()
                await send_file(send, head, reply)

    async def _lock_of(self, visitor: Visitor, route: _Route, environ: Environ) -> Hashable:
        """The campaign that it may write to. Other writes, such as signing in, take turns by path."""
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return None
        of_character = route.character_id and await self._directory.campaign_of(visitor, route.character_id)
        return route.campaign_id or of_character or environ["PATH_INFO"]


def _route(path: str) -> _Route:
    return (_remembered_route if len(path) < 200 else _resolved)(path)


def _resolved(path: str) -> _Route:
    try:
        match = resolve(path)
    except Resolver404:
        return _Route()
    campaign_id, character_id = (_number(match.kwargs.get(name)) for name in ("campaign_id", "character_id"))
    return _Route(match.func, campaign_id, character_id, "/table/" in match.route)


_remembered_route = lru_cache(4096)(_resolved)


def _number(part: Any) -> int | None:
    """The API's routes take any text."""
    try:
        return int(part)
    except (TypeError, ValueError):
        return None


def _spooled_file() -> Any:
    return SpooledTemporaryFile(CHUNK_BYTES)


def _named_file() -> Any:
    return NamedTemporaryFile(prefix="dunkel-")


async def _receive_body(receive: Receive, body: IO[bytes], limit: int) -> int:
    """Gives its length. One without a stated length is read until it has passed the limit."""
    length, has_more = 0, True
    while has_more and length <= limit:
        try:
            async with asyncio.timeout(deadlines.MAX_SILENCE):
                message = await receive()
        except TimeoutError:
            raise Stopped(Obstacle.STALLED) from None
        if message["type"] == "http.disconnect":
            raise _Left
        chunk, has_more = message["body"], message["more_body"]
        length += len(chunk)
        body.write(chunk) if length <= CHUNK_BYTES else await asyncio.to_thread(body.write, chunk)
    body.flush()
    return length


async def _unless_left(receive: Receive, job: Awaitable[Result]) -> Result:
    async def until_left() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    doing, leaving = asyncio.ensure_future(job), asyncio.create_task(until_left())
    try:
        await asyncio.wait([doing, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not doing.done():
            raise _Left
        return doing.result()
    finally:
        doing.cancel()
        leaving.cancel()
