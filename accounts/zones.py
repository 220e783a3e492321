"""Whose clock a page follows."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

COOKIE = "time_zone"
"""Set by static/js/controls.js."""

known_zones = cache(available_timezones)


def zone_of(request: HttpRequest) -> str:
    """The account's, or else the device's, or else the server's."""
    named = (getattr(request.user, "time_zone", ""), request.COOKIES.get(COOKIE, ""))
    return next((name for name in named if name in known_zones()), settings.TIME_ZONE)


def zone_choices() -> list[tuple[str, str]]:
    places = sorted(name for name in known_zones() if "/" in name and not name.startswith("Etc/"))
    return [("", _("As the device")), *((name, name.replace("_", " ")) for name in (*places, "UTC"))]
