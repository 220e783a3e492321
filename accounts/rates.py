"""How often one address or account may do a thing. docs/limits.md lists the rates."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally
from common import statements
from rules.text import Refused, Text

_DIGITS_OF_A_PART = 20
_COUNT = """
INSERT INTO accounts_tally AS tally (key, count, ends_at) VALUES ($1, $2, $4)
ON CONFLICT (key) DO UPDATE SET
    count = excluded.count + CASE WHEN tally.ends_at > $3 THEN tally.count ELSE 0 END,
    ends_at = CASE WHEN tally.ends_at > $3 THEN tally.ends_at ELSE excluded.ends_at END
RETURNING count, ends_at
"""


class TooOften(Refused):
    def __init__(self, seconds: int, reason: Text | None = None) -> None:
        usual = Text(
            "That has been tried too often. Try again in {minutes} min.",
            "Det har gjorts för många försök. Försök igen om {minutes} min.",
        )
        self.seconds, self.minutes = seconds, ceil(seconds / 60)
        super().__init__(reason or usual.format(minutes=self.minutes))


@dataclass(frozen=True)
class Rate:
    """So many `times` in a period that begins with the first of them.

    `who` may have several parts, such as a name and an address. Leaving out the last ones means any.
    """

    name: str
    times: int
    period: timedelta

    def count(self, *who: object, amount: int = 1) -> None:
        """Raises `TooOften` if this is one too many. A transaction that is rolled back takes it along."""
        now = timezone.now()
        [(count, ends_at)] = statements.run(_COUNT, self._key(*who), amount, now, now + self.period)
        if count > self.times:
            raise self._too_often(ends_at)

    def check(self, *who: object) -> None:
        """Raises `TooOften` if none are left. For a rate that counts only the attempts that fail."""
        if tally := self._used_up(*who):
            raise self._too_often(tally.ends_at)

    def is_used_up(self, *who: object) -> bool:
        return bool(self._used_up(*who))

    def forget(self, *who: object) -> None:
        Tally.objects.filter(key__startswith=self._key(*who)).delete()

    def _used_up(self, *who: object) -> Tally | None:
        running = Tally.objects.filter(key__startswith=self._key(*who), ends_at__gt=timezone.now())
        return running.filter(count__gte=self.times).first()

    def _key(self, *who: object) -> str:
        hashes = (salted_hmac(f"rate {self.name}", ascii(part), algorithm="sha256") for part in ("", *who))
        return "".join(each.hexdigest()[:_DIGITS_OF_A_PART] for each in hashes)

    def _too_often(self, ends_at: datetime) -> TooOften:
        return TooOften(max(1, ceil(min(ends_at - timezone.now(), self.period).total_seconds())))


# By name and address, so that nobody can lock out another's name, nor one guest a whole table.
TRIES_AT_A_NAME = Rate("tries at a name", 5, timedelta(minutes=10))
# A whole club may sit behind one address.
SIGN_UPS = Rate("sign-ups", 30, timedelta(hours=1))
WRONG_SIGN_INS = Rate("wrong sign-ins", 50, timedelta(minutes=10))
WRONG_INVITATIONS = Rate("wrong invitations", 20, timedelta(minutes=10))
RESETS_ASKED = Rate("resets asked", 10, timedelta(hours=1))
RESETS_MAILED = Rate("resets mailed", 3, timedelta(hours=1))
TV_CODES = Rate("TV codes", 30, timedelta(minutes=10))
TV_PAIRINGS = Rate("TV pairings", 10, timedelta(minutes=10))
WRONG_OWN_PASSWORDS = Rate("wrong own passwords", 5, timedelta(minutes=10))


def address_of(request: HttpRequest) -> str:
    return counted_as(request.META.get("REMOTE_ADDR", ""))


def counted_as(given: str) -> str:
    """An IPv6 address counts as its network, since one home has more addresses than can be counted."""
    try:
        address = ip_address(given)
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
