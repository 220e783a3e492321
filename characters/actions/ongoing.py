"""Effects, stances and conditions that stay on a creature for a while."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.change import Deed
from campaign.models import LogEntry
from characters.actions.history import reshape
from characters.models import Creature, Ending, Ongoing
from characters.models.ongoing import LASTING
from rules.play.lasting import Lasting


def afflict(
    deed: Deed,
    creature: Creature,
    entry: LogEntry,
    lasting: Lasting,
    *,
    step: str = "",
    start: int | None = None,
) -> Ongoing:
    """It runs from `start`, in rounds on the campaign's clock, or from now."""
    start = deed.campaign.rounds_passed if start is None else start
    reshape(deed, [creature])
    return Ongoing.objects.create(
        creature=creature,
        entry=entry,
        step=step,
        stored=LASTING.dump_python(lasting, mode="json"),
        ends_at=None if lasting.rounds is None else start + lasting.rounds,
    )


def end(deed: Deed, entry: LogEntry, rows: Iterable[Ongoing], *, step: str = "") -> None:
    if not (rows := list(rows)):
        return
    Ending.objects.bulk_create(Ending(ongoing=row, entry=entry, step=step) for row in rows)
    Ongoing.objects.note_endings(Q(pk__in=[row.pk for row in rows]))
    reshape(deed, [row.creature for row in rows])


def end_until(deed: Deed, entry: LogEntry, creatures: Iterable[int], *moments: str) -> None:
    """End what lasts until one of `moments`, for the creatures with these ids."""
    rows = Ongoing.objects.active().filter(creature__in=creatures, stored__until__in=moments)
    end(deed, entry, rows.select_related("creature"))
