"""A private PostgreSQL cluster in the data folder, shared by every process that uses that folder.

Each such process holds a shared lock, which the system drops however the process ends. The first to
need the server starts it, and the last to leave stops it.
"""

import atexit
import fcntl
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache, cached_property
from pathlib import Path

import psycopg
from filelock import FileLock
from psycopg.conninfo import make_conninfo

from dunkel.database.programs import Account, Programs, account_for, find_programs
from dunkel.host import SetupError, make_data_folder

_NAME = "dunkel"  # Of the role and of the database.
_PORT = "5432"  # Only a part of the socket's name.
_SOCKET = f".s.PGSQL.{_PORT}"
_LONGEST_SOCKET_PATH = 103  # Bytes: the limit of macOS; Linux allows 107.
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_LOG = "server.log"
_RETRY_SECONDS = 10


class Cluster:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._folder = data_folder / "postgres"
        self._membership: int | None = None

    def join(self) -> dict[str, str]:
        """Keep the server running until this process ends, and return psycopg's parameters for it."""
        sockets = self._running_at() if self._membership is not None else None
        if sockets is None:
            make_data_folder(self._data_folder)
            with self._turn():
                sockets = self._running_at() or self._start()
                if self._membership is None:
                    self._membership = os.open(self._data_folder / "postgres-users.lock", os.O_CREAT, 0o600)
                    fcntl.flock(self._membership, fcntl.LOCK_SH)
                    atexit.register(self._leave, self._membership)
                _create_database(_address(sockets))
        return _address(sockets)

    @cached_property
    def programs(self) -> Programs:
        version = self._folder / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return find_programs(self._data_folder, self._account, major)

    @cached_property
    def _account(self) -> Account:
        return account_for(self._folder)

    def _turn(self) -> FileLock:
        """One process or thread at a time joins, starts, leaves or stops."""
        return FileLock(self._data_folder / "postgres.lock", mode=0o600)

    def _leave(self, membership: int) -> None:
        if not self._folder.exists():
            return
        with self._turn():
            try:
                fcntl.flock(membership, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return  # Another process still uses it.
            finally:
                os.close(membership)
            if sockets := self._running_at():
                self._pg_ctl("stop", "--mode=fast")
                self._release(sockets)

    def _running_at(self) -> Path | None:
        """The socket's folder, if the server is up. Its pid file alone may be left from a crash."""
        try:
            _pid, folder, _started, _port, sockets, *_, status = (
                (self._folder / "postmaster.pid").read_text().splitlines()
            )
            if Path(folder) != self._folder or status.strip() != "ready":
                return None
            with socket.socket(socket.AF_UNIX) as probe:
                probe.connect(f"{sockets}/{_SOCKET}")
        except (OSError, ValueError):
            return None
        return Path(sockets)

    def _start(self) -> Path:
        if self._account.run("test", "-x", self._data_folder).returncode:
            raise SetupError(
                f"PostgreSQL cannot run as root, and {self._account.name} cannot reach {self._data_folder}. "
                "Set DUNKEL_DATA_DIR to a place that it can, such as /var/lib/dunkel."
            )
        if not self._folder.exists():
            self._create()
        elif self._folder.stat().st_uid != self._account.uid:
            raise SetupError(
                f"{self._folder} must belong to {self._account.name}. Change its owner with chown -R."
            )
        sockets = self._socket_folder()
        options = shlex.join(["-p", _PORT, "-c", "listen_addresses=", "-k", f'"{sockets}"'])
        # After a kill, the old server's processes hold on to its memory until they notice and end.
        deadline = time.monotonic() + _RETRY_SECONDS
        while (running := self._running_at()) is None:
            if time.monotonic() > deadline:
                self._release(sockets)
                raise SetupError(f"The built-in database does not start: {self._last_complaint()}")
            if self._pg_ctl("start", "--log", _LOG, "--options", options).returncode:
                time.sleep(0.25)
        return running

    def _create(self) -> None:
        """Made under another name, so that an interrupted attempt is never taken for a cluster."""
        initdb = self.programs.folder / "initdb"
        draft = Path(tempfile.mkdtemp(dir=self._data_folder, prefix="postgres-draft-"))
        try:
            self._account.take(draft)
            # No password: only the owner can enter the socket's folder.
            options = [f"--username={_NAME}", "--auth=trust", "--encoding=UTF8", f"--locale={_LOCALE}"]
            result = self._account.run(initdb, *options, "--data-checksums", PGDATA=str(draft))
            if result.returncode:
                raise SetupError(f"Cannot create the built-in database:\n{result.stdout.strip()}")
            draft.rename(self._folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _socket_folder(self) -> Path:
        """The cluster's own 0700 folder, unless a socket's path cannot hold that name."""
        path = bytes(self._folder / _SOCKET)
        if len(path) <= _LONGEST_SOCKET_PATH and b"," not in path and b'"' not in path:
            return self._folder
        folder = Path(tempfile.mkdtemp(dir="/tmp", prefix="dunkel-"))
        self._account.take(folder)
        return folder

    def _release(self, sockets: Path) -> None:
        if sockets != self._folder and not any(sockets.iterdir()):
            sockets.rmdir()

    def _pg_ctl(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        # The folder goes by variable: as an argument, pg_ctl would pass it through a shell.
        pg_ctl = self.programs.folder / "pg_ctl"
        return self._account.run(pg_ctl, "--wait", *arguments, cwd=self._folder, PGDATA=str(self._folder))

    def _last_complaint(self) -> str:
        log = self._folder / _LOG
        lines = log.read_text(errors="backslashreplace").splitlines() if log.exists() else []
        complaints = [line for line in lines if "FATAL:" in line or "PANIC:" in line]
        return f"{complaints[-1]} (from {log})" if complaints else self._pg_ctl("status").stdout.strip()


@cache
def cluster_in(data_folder: Path) -> Cluster:
    return Cluster(data_folder)


def _address(sockets: Path) -> dict[str, str]:
    return {"host": str(sockets), "port": _PORT, "user": _NAME}


def _create_database(address: dict[str, str]) -> None:
    with psycopg.connect(make_conninfo(dbname="postgres", **address), autocommit=True) as connection:
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [_NAME]).fetchone():
            connection.execute(f"CREATE DATABASE {_NAME}")
