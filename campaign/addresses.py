"""Where people reach this server."""

from django.conf import settings
from django.http import HttpRequest


def site_url(request: HttpRequest) -> str:
    """With no slash at its end. For links that leave the browser: invitations and calendars."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
