"""What a person sees when a request cannot be served."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare_page(400, _("That could not be read"), _("It was too large, or sent to the wrong address."))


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
    return _bare_page(500, _("Something went wrong"), _("The fault is ours. Try again in a moment."))


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "errors/page.html", {"title": title, "advice": advice}, status=status)


def _bare_page(status: int, title: str, advice: str) -> HttpResponse:
    """Without the request, since the user or the database may be what failed."""
    context = {"title": title, "advice": advice, "request": None}
    return HttpResponse(render_to_string("errors/page.html", context), status=status)
