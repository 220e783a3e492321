"""Keeps servers and restores out of each other's way, with locks in the database that they share."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

import psycopg

from dunkel.database.direct import connect
from dunkel.host import SetupError

_SET_UP = int.from_bytes(b"dunkel")
_SERVING = int.from_bytes(b"serving")
_SECONDS_BETWEEN_PROBES = 2


@contextlib.contextmanager
def alone_in_database() -> Iterator[None]:
    """Servers that start together on one database take turns. Closing the connection frees the lock."""
    with connect() as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_SET_UP])
        yield


@contextlib.contextmanager
def no_server_running() -> Iterator[None]:
    """Refuses if one runs, on any computer. One that starts meanwhile waits."""
    with connect() as holder:
        if holder.execute("SELECT pg_try_advisory_lock(%s)", [_SERVING]).fetchone() != (True,):
            raise SetupError("A running Dunkel server, or another restore, uses the database. Stop it first.")
        try:
            yield
        finally:
            # At once: a closed connection's locks linger for a moment.
            with contextlib.suppress(psycopg.OperationalError):
                holder.execute("SELECT pg_advisory_unlock_all()")


@contextlib.contextmanager
def serving() -> Iterator[None]:
    """Marks the database as in use, and again whenever the database has been restarted."""
    stopped = threading.Event()
    keeper = threading.Thread(target=_keep_mark, args=(_mark(), stopped), name="serving", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        # Left running, it could start the built-in database again after its last stop.
        stopped.set()
        keeper.join(timeout=10)


def _mark() -> psycopg.Connection[Any]:
    holder = connect()
    holder.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVING])
    return holder


def _keep_mark(holder: psycopg.Connection[Any], stopped: threading.Event) -> None:
    while not stopped.wait(_SECONDS_BETWEEN_PROBES):
        try:
            holder.execute("SELECT 1")
        except psycopg.Error:
            holder.close()
            with contextlib.suppress(psycopg.Error, SetupError):  # Requests report that it is down.
                holder = _mark()
    holder.close()
