"""What a person sees when a request cannot be served."""

import sys
from datetime import UTC

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.outages import SECONDS_TO_RETRY, database_is_unavailable, disk_is_full
from common.rendering import speaking
from dunkel.host import SetupError
from dunkel.server.obstacles import Obstacle
from exchange.api.errors import error_reply

_DISK_IS_FULL = gettext_lazy("The server has no room left on its disk. Tell whoever runs it.")
_NOT_FINISHED = gettext_lazy("That could not be finished")
_OBSTACLES = {
    Obstacle.STALLED: (
        408,
        "unreadable",
        _NOT_FINISHED,
        gettext_lazy("The connection stood still, and nothing was saved. Try again."),
    ),
    Obstacle.TOO_MANY: (
        429,
        "rate_limited",
        gettext_lazy("Back soon"),
        gettext_lazy("Too much was sent at once, and this was not saved. Try again in a moment."),
    ),
    Obstacle.NO_ROOM: (503, "unavailable", _NOT_FINISHED, _DISK_IS_FULL),
    Obstacle.TOO_SLOW: (
        503,
        "unavailable",
        _NOT_FINISHED,
        gettext_lazy("It took too long and was stopped. Nothing was saved. Try a smaller file, or later."),
    ),
    Obstacle.TOO_MUCH_MEMORY: (
        413,
        "too_large",
        _NOT_FINISHED,
        gettext_lazy("It needed too much memory and was stopped. Nothing was saved. Try a smaller file."),
    ),
    Obstacle.BROKEN_OFF: (
        503,
        "unavailable",
        _NOT_FINISHED,
        gettext_lazy("The work was broken off. Try again in a moment."),
    ),
}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return too_large(request)
    if isinstance(exception, DisallowedHost):
        advice = gettext_lazy("Dunkel does not answer at this address. Ask your GM for the right link.")
        return _bare_page(request, 400, gettext_lazy("Wrong address"), advice, way_home=False)
    advice = gettext_lazy("Nothing was saved. Go back and try again.")
    return _bare_page(request, 400, gettext_lazy("That could not be read"), advice)


def too_large(request: HttpRequest) -> HttpResponse:
    """Also has a route, for a proxy to show when it refuses a request itself."""
    if "api" in request.GET:
        return error_reply("too_large")
    advice = gettext_lazy("It was too large, and nothing was saved. Try a smaller file or a shorter text.")
    return _bare_page(request, 413, gettext_lazy("That is too large"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("Your role in the campaign does not allow this.")
    return _page(request, 403, _("Not for you"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The page does not exist, or belongs to a campaign that you are not in.")
    return _page(request, 404, _("Nothing here"), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Copy what you wrote, reload the page and try again.")
    return _page(request, 403, _("The form has expired"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if disk_is_full(error):
        return stopped(request, Obstacle.NO_ROOM)
    if not (database_is_unavailable(error) or isinstance(error, SetupError)):
        advice = gettext_lazy("The fault is ours. Try again in a moment.")
        return _bare_page(request, 500, gettext_lazy("Something went wrong"), advice)
    advice = gettext_lazy("Dunkel cannot reach its database just now. Try again in a moment.")
    reply = _bare_page(request, 503, gettext_lazy("Back soon"), advice)
    reply["Retry-After"] = SECONDS_TO_RETRY
    return reply


def stopped(request: HttpRequest, obstacle: Obstacle) -> HttpResponse:
    """Made on the event loop, so it may not ask the database."""
    status, api_code, title, advice = _OBSTACLES[obstacle]
    if request.path.startswith("/api/v1/"):
        with speaking(translation.get_language_from_request(request), UTC):
            reply = error_reply(api_code, str(advice))
    else:
        reply = _bare_page(request, status, title, advice)
    reply["Retry-After"] = SECONDS_TO_RETRY
    return reply


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "errors/page.html", {"title": title, "advice": advice}, status=status)


def _bare_page(
    request: HttpRequest, status: int, title: object, advice: object, *, way_home: bool = True
) -> HttpResponse:
    """Without the request, since the user or the database may be what failed."""
    # A failure before the language is chosen would get that of the thread's previous request.
    is_chosen = hasattr(request, "LANGUAGE_CODE")
    language = translation.get_language() if is_chosen else translation.get_language_from_request(request)
    with translation.override(language):
        context = {"title": str(title), "advice": str(advice), "way_home": way_home, "request": None}
        return HttpResponse(render_to_string("errors/page.html", context), status=status)
