"""Two real servers on a PostgreSQL of their own, and people who reach them over loopback."""

import contextlib
import json
import os
import signal
import threading
from urllib.parse import quote
from uuid import uuid4

import psycopg
import requests
from django.conf import settings
from django.db import connection
from websockets.sync.client import connect

from dunkel.database.cluster import Cluster
from tests.cast import client_of
from tests.setup.databases import sql
from tests.setup.processes import eventually

PATIENCE = 30
_CSRF = "c" * 32


class Site:
    """The servers reach the cluster by DATABASE_URL, so only the test starts it again."""

    def __init__(self, dunkel):
        self._dunkel, self._cluster = dunkel, Cluster(dunkel.data_folder)
        self._address, self._servers = self._cluster.join(), []
        self.database = {"ENGINE": "django.db.backends.postgresql", "NAME": "dunkel"}
        self.database |= {key.upper(): value for key, value in self._address.items()}

    def start_server(self):
        url = f"postgres://dunkel@{quote(self._address['host'], safe='')}/dunkel"
        server = self._dunkel.serve(DATABASE_URL=url, DUNKEL_SECRET_KEY=settings.SECRET_KEY)
        self._servers.append(server)
        # Unread, the pipe would fill with complaints about the database, and stop the server.
        threading.Thread(target=server.stderr.read, daemon=True).start()
        return server

    def connect(self):
        return psycopg.connect(dbname="dunkel", autocommit=True, **self._address)

    def start_postgres(self):
        self._cluster.join()

    def stop_postgres(self):
        connection.close()
        if pid := self._dunkel.postgres_pid():
            os.kill(pid, signal.SIGINT)
            assert eventually(lambda: not self._dunkel.postgres_pid())

    def kill_postgres(self):
        """All of its processes, frozen first so that none sees another go and tidies up."""
        pids = [self._dunkel.postgres_pid(), *(pid for (pid,) in sql("SELECT pid FROM pg_stat_activity"))]
        for blow in (signal.SIGSTOP, signal.SIGKILL):
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, blow)
        connection.close()

    def close(self):
        for server in self._servers:
            server.kill()
        self.stop_postgres()


class Person:
    """A signed-in browser, which may turn to either server."""

    def __init__(self, member):
        self.member = member
        session = client_of(member).cookies[settings.SESSION_COOKIE_NAME]
        self.headers = {"Cookie": f"{session.key}={session.value}; csrftoken={_CSRF}"}

    def get(self, server, path):
        return self._send("GET", server, path, None)

    def post(self, server, path, data=None):
        return self._send("POST", server, path, form(data or {}))

    def _send(self, method, server, path, data):
        with requests.Session() as browser:
            browser.trust_env = False
            options = {"headers": self.headers, "allow_redirects": False, "timeout": PATIENCE}
            return browser.request(method, server.url + path, data=data, **options)

    def listen(self, server):
        url = f"{server.url.replace('http', 'ws')}/campaigns/{self.member.campaign_id}/live/"
        return connect(url, origin=server.url, additional_headers=self.headers, proxy=None)


def form(data):
    """With a token of its own, unless it has one."""
    return {"csrfmiddlewaretoken": _CSRF, "token": uuid4().hex} | data


def heard(socket):
    return json.loads(socket.recv(timeout=PATIENCE))
