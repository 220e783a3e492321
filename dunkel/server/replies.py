"""A reply that is made whole before it is sent, so that no thread waits for a slow reader."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from typing import IO, Any, NamedTuple

from django.http import HttpResponse

CHUNK_BYTES = 256 * 1024
"""Also the most of a body or a reply that is kept in memory."""

Send = Callable[[dict[str, Any]], Awaitable[None]]
Environ = dict[str, Any]
Application = Callable[[Environ, Any], Any]


class Head(NamedTuple):
    status: int
    headers: Iterable[tuple[str, str]]


def write_reply(application: Application, environ: Environ, body: IO[bytes], reply: IO[bytes]) -> Head:
    heads = []

    def start(status: str, headers: list[tuple[str, str]]) -> None:
        heads.append(Head(int(status[:3]), headers))

    body.seek(0)
    with closing(application(environ | {"wsgi.input": body}, start)) as chunks:
        for chunk in chunks:
            reply.write(chunk)
    reply.flush()
    return heads[0]


async def send_file(send: Send, head: Head, reply: IO[bytes]) -> None:
    await _start(send, head)
    reply.seek(0)
    chunk = reply.read(CHUNK_BYTES)
    while len(chunk) == CHUNK_BYTES:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
        chunk = await asyncio.to_thread(reply.read, CHUNK_BYTES)
    await send({"type": "http.response.body", "body": chunk})


async def send_refusal(send: Send, refusal: HttpResponse) -> None:
    """The connection ends with it, since the rest of the request may be unread."""
    headers = [*refusal.items(), ("Connection", "close"), ("Cache-Control", "no-store")]
    await _start(send, Head(refusal.status_code, headers))
    await send({"type": "http.response.body", "body": refusal.content})


async def _start(send: Send, head: Head) -> None:
    headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in head.headers]
    await send({"type": "http.response.start", "status": head.status, "headers": headers})
