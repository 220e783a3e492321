"""A connection may be as slow as it likes, but may not stand still."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_SILENCE = 60
"""Seconds."""
MAX_HEADER_BYTES = 100_000


class HttpWithDeadlines(HttpToolsProtocol):
    """uvicorn waits for ever for the rest of a request's headers, and for a reply to be read."""

    _headers_due: asyncio.TimerHandle | None = None
    _reading_due: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._headers_due = self._deadline()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._headers_due = self._headers_due or self._deadline()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._header_bytes = self._header_bytes + len(data) if self._headers_due else 0
        if self._header_bytes > MAX_HEADER_BYTES:
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        _lift(self._headers_due)
        self._headers_due = None
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading_due = self._deadline()

    def resume_writing(self) -> None:
        _lift(self._reading_due)
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        _lift(self._headers_due)
        _lift(self._reading_due)
        super().connection_lost(exc)

    def _deadline(self) -> asyncio.TimerHandle:
        return self.loop.call_later(MAX_SILENCE, self.transport.abort)


def _lift(deadline: asyncio.TimerHandle | None) -> None:
    if deadline:
        deadline.cancel()
