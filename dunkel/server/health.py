"""What a monitor or a load balancer asks."""

import logging
import os
from tempfile import TemporaryFile

from cachetools.func import ttl_cache
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.middleware import Handler
from common.outages import database_is_unavailable, disk_is_full
from dunkel.host import SetupError

_ROOM_FOR = 500_000
"""Bytes: about a picture."""
_WRITE = """
    INSERT INTO accounts_tally (key, count, ends_at) VALUES ('healthz', 0, now())
    ON CONFLICT (key) DO UPDATE SET ends_at = now()
"""

_log = logging.getLogger(__name__)


def is_probe(method: str | None, path: str) -> bool:
    return path == "/healthz" and method in ("GET", "HEAD")


def answer_probes(get_response: Handler) -> Handler:
    """The first middleware, and no route: a probe comes over plain HTTP, to whatever address we have."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return healthz(request) if is_probe(request.method, request.path) else get_response(request)

    return middleware


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute(_WRITE)
        _check_room()
    except (Error, SetupError, OSError) as error:
        _log.error("The server cannot write: %s", error)
        return HttpResponse(f"{_trouble(error)}\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def _trouble(error: Exception) -> str:
    if disk_is_full(error):
        return "disk full"
    is_away = database_is_unavailable(error) or isinstance(error, SetupError)
    return "database unavailable" if is_away else "cannot write"


@ttl_cache(ttl=2)  # Anyone may ask, as often as they like. A failure is not remembered.
def _check_room() -> None:
    """One row may fit where nothing else does, so this makes a new file on each disk."""
    noise = os.urandom(_ROOM_FOR)
    with TemporaryFile() as upload:
        upload.write(noise)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE UNLOGGED TABLE healthz_{noise[:8].hex()} AS SELECT %s AS noise", [noise])
        transaction.set_rollback(True)
