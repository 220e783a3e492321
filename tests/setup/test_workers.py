import os
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.setup.processes import ask, eventually, finish, get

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


def test_a_stop_in_the_middle_of_heavy_work_says_so_and_stops_the_database_too(dunkel):
    server, holder = dunkel.serve("--demo"), dunkel.sql_session()
    code = "from django.test import Client; c = Client(); c.force_login(Member.objects.get(role='gm').user)"
    key = dunkel.run("shell", "-v0", "-c", f"{code}; print(c.cookies['sessionid'].value)").stdout.strip()
    ask(holder, "BEGIN; LOCK characters_ledgerentry")
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as browser:
        browser.request("GET", "/campaigns/1/export/campaign.zip", headers={"Cookie": f"sessionid={key}"})
        assert eventually(lambda: ask(holder, "SELECT count(*) FROM pg_locks WHERE NOT granted") == "(1,)")
        [helper] = [each for each in psutil.Process(server.pid).children() if "helper" in each.cmdline()[-1]]
        helper.suspend()  # So that it is still at work when the lock's holder has left the database.
        finish(holder)
        server.terminate()
        assert browser.getresponse().status == 503
    code, errors = finish(server)
    assert (code, "Traceback" in errors, helper.is_running(), dunkel.postgres_pid()) == (
        0,
        False,
        False,
        None,
    )
