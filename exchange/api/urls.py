from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path, re_path

from common.heavy_work import heavy
from exchange.api import pages
from exchange.api.errors import error_reply
from exchange.api.gate import MAX_BODY, gated
from exchange.api.v1 import api
from maps.importers.files import MAX_BYTES


def _nowhere(request: HttpRequest) -> HttpResponse:
    return error_reply("not_found")


def _gated(pattern: URLPattern) -> URLPattern:
    """An address has one view for all its methods."""
    route = str(pattern.pattern)
    takes_a_file = route.endswith(("/maps", "/adventure-files"))
    view = gated(pattern.callback, MAX_BYTES if takes_a_file else MAX_BODY)
    if takes_a_file or route.endswith(("/picture", "/file")):
        view = heavy("POST" if takes_a_file else "GET")(view)
    return URLPattern(pattern.pattern, view, name=pattern.name)


_operations = [_gated(each) for each in api.urls[0] if isinstance(each, URLPattern)]
_pages = [
    path("account/tokens/", pages.tokens, name="tokens"),
    path("account/tokens/revoke/", pages.revoke, name="revoke"),
    path("api/v1/", pages.reference, name="reference"),
    path("api/v1/openapi.json", pages.description, name="openapi"),
]
urlpatterns = [
    path("", include((_pages, "api_pages"))),
    path("api/v1/", include(([*_operations, re_path("", gated(_nowhere), name="nowhere")], "api"))),
]
