"""`dunkel serve`, started as a person would start it."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import IO

import psutil
from django.conf import settings


@dataclass(frozen=True)
class Server:
    origin: str
    process: psutil.Process
    _output: IO[str]

    def wait_until_ready(self) -> None:
        if not any("Ctrl-C" in line for line in self._output):
            raise RuntimeError("The server did not start.")

    def largest_rss_mb(self) -> float:
        """PostgreSQL was started before the server, and so is none of its children."""
        family = [self.process, *self.process.children()]
        return float(max(each.memory_info().rss for each in family)) / 1e6


def peak_rss_mb(pid: int, until: Connection) -> float:
    """Of the process and all that it has started, fifty times a second. Shared pages count for each."""
    server, peak = psutil.Process(pid), 0
    while not until.poll():
        family = [server, *server.children(recursive=True)]
        for _sample in range(25):  # Listing the family takes far longer than measuring it.
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in family))
            until.poll(0.02)
    return peak / 1e6


@contextmanager
def serving(workers: int) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, str(settings.BASE_DIR / "manage.py"), "serve"]
    flags = ["--port", str(port), "--workers", str(workers)]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid), process.stdout)
        finally:
            process.terminate()
