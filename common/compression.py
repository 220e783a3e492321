from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class GZipUnlessPacked(GZipMiddleware):
    """Packing an archive again would take minutes, and hide its size from the browser's progress bar."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_packed = response.get("Content-Type") in (
            "application/zip",
            "image/webp",
            "image/jpeg",
            "image/png",
        )
        return response if is_packed else super().process_response(request, response)
