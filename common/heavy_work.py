"""Views that take much time or memory. The server runs their requests in a process apart, by turns."""

from collections.abc import Callable
from contextvars import ContextVar
from enum import StrEnum
from typing import TypeVar

from django.http import HttpResponseBase

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Work(StrEnum):
    """Neither kind may take all the places, so a picture never waits for others' archives."""

    BRIEF = "brief"
    ARCHIVE = "archive"


progress_listener: ContextVar[Callable[[float], None]] = ContextVar("progress_listener")


def heavy(method: str, work: Work = Work.BRIEF) -> Callable[[View], View]:
    """The process is killed if the visitor leaves, so the view must write in one transaction."""

    def mark(view: View) -> View:
        view.heavy_work = {method: work}  # type: ignore[attr-defined]
        return view

    return mark


def work_of(view: object, method: str) -> Work | None:
    return getattr(view, "heavy_work", {}).get("GET" if method == "HEAD" else method)


def report_progress(done: int, total: int) -> None:
    """For the bar on the visitor's page."""
    if total and (listener := progress_listener.get(None)):
        listener(done / total)
