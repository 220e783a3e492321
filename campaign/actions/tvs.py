"""Pairing a TV by the code that it shows, and ending that."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from accounts import rates
from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from campaign.models.tvs import Tv, paired_tvs
from rules.text import Refused, Text

CODE_LASTS = timedelta(minutes=10)
MAX_TVS = 10
_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"  # None that can be taken for another across a room.
_CODE_LENGTH = 6


def digest_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def waiting_tvs() -> QuerySet[Tv]:
    return Tv.objects.filter(paired_by=None, since__gt=timezone.now() - CODE_LASTS)


def new_code(address: str) -> tuple[str, str]:
    """A key for the TV's cookie, and the code for it to show."""
    rates.TV_CODES.count(address)
    key, is_new = secrets.token_urlsafe(32), False
    while not is_new:
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        _tv, is_new = Tv.objects.get_or_create(
            code=code, defaults={"key_digest": digest_of(key), "since": timezone.now()}
        )
    return key, code


def pair(actor: Member, typed: str, token: FormToken = None) -> LogEntry:
    rates.TV_PAIRINGS.count(actor.user_id)  # Outside the change, or a wrong guess would take its count along.
    with gm_change(actor, token) as changing:
        if paired_tvs().filter(paired_by__campaign=changing.campaign).count() >= MAX_TVS:
            reason = Text(
                "A campaign may have at most {limit} TVs.", "En kampanj får ha högst {limit} tv-skärmar."
            )
            raise Refused(reason.format(limit=MAX_TVS))
        code = "".join(filter(str.isalnum, typed)).upper()
        if (
            not waiting_tvs()
            .filter(code=code)
            .update(code=None, paired_by=changing.actor, since=timezone.now())
        ):
            raise Refused(
                Text(
                    "No TV shows that code. A code works once, and changes every ten minutes.",
                    "Ingen tv visar den koden. En kod fungerar en gång och byts var tionde minut.",
                )
            )
        return changing.log(LogKind.SETTINGS, Text("Connected a TV", "Anslöt en tv"), secret=True)


def unpair(actor: Member, tv_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token, even_archived=True) as changing:
        deleted, _by_model = Tv.objects.filter(pk=tv_id, paired_by__campaign=changing.campaign).delete()
        if not deleted:
            raise Refused(Text("That TV is already disconnected.", "Den tv:n är redan frånkopplad."))
        # The entry's signal has every table look at its sockets' rights again.
        return changing.log(LogKind.SETTINGS, Text("Disconnected a TV", "Kopplade från en tv"), secret=True)
