from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path, re_path

from exchange.api import pages
from exchange.api.errors import error_reply
from exchange.api.gate import gated
from exchange.api.v1 import api


def _nowhere(request: HttpRequest) -> HttpResponse:
    return error_reply("not_found")


_operations = [
    URLPattern(each.pattern, gated(each.callback), name=each.name)
    for each in api.urls[0]
    if isinstance(each, URLPattern)
]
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
