"""A process that answers one request at a time, and gives way to those that serve tables."""

import json
import os
import resource
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

import psutil
from django.conf import settings
from django.core.signals import got_request_exception
from django.core.wsgi import get_wsgi_application
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import reverse

from common.heavy_work import progress_listener
from dunkel.server.heavy.messages import Job, line
from dunkel.server.obstacles import Obstacle
from dunkel.server.replies import Application, write_reply

MAX_MEMORY = 1_000_000_000


def main() -> None:
    os.nice(settings.HEAVY_NICENESS)
    with suppress(ValueError):  # The host has set a lower limit, or has none of this kind.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    # The dispatcher's pipe is kept apart from whatever a library may print.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    connection_created.connect(_stop_queries_when_killed)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        jobs, django = _jobs(), get_wsgi_application()
        reverse("too_large")  # Imports every view, so that they do not count as a job's growth.
        answers.write(line(bytes_at_start=psutil.Process().memory_info().rss))
        for job in jobs:
            answers.write(line(**_answer(django, job, answers)))


def _jobs() -> Iterator[Job]:
    """The input ends if the server is killed, and that interrupts the job in hand."""
    waiting: SimpleQueue[Job] = SimpleQueue()

    def listen() -> None:
        for asked in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
            waiting.put(Job(**json.loads(asked)))
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=listen, daemon=True).start()
    return iter(waiting.get, None)


def _answer(django: Application, job: Job, answers: IO[bytes]) -> dict[str, Any]:
    failures, told = [], [-1.0]

    def tell(done: float) -> None:
        if abs(done - told[0]) >= 0.01:
            told[0] = done
            answers.write(line(done=done))

    def note_failure(**_signal: object) -> None:
        failures.append(type(sys.exception()))

    progress_listener.set(tell)
    got_request_exception.connect(note_failure)  # Weakly, so until this returns.
    try:
        with Path(job.body_path).open("rb") as body, Path(job.reply_path).open("r+b") as reply:
            head = write_reply(django, dict(job.environ), body, reply)
    except FileNotFoundError:
        return {"head": None}  # Abandoned before it began.
    except OSError:
        return {"obstacle": Obstacle.NO_ROOM}
    return {"obstacle": Obstacle.TOO_MUCH_MEMORY} if MemoryError in failures else {"head": head}


def _stop_queries_when_killed(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    connection.connection.execute("SET client_connection_check_interval = '1s'")


if __name__ == "__main__":
    main()
