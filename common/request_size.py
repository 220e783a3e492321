"""How large a request may be, and how it is decoded. Both are settled before its body is read."""

import weakref
from collections.abc import Callable
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import LimitedStream
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

View = TypeVar("View", bound=Callable[..., HttpResponse])


def takes_body_of(size: int | None) -> Callable[[View], View]:
    """For a view that takes more than others from whoever is signed in, or with None has its own check."""

    def mark(view: View) -> View:
        view.largest_body = size  # type: ignore[attr-defined]
        return view

    return mark


def body_fits(request: HttpRequest, limit: int) -> bool:
    """Ask before the body is read. Django reads as far as the stated length, which a chunked body lacks."""
    if request.META.pop("HTTP_TRANSFER_ENCODING", None):
        _collect_chunks(request, limit + 1)
    return int(request.META.get("CONTENT_LENGTH") or 0) <= limit


def _collect_chunks(request: HttpRequest, most: int) -> None:
    body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115  Closed with the request.
    weakref.finalize(request, body.close)
    copyfileobj(LimitedStream(request.META["wsgi.input"], most), body)
    request.META["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    request._stream = body  # type: ignore[assignment]


class BodyLimitMiddleware(MiddlewareMixin):
    """Django's own limit leaves files out. This must come before the CSRF check, which reads the body."""

    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> HttpResponse | None:
        # Whatever it says: some charsets yield half surrogate pairs, which nothing can store or show.
        request.encoding = "utf-8"
        usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        own = getattr(view, "largest_body", usual)
        if own is None:
            return None
        limit = own if own > usual and request.user.is_authenticated else usual
        if body_fits(request, limit):
            return None
        advice = _("Nothing was saved, since more than %(size)s MB was sent. Choose a smaller file or text.")
        page = {"title": _("That is too large"), "advice": advice % {"size": limit // 10**6}}
        return render(request, "errors/page.html", page, status=413)
