"""Measuring what campaigns store. Between two measurements, each change adds an estimate."""

from django.db.models import BigIntegerField, F, Func, Sum

from campaign.models import Campaign, Invitation, UsedToken
from campaign.snapshot import one_moment
from exchange.archive.columns import Model
from exchange.archive.tables import TABLES
from exchange.models import EarlierWhisper, IncomingNotes, IncomingPage, IncomingPicture
from maps.models import Step

_BYTES_AROUND_A_ROW = 28
_NOT_IN_AN_ARCHIVE: tuple[tuple[Model, str], ...] = (
    (EarlierWhisper, "member__campaign"),
    (IncomingNotes, "member__campaign"),
    (IncomingPage, "notes__member__campaign"),
    (IncomingPicture, "page__notes__member__campaign"),
    (Invitation, "campaign"),
    (Step, "map__campaign"),
    (UsedToken, "campaign"),
)


class _RowSize(Func):
    """As stored, so compressed. It reads no long value, since PostgreSQL keeps their sizes."""

    template = f"({_BYTES_AROUND_A_ROW} + coalesce(pg_column_size(%(expressions)s), 0))"
    arg_joiner = "), 0) + coalesce(pg_column_size("
    output_field = BigIntegerField()


def stored_bytes(campaign_id: int) -> int:
    """Without the indexes."""
    total = 0
    for model, path in (*((table.model, table.path) for table in TABLES), *_NOT_IN_AN_ARCHIVE):
        size = _RowSize(*(each.attname for each in model._meta.local_fields))
        total += model._base_manager.filter(**{path: campaign_id}).aggregate(size=Sum(size, default=0))[
            "size"
        ]
    return total


def measure_storage() -> None:
    """Of the campaigns that have changed since it was last done. Play goes on meanwhile."""
    changed = Campaign.objects.exclude(measured_bytes=F("stored_bytes")).order_by("pk")
    for pk in list(changed.values_list("pk", flat=True)):
        with one_moment():
            estimate = changed.filter(pk=pk).values_list("stored_bytes", flat=True).first()
            size = stored_bytes(pk)
        if estimate is not None:
            changed.filter(pk=pk).update(
                stored_bytes=F("stored_bytes") - estimate + size, measured_bytes=size
            )
