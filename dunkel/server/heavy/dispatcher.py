"""One for each server, in its first process: it decides whose job is next, and stops those that must end."""

import asyncio
import json
import logging
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any
from weakref import WeakSet

import psutil
from anyio.from_thread import start_blocking_portal
from django.conf import settings

from common.fair_queue import FairQueue
from common.heavy_work import Work
from dunkel.server.heavy.messages import LONGEST_LINE, SOCKET_VARIABLE, Job, line
from dunkel.server.obstacles import Obstacle

MAX_MINUTES = 5
MAX_ARCHIVE_MINUTES = 60
_SECONDS_TO_FINISH = 1
"""For an abandoned job. Most are forecasts, which end sooner than a new helper starts."""
_SECONDS_KEPT_IDLE = 15 * 60
_MOST_GROWTH_KEPT_IDLE = 25_000_000

_logger = logging.getLogger(__name__)


@contextmanager
def dispatching() -> Iterator[None]:
    """For this process and those that it starts in the block."""
    with (
        # Not the usual temporary folder, whose path may be too long for a socket.
        TemporaryDirectory(dir="/tmp", prefix="dunkel-") as folder,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(_Dispatcher().listening(Path(folder, "heavy-work"))),
    ):
        yield


@dataclass(eq=False)
class _Progress:
    job: Job
    has_begun: bool = False
    done: float | None = None


class _Helper:
    def __init__(self, process: asyncio.subprocess.Process, folder: str) -> None:
        self._process, self._folder = process, folder
        self._bytes_at_start = 0

    @classmethod
    async def start(cls) -> "_Helper":
        folder = mkdtemp(prefix="dunkel-")  # A helper that is killed cannot remove its own files.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "dunkel.server.heavy.helper"),
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": folder, "MALLOC_ARENA_MAX": "2"},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=LONGEST_LINE,
            process_group=0,  # Ctrl-C is for the server, which then ends it.
        )
        return cls(process, folder)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    @property
    def is_worth_keeping(self) -> bool:
        """Much of what a large job has taken is never given back, and the next would come on top of it."""
        with suppress(psutil.NoSuchProcess):
            used = psutil.Process(self._process.pid).memory_info().rss
            return used - self._bytes_at_start < _MOST_GROWTH_KEPT_IDLE
        return False

    async def run(self, progress: _Progress) -> dict[str, Any]:
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(line(**vars(progress.job)))
        async for said in self._process.stdout:
            match message := json.loads(said):
                case {"bytes_at_start": used}:
                    self._bytes_at_start = used
                case {"done": done}:
                    progress.done = done
                case _:
                    return dict(message)
        return {"obstacle": Obstacle.BROKEN_OFF}

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        try:
            await self._process.wait()
        finally:
            rmtree(self._folder, ignore_errors=True)


class _Dispatcher:
    def __init__(self) -> None:
        places = settings.HEAVY_JOBS
        self._queue = FairQueue(places=places, per_visitor=1, per_group=max(1, places - 1))
        self._jobs: list[_Progress] = []
        self._idle: _Helper | None = None
        self._idle_since = 0.0
        self._helpers: WeakSet[_Helper] = WeakSet()

    @asynccontextmanager
    async def listening(self, address: Path) -> AsyncIterator[None]:
        server = await asyncio.start_unix_server(self._answer, address, limit=LONGEST_LINE, backlog=1000)
        os.environ[SOCKET_VARIABLE] = str(address)
        tidying = asyncio.create_task(self._end_idle_helpers())
        try:
            yield
        finally:
            del os.environ[SOCKET_VARIABLE]
            server.close()
            tidying.cancel()
            # To the last one: for as long as a helper lives, the built-in database is not stopped.
            await asyncio.gather(*(each.end() for each in self._helpers))

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.CancelledError):  # Python 3.11 would log a stop as an error.
            asked = json.loads(await reader.readline() or "{}")
            if "job" in asked:
                writer.write(line(**await self._run_while_wanted(Job(**asked["job"]), reader)))
            elif asked:
                writer.write(line(**self._progress(**asked)))

    def _progress(self, account: int, path: str) -> dict[str, object]:
        for each in self._jobs:
            if (each.job.account, each.job.environ["PATH_INFO"]) == (account, path):
                is_behind_own = any(other.has_begun and other.job.account == account for other in self._jobs)
                return {"has_begun": each.has_begun, "is_behind_own": is_behind_own, "done": each.done}
        return {}

    async def _run_while_wanted(self, job: Job, reader: asyncio.StreamReader) -> dict[str, Any]:
        self._jobs.append(progress := _Progress(job))
        running, leaving = asyncio.create_task(self._run(progress)), asyncio.create_task(reader.read())
        try:
            await asyncio.wait([running, leaving], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([running], timeout=_SECONDS_TO_FINISH * progress.has_begun)
            return running.result() if running.done() else {}
        finally:
            self._jobs.remove(progress)
            running.cancel()
            leaving.cancel()

    async def _run(self, progress: _Progress) -> dict[str, Any]:
        job, answer = progress.job, {}
        async with self._queue.turn(job.account, job.work):
            progress.has_begun = True
            helper, self._idle = self._idle, None
            if helper and not helper.is_alive:
                await helper.end()
            helper = helper if helper and helper.is_alive else await _Helper.start()
            self._helpers.add(helper)
            try:
                async with asyncio.timeout(
                    60 * (MAX_ARCHIVE_MINUTES if job.work == Work.ARCHIVE else MAX_MINUTES)
                ):
                    answer = await helper.run(progress)
            except TimeoutError:
                answer = {"obstacle": Obstacle.TOO_SLOW}
            finally:
                if "head" in answer and not self._idle and helper.is_worth_keeping:
                    self._idle, self._idle_since = helper, asyncio.get_running_loop().time()
                else:
                    await helper.end()
        if "obstacle" in answer:
            _logger.error("Heavy work for account %s was stopped: %s.", job.account, answer["obstacle"])
        return answer

    async def _end_idle_helpers(self) -> None:
        while True:
            await asyncio.sleep(60)
            if self._idle and asyncio.get_running_loop().time() - self._idle_since > _SECONDS_KEPT_IDLE:
                helper, self._idle = self._idle, None
                await helper.end()
