"""Telling a database that is away from a fault of ours."""

from django.db import InterfaceError, OperationalError

SECONDS_TO_RETRY = 10
# SQLSTATEs for a broken connection, a lack of room or connections, and a shutdown or start.
_UNAVAILABLE = ("08", "53", "57P")


def database_is_unavailable(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError):
        state = getattr(error.__cause__, "sqlstate", None)
        return state is None or state.startswith(_UNAVAILABLE)
    return isinstance(error, InterfaceError)
