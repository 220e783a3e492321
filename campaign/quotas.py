"""How much one account may keep on the server, and how fast a member may write."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection

from accounts.models import User
from accounts.rates import Rate, TooOften
from accounts.usage import usage_of
from campaign.models import Campaign, Member, Role
from rules.text import Refused, Text

MAX_BYTES_A_DAY_WHEN_FULL = 10_000_000
"""For each member, so that play goes on."""

_YOURS_ARE_FULL = Text(
    "Your campaigns would take more than the {limit} MB that an account may store here.",
    "Dina kampanjer skulle ta mer än de {limit} MB som ett konto får lagra här.",
)
_THE_OWNERS_ARE_FULL = Text(
    "The GM's campaigns would take more than the {limit} MB that an account may store here.",
    "SL:s kampanjer skulle ta mer än de {limit} MB som ett konto får lagra här.",
)
_HOW_TO_MAKE_ROOM = Text(
    "What is deleted makes room after 30 days, and whoever runs the server can raise the limit.",
    "Det som raderas ger plats efter 30 dagar, och den som sköter servern kan höja gränsen.",
)


class Meter:
    """Estimates what is stored from the values that are sent to the database. It errs on the high side."""

    bytes = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        with connection.execute_wrapper(self._count):
            yield

    def _count(self, execute: Callable[..., Any], sql: str, values: Any, *more: Any) -> Any:
        if values and sql.startswith(("INSERT", "UPDATE")):
            self.bytes += sum(map(_size_of, values))
        return execute(sql, values, *more)


def _size_of(value: Any) -> int:
    value = getattr(value, "obj", value)  # psycopg wraps JSON and bytes.
    if isinstance(value, str):
        return len(value) if value.isascii() else len(value.encode(errors="replace"))
    return len(value if isinstance(value, bytes) else str(value))


def count_write(member: Member) -> None:
    try:
        Rate("writes", settings.WRITES_PER_MINUTE, timedelta(minutes=1)).count(member.pk)
    except TooOften as refusal:
        reason = Text(
            "You have made {limit} changes in a minute. Try again in {seconds} s.",
            "Du har gjort {limit} ändringar på en minut. Försök igen om {seconds} s.",
        )
        seconds = refusal.seconds
        raise TooOften(seconds, reason.format(limit=settings.WRITES_PER_MINUTE, seconds=seconds)) from None


def check_storage(writer: Member, used: int, added: int, *, is_bulky: bool) -> None:
    """`used` is what the owner of the writer's campaign had stored before."""
    if used + added <= settings.STORAGE_BYTES:
        return
    reason = _YOURS_ARE_FULL if writer.user_id == writer.campaign.owner_id else _THE_OWNERS_ARE_FULL
    if is_bulky:
        raise _refusal(reason, settings.STORAGE_BYTES // 10**6)
    try:
        Rate("bytes when full", MAX_BYTES_A_DAY_WHEN_FULL, timedelta(days=1)).count(
            writer.user_id, amount=added
        )
    except TooOften:
        raise _refusal(reason, settings.STORAGE_BYTES // 10**6) from None


def require_room_for_campaign(owner: User, size: int = 0) -> None:
    if refusal := _lack_of_room(owner, size):
        raise refusal


def give_to(owner: User, campaign: Campaign, *, within_quota: bool = True) -> None:
    """A new campaign, in the transaction that makes it."""
    if within_quota:
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # Or two could both be the last.
        require_room_for_campaign(owner, campaign.stored_bytes)
    campaign.owner = owner
    campaign.save(update_fields=["owner", "stored_bytes"])


def keep_with_a_gm(campaign: Campaign) -> None:
    """If its owner is no longer a GM, the longest-standing GM who has room for it takes over."""
    gms = [each.user for each in campaign.members.filter(role=Role.GM).select_related("user").order_by("id")]
    if all(each.pk != campaign.owner_id for each in gms):
        heirs = (each for each in gms if each.is_active and not _lack_of_room(each, campaign.stored_bytes))
        if heir := next(heirs, None):
            campaign.owner = heir
            campaign.save(update_fields=["owner"])


def measure_again(campaign_ids: Iterable[int]) -> None:
    """At the next daily measurement, since something has been erased outside a change."""
    Campaign.objects.filter(pk__in=campaign_ids).update(measured_bytes=None)


def _lack_of_room(owner: User, size: int) -> Refused | None:
    usage = usage_of(owner)
    if usage.campaigns >= settings.CAMPAIGNS_PER_ACCOUNT:
        reason = Text(
            "An account may have at most {limit} campaigns of its own here.",
            "Ett konto får ha högst {limit} egna kampanjer här.",
        )
        return _refusal(reason, settings.CAMPAIGNS_PER_ACCOUNT)
    if usage.bytes + size > settings.STORAGE_BYTES:
        return _refusal(_YOURS_ARE_FULL, settings.STORAGE_BYTES // 10**6)
    return None


def _refusal(reason: Text, limit: int) -> Refused:
    return Refused(Text.join([reason.format(limit=limit), _HOW_TO_MAKE_ROOM], " "))
