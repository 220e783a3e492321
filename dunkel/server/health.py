"""What a monitor or a load balancer asks."""

import logging

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.middleware import Handler
from dunkel.host import SetupError

PATH = "/healthz"

_log = logging.getLogger(__name__)


def answer_probes(get_response: Handler) -> Handler:
    """The first middleware, and no route: a probe comes over plain HTTP, to whatever address we have."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_probe = request.path == PATH and request.method in ("GET", "HEAD")
        return healthz(request) if is_probe else get_response(request)

    return middleware


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (Error, SetupError) as error:
        _log.error("The database does not answer: %s", error)
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
