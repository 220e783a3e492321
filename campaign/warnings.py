"""Warnings that a page asks about first, and that the API only reports."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rules.text import Text

ANYWAY = "anyway"
Listener = Callable[[Text, str], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def warn(warning: Text, insist_with: str = ANYWAY) -> None:
    """The action goes on, unless whoever listens raises."""
    if listener := _listener.get():
        listener(warning, insist_with)


@contextmanager
def warnings_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
