"""A database that is away: telling that from a fault of ours, and finding it again."""

import errno
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from psycopg.errors import DiskFull

Result = TypeVar("Result")

SECONDS_TO_RETRY = 10
# SQLSTATEs for a broken connection, a lack of room or connections, and a shutdown or start.
_UNAVAILABLE = ("08", "53", "57P")


def database_is_unavailable(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError):
        state = getattr(error.__cause__, "sqlstate", None)
        return state is None or state.startswith(_UNAVAILABLE)
    return isinstance(error, InterfaceError)


def disk_is_full(error: BaseException | None) -> bool:
    """The database's, or that of the temporary files."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, OperationalError) and isinstance(error.__cause__, DiskFull)


def with_a_sound_connection(job: Callable[[], Result]) -> Result:
    """What Django does around a request, for a job that is none."""
    close_old_connections()
    try:
        return job()
    finally:
        if connection.errors_occurred:
            close_old_connections()
