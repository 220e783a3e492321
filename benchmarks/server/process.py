"""`dunkel serve`, started as a person would start it."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil
from django.conf import settings


@dataclass(frozen=True)
class Server:
    origin: str
    process: psutil.Process

    def largest_rss_mb(self) -> float:
        """PostgreSQL was started before the server, and so is none of its children."""
        family = [self.process, *self.process.children()]
        return float(max(each.memory_info().rss for each in family)) / 1e6


@contextmanager
def serving(workers: int) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, str(settings.BASE_DIR / "manage.py"), "serve"]
    flags = ["--port", str(port), "--workers", str(workers)]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("Ctrl-C" in line for line in process.stdout or ()):
                raise RuntimeError("The server did not start.")
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid))
        finally:
            process.terminate()
