"""How large a request may be, and how it is decoded. Both are settled before its body is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

View = TypeVar("View", bound=Callable[..., HttpResponse])


def takes_body_of(size: int, *, checks_itself: bool = False) -> Callable[[View], View]:
    """For a view that takes less than others, or more from whoever is signed in."""

    def mark(view: View) -> View:
        view.largest_body, view.checks_body = size, checks_itself  # type: ignore[attr-defined]
        return view

    return mark


def largest_body(view: object, *, is_signed_in: bool) -> int:
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    own: int = getattr(view, "largest_body", usual)
    return own if is_signed_in else min(own, usual)


def body_fits(request: HttpRequest, limit: int) -> bool:
    """The server states the length of a chunked body too."""
    return int(request.META.get("CONTENT_LENGTH") or 0) <= limit


class BodyLimitMiddleware(MiddlewareMixin):
    """Django's own limit leaves files out. This must come before the CSRF check, which reads the body."""

    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> HttpResponse | None:
        # Whatever it says: some charsets yield half surrogate pairs, which nothing can store or show.
        request.encoding = "utf-8"
        limit = largest_body(view, is_signed_in=request.user.is_authenticated)
        if getattr(view, "checks_body", False) or body_fits(request, limit):
            return None
        advice = _("Nothing was saved, since more than %(size)s MB was sent. Choose a smaller file or text.")
        page = {"title": _("That is too large"), "advice": advice % {"size": limit // 10**6}}
        return render(request, "errors/page.html", page, status=413)
