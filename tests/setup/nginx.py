"""deploy/nginx.conf in a real nginx of its own, with only its addresses and paths changed."""

import asyncio
import contextlib
import http.client
import os
import shutil
import socket
import ssl
import subprocess
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect

from tests.setup.processes import ROOT, eventually, free_port

NAME = "dunkel.example.org"
ORIGIN = f"https://{NAME}"

# As Debian's nginx.conf, whose logs take whatever our file does not keep to itself.
_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log main-error.log;
events {}
http {
    access_log main-access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    include dunkel.conf;
}
"""


def find_nginx():
    program = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not (program and shutil.which("openssl")):
        notice = "nginx and openssl are needed to try deploy/nginx.conf."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(notice)
    return program


class Nginx:
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()

    @contextlib.contextmanager
    def before(self, upstream):
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            "127.0.0.1:8000": upstream,
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]": "# listen [::]",
            f"/etc/letsencrypt/live/{NAME}/": "",
            "/var/log/nginx/": "",
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        (self.folder / "dunkel.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(_MAIN)
        certificate = (
            "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout privkey.pem"
            f" -out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
        )
        subprocess.run(certificate.split(), cwd=self.folder, check=True, capture_output=True)
        command = [find_nginx(), "-p", self.folder, "-c", "nginx.conf", "-e", "main-error.log"]
        with subprocess.Popen(command) as process:
            try:
                assert eventually(lambda: (self.folder / "nginx.pid").exists() or process.poll() is not None)
                assert process.poll() is None, self.logs()
                yield self
            finally:
                process.terminate()

    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))


class Visitor:
    """A browser at an address of its own."""

    def __init__(self, nginx, address="127.0.0.1", **cookies):
        self._nginx, self._address, self.cookies = nginx, address, SimpleCookie(cookies)
        self._tls = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")

    def get(self, path, **headers):
        return self.send("GET", path, None, **headers)

    def post(self, path, data, **headers):
        return self.send("POST", path, urlencode(data), **headers)

    def send(self, method, path, body, **headers):
        usual = {"Host": NAME, "Origin": ORIGIN, "Referer": ORIGIN + path, "Accept-Language": "en"}
        if method == "POST":
            if "csrftoken" not in self.cookies:
                self.cookies["csrftoken"] = "x" * 32
            usual["X-CSRFToken"] = self.cookies["csrftoken"].value
            usual["Content-Type"] = "application/x-www-form-urlencoded"
        with contextlib.closing(http.client.HTTPConnection(NAME)) as connection:
            connection.sock = self.secure_connection()
            connection.request(method, path, body, usual | self._cookie_header() | headers)
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply

    @contextlib.contextmanager
    def socket(self, path, origin=ORIGIN):
        """Gives a function that waits for the next frame.

        Not the threaded client: it reads and writes one TLS connection at once, which OpenSSL cannot take.
        """
        opening = connect(
            f"wss://{NAME}{path}",
            sock=self._connection(),
            ssl=self._tls,
            origin=origin,
            additional_headers=self._cookie_header(),
            ping_interval=None,  # A browser sends none.
        )
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as socket:
            yield lambda: portal.call(asyncio.wait_for, socket.recv(), 30)

    def secure_connection(self):
        return self._tls.wrap_socket(self._connection(), server_hostname=NAME)

    def _connection(self):
        return socket.create_connection(("127.0.0.1", self._nginx.port), 60, (self._address, 0))

    def _cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())}
