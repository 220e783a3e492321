import os
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.setup.processes import eventually, finish, get

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")


def _workers(server):
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    return {int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()}


def _gone_with_port_and_database(server, dunkel):
    """Workers share the server's output, so it ends only when the last of them has."""
    ending = finish(server)
    socket.create_server(("127.0.0.1", urlsplit(server.url).port)).close()
    assert dunkel.postgres_pid() is None
    return ending


def test_a_dead_worker_is_replaced_and_none_outlives_the_server_however_it_ends(dunkel):
    server = dunkel.serve("--workers", 2)
    assert server.said.count("Bringing the database up to date") == 1
    dead, spared = _workers(server)
    os.kill(dead, signal.SIGKILL)
    assert eventually(lambda: len(_workers(server) - {dead, spared}) == 1)
    assert {get(f"{server.url}/healthz").status for _ in range(10)} == {200}
    server.terminate()
    assert _gone_with_port_and_database(server, dunkel) == (0, "")

    server = dunkel.serve(DUNKEL_WORKERS="2")
    assert len(_workers(server)) == 2
    assert get(f"{server.url}/healthz").status == 200
    server.kill()
    assert _gone_with_port_and_database(server, dunkel) == (-signal.SIGKILL, "")
