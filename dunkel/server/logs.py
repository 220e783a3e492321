"""A log that says what failed and where, and never what anyone sent or wrote.

Paths hold tokens, and the message of an exception may quote anything. So nothing is searched for and struck
out: what is written is only what is known to be harmless.
"""

import copy
import logging
import re
import traceback
from collections.abc import Iterator
from typing import Any

import psycopg
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from dunkel.host import SetupError

_OUR_LOGGERS = ("dunkel.", "campaign.")
_NAME_ONLY_CODE = (AttributeError, ImportError, NameError, RecursionError, SetupError, ZeroDivisionError)
# SQLSTATEs whose messages quote no value: connections, rollbacks, resources and the operator's doings.
_PLAIN_STATES = ("08", "25", "28", "3D", "40", "53", "57")
_LEFT_OUT = "…"


def log_failed_sign_in(request: HttpRequest | None = None, **_signal: Any) -> None:
    """Without the name: people type their password there."""
    if request:
        logging.getLogger(__name__).warning("A sign-in failed from %s", request.META.get("REMOTE_ADDR"))


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        safe = copy.copy(record)
        safe.msg, safe.args, safe.exc_info, safe.exc_text = _message(record), (), None, None
        if error and getattr(record, "status_code", 500) != 500:
            safe.msg += f": {_describe(error)}"  # No fault in the code, so where it was raised is no news.
        elif error:
            safe.exc_text = "".join(_trace(error, set())).rstrip()
        return super().format(safe)


def _message(record: logging.LogRecord) -> str:
    arguments = record.args if isinstance(record.args, tuple) else ()
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        line = f"{getattr(record, 'status_code', 500)} {request.method} {_route(request)}"
        if record.name == "django.security.csrf" and arguments:
            line += f": {str(arguments[0]).partition(' - ')[0]}"  # The rest quotes the referring address.
        return line
    is_ours = record.name.startswith(_OUR_LOGGERS)
    message = str(record.msg)
    if record.name == "asyncio":  # It writes arguments and results into the message itself.
        message = re.split(r"[(<\n]", message)[0]
    try:
        return message % tuple(_shown(argument, is_ours) for argument in arguments) if arguments else message
    except (TypeError, ValueError):
        return message


def _shown(argument: object, is_ours: bool) -> object:
    if isinstance(argument, BaseException):
        return _describe(argument)
    return argument if is_ours or isinstance(argument, int | float) else _LEFT_OUT


def _route(request: HttpRequest) -> str:
    """The pattern of the path, with its numbers filled in."""
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "(no route)"
    path = re.sub(r"<int:(\w+)>", lambda name: str(match.kwargs[name[1]]), match.route)
    return f"/{path} ({match.view_name})"


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for other in [earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]:
        if other and id(other) not in seen:
            yield from _trace(other, seen)
            yield "\nThat led to:\n\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{_describe(error)}\n"


def _describe(error: BaseException) -> str:
    cause = error.__cause__ if isinstance(error, DatabaseError) and error.__cause__ else error
    if isinstance(cause, psycopg.Error):
        detail = _database_detail(cause)
    elif isinstance(cause, OSError):
        detail = cause.strerror if cause.errno else ""
    else:
        detail = str(cause) if isinstance(cause, _NAME_ONLY_CODE) else ""
    return f"{type(cause).__name__}: {' '.join(detail.split())}" if detail else type(cause).__name__


def _database_detail(error: psycopg.Error) -> str | None:
    if not error.sqlstate:
        return str(error) if isinstance(error, psycopg.OperationalError) else None
    found = error.diag
    if error.sqlstate.startswith(_PLAIN_STATES):
        return found.message_primary
    return " ".join(
        filter(None, (error.sqlstate, found.table_name, found.column_name, found.constraint_name))
    )
