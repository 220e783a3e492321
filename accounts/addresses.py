"""Where people reach this server."""

from django.conf import settings
from django.http import HttpRequest

_USUAL_URL = "http://localhost:8000"
_FILE = "address"


def site_url(request: HttpRequest) -> str:
    """With no slash at its end. For links that leave the browser: invitations, calendars, passwords."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def note_served_url(url: str) -> None:
    """For commands, which know nothing of the flags that the server was started with."""
    (settings.DATA_DIR / _FILE).write_text(url)


def last_served_url() -> str:
    file = settings.DATA_DIR / _FILE
    return file.read_text() if file.exists() else _USUAL_URL
