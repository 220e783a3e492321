"""An archived campaign offers only the forms that still work in it."""

from urllib.parse import urlsplit

from django.urls import resolve

_STILL_WORKING = frozenset(
    {
        "campaign:view_as",
        "campaign:stop_viewing_as",
        "sessions:renew_feed",
        "sessions:revoke_feed",
        "monsters:send",
        "monsters:send_all",
        "people:change_role",
        "people:delete_campaign",
        "people:hand_over",
        "people:leave",
        "people:remove",
        "people:reopen",
        "table:unpair_tv",
    }
)


def still_works(action: str) -> bool:
    return resolve(urlsplit(action).path).view_name in _STILL_WORKING
