"""The ledger for a spreadsheet."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.models import Member
from characters.models import Currency, LedgerEntry
from characters.readable import readable_ids
from common.spreadsheets import as_csv

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def ledger_csv(member: Member) -> bytes:
    return as_csv(_lines(member), get_language())


def _lines(member: Member) -> Iterator[list[object]]:
    units: dict[str, str] = {
        Currency.IMPROVEMENT: _("FP"),
        Currency.FATE: _("Fate points"),
        Currency.HERO: _("Hero points"),
        Currency.COPPER: _("Copper coins"),
    }
    yield [
        _("Time"),
        _("Whose"),
        _("Currency"),
        _("Amount"),
        _("Balance"),
        _("Event"),
        _("Why"),
        _("By whom"),
    ]
    for row in _rows(member).iterator():
        entry = row.entry
        when = f"{timezone.localtime(entry.created_at):%Y-%m-%d %H:%M:%S}"
        figures = [units[row.currency], row.amount, row.balance_after]
        words = map(_as_text, (entry.text, entry.reason, entry.actor.name))
        yield [when, _as_text(row.creature.called), *figures, *words]


def _rows(member: Member) -> QuerySet[LedgerEntry]:
    whose = Q(creature__in=readable_ids(member))
    if not member.is_spectator:
        whose |= Q(creature__is_stash=True)
    seen = member.campaign.log.seen_by(member)
    rows = LedgerEntry.objects.filter(whose, entry__in=seen).order_by("id")
    return rows.select_related("creature", "entry__actor__user", "entry__subject__user")


def _as_text(value: object) -> str:
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
