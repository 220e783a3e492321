"""Runs the application on a listening socket: in this process, or in workers under uvicorn's supervisor."""

import contextlib
import gc
import multiprocessing
import os
import resource
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import cast

import uvicorn
from django.conf import settings
from django.urls import reverse
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from dunkel.host import SetupError
from dunkel.server import listening
from dunkel.server.deadlines import HttpWithDeadlines

# The open tables are most of the heap, and to walk them all stalls every one. Nearly all garbage dies young.
_GC_THRESHOLDS = 20_000, 10, 100
_OPEN_FILES = 65_536


def run(listener: socket.socket, workers: int, when_ready: Callable[[], None]) -> None:
    """Returns once the server has been told to stop, and has."""
    _allow_many_connections()
    config = _Config(
        "dunkel.asgi:application",
        workers=workers,
        http=HttpWithDeadlines,
        lifespan="off",
        log_config=None,
        access_log=False,  # Paths hold the tokens of invitations and password resets.
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=64 * 1024,  # Pages only listen.
        ws_per_message_deflate=False,  # A compressor for each socket would take more memory than its table.
        timeout_keep_alive=65,  # Longer than the proxy's.
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=30,  # A worker that is merely busy must not be taken for hung.
    )
    if workers > 1:
        os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # Or glibc keeps a heap for each thread.
        _supervise(config, _spread(listener), when_ready)
        return
    config.load()
    # To be told to stop is how a server ends well. uvicorn repeats the signal once it has finished.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        when_ready()
        uvicorn.Server(config).run(sockets=[listener])


def _allow_many_connections() -> None:
    """The usual soft limit is 1,024 open files, or 256 on macOS. One visitor could take them all."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


def _supervise(config: "_Config", listener: socket.socket, when_ready: Callable[[], None]) -> None:
    reports, config.report_to = multiprocessing.Pipe(duplex=False)

    def announce() -> None:
        for _worker in range(config.workers):
            reports.recv()
        when_ready()

    on_hangup = signal.getsignal(signal.SIGHUP)
    supervisor = Multiprocess(config, [listener])
    signal.signal(signal.SIGHUP, on_hangup)  # A closed terminal stops the server, as with one worker.
    threading.Thread(target=announce, name="announce", daemon=True).start()
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise SetupError("A worker did not start.")


def _spread(listener: socket.socket) -> socket.socket:
    """Of workers that share a socket, one takes most connections. Linux deals evenly between several."""
    if sys.platform != "linux":
        return listener
    address, port, *_scope = listener.getsockname()
    listener.close()
    return cast(socket.socket, _ListenerToBe(ip_address(address), port))


@dataclass(frozen=True)
class _ListenerToBe:
    """Becomes a socket of its own in each worker that it is sent to."""

    address: listening.Address
    port: int

    def __reduce__(self) -> tuple[object, ...]:
        return partial(listening.listen, shared=True), (self.address, self.port)


class _Config(uvicorn.Config):
    report_to: Connection | None = None

    def load(self) -> None:
        """Runs in each process that serves, before it accepts a connection."""
        if parent := multiprocessing.parent_process():
            threading.Thread(target=_stop_with, args=(parent,), name="parent", daemon=True).start()
        try:
            super().load()
            reverse("too_large")  # Imports every view, which the first visitor would otherwise wait for.
        except Exception:
            traceback.print_exc()
            sys.exit(STARTUP_FAILURE)  # After any other exit, the supervisor would start it again for ever.
        gc.freeze()  # Or each full collection would walk all of that, in the middle of somebody's turn.
        gc.set_threshold(*_GC_THRESHOLDS)
        # Beside a busy thread, a tap waits this long after each of its queries. The usual is 5 ms.
        sys.setswitchinterval(0.0005)
        if self.report_to:
            self.report_to.send("ready")


def _stop_with(parent: BaseProcess) -> None:
    """After `kill -9` of the supervisor, its workers would hold the port for ever."""
    parent.join()
    # Not SIGTERM, which would skip the exit handler that stops the built-in database.
    os.kill(os.getpid(), signal.SIGINT)
