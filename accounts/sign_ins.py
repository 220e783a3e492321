"""A sign-in lasts while it is used, and the browser keeps nothing of what it showed."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.middleware import Handler

_RENEWED_ON = "renewed_on"


def renew_by_use(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            renew(request)
        return get_response(request)

    return middleware


def renew(request: HttpRequest, **_signal: object) -> None:
    """Django gives a changed session, and its cookie, their whole age anew."""
    today = timezone.now().date().isoformat()
    if request.session.get(_RENEWED_ON) != today:
        request.session[_RENEWED_ON] = today


def no_store(get_response: Handler) -> Handler:
    """Or Back would show private pages after signing out. A view may decide otherwise, as for a picture."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
