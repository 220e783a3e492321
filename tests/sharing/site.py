"""Two groups on the real server, and requests that are sent without waiting for their replies."""

import json
import socket
from contextlib import contextmanager
from http.client import HTTPResponse
from urllib.parse import urlencode, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from websockets.sync.client import connect

from campaign.actions.campaigns import create_campaign
from dunkel.database import direct
from tests.cast import client_of
from tests.setup.processes import eventually
from tests.table.watching import Browser

_CSRF = "a" * 32


class Request:
    def __init__(self, connection):
        self.connection = connection

    def reply(self):
        reply = HTTPResponse(self.connection)
        reply.begin()
        reply.content = reply.read()
        reply.text = reply.content.decode(errors="replace")
        return reply

    @property
    def status(self):
        return self.reply().status


class Site:
    def __init__(self, address, cast, opened):
        self.address, self.cast, self._opened, self._cookies = address, cast, opened, {}
        self.neighbour = create_campaign(cast.outsider, "Grannarna").members.get()

    def cookie(self, who):
        if who not in self._cookies:
            session = client_of(who).cookies["sessionid"].value if who else ""
            self._cookies[who] = f"sessionid={session}; csrftoken={_CSRF}"
        return self._cookies[who]

    def raw(self, content):
        """It takes in little that it has not read, as a phone does."""
        connection = self._opened.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
        connection.settimeout(60)
        connection.connect(("127.0.0.1", urlsplit(self.address).port))
        connection.sendall(content)
        return Request(connection)

    def head(self, who, method, path, **more):
        usual = {
            "Host": "localhost",
            "Cookie": self.cookie(who),
            "X-CSRFToken": _CSRF,
            "Accept-Language": "en",
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in (usual | more).items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()

    def get(self, who, path):
        return self.raw(self.head(who, "GET", path))

    def form(self, who, path, fields):
        """The bytes of a whole POST. A field of bytes is a file."""
        files = {k: SimpleUploadedFile("fil", v) for k, v in fields.items() if isinstance(v, bytes)}
        body = encode_multipart(BOUNDARY, fields | files) if files else urlencode(fields, True).encode()
        kind = MULTIPART_CONTENT if files else "application/x-www-form-urlencoded"
        return self.head(who, "POST", path, **{"Content-Type": kind, "Content-Length": len(body)}) + body

    def post(self, who, path, **fields):
        return self.raw(self.form(who, path, fields))

    def socket(self, who, path):
        address, headers = (
            self.address.replace("http", "ws") + path.replace(" ", "+"),
            {"Cookie": self.cookie(who)},
        )
        return self._opened.enter_context(
            connect(address, origin=self.address, additional_headers=headers, proxy=None)
        )

    def at_the_table(self, member):
        socket = self.socket(member, Browser(member).socket)
        socket.recv(30)
        return socket

    def progress(self, who, path):
        return json.loads(self.get(who, f"/progress/?{urlencode({'path': path})}").reply().text)

    def assert_the_neighbour_plays_on(self):
        campaign = self.neighbour.campaign.get_absolute_url()
        assert self.get(None, "/healthz").status == 200
        assert self.get(self.neighbour, campaign).status == 200
        socket = self.at_the_table(self.neighbour)
        assert self.post(self.neighbour, f"{campaign}table/say/", text="Vi spelar på").status == 303
        while "Vi spelar på" not in socket.recv(30):
            pass

    @contextmanager
    def holding(self, statement):
        with direct.connect() as holder, holder.transaction():
            holder.execute(statement)
            yield

    def campaign_locked(self):
        return self.holding(
            f"SELECT FROM campaign_campaign WHERE id = {self.cast.campaign.pk} FOR NO KEY UPDATE"
        )


def waiting_for_locks():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()[0]


def until_waiting_for_locks(count):
    assert eventually(lambda: waiting_for_locks() == count), waiting_for_locks()
