"""The threads that run Django. Whoever waits for one holds none."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from time import monotonic
from typing import TypeVar

from common.fair_queue import FairQueue

_A_BROWSERS_BURST = 6
_REST_FACTOR = 7
"""Whoever floods the server rests for so many times as long as each of their jobs took."""
_LONGEST_REST = 2

Result = TypeVar("Result")


class Threads:
    def __init__(self, name: str, count: int, *, per_visitor: int) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._queue = FairQueue(places=count, per_visitor=per_visitor)

    async def run(self, visitor: Hashable, job: Callable[[], Result], lock: Hashable = None) -> Result:
        """Jobs that name the same `lock` run one at a time, so that only one thread can wait for it."""
        async with self._queue.turn(visitor, lock):
            start = monotonic()
            running = asyncio.wrap_future(self._pool.submit(Context().run, job))
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                await asyncio.gather(running, return_exceptions=True)  # Its place is taken until it ends.
                raise
            finally:
                # Even one busy thread slows the others, with which it shares the interpreter.
                if self._queue.waiting(visitor) > _A_BROWSERS_BURST:
                    self._queue.rest(visitor, min(_LONGEST_REST, _REST_FACTOR * (monotonic() - start)))
