"""Effects, stances and conditions that stay on a creature for a while."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT

from campaign.change import Deed
from campaign.models import LogEntry
from characters.models import Creature, Ending, Ongoing
from characters.models.effects import LASTING
from characters.vitals.history import reshape
from common.prepared import Argument, Prepared, among
from rules.play.effect_states import Lasting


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
    end(deed, entry, _lasting_until(list(creatures), list(moments)))


@Prepared
def _lasting_until(creature_ids: Argument, moments: Argument) -> QuerySet[Ongoing]:
    rows = Ongoing.objects.active().annotate(until=KT("stored__until")).select_related("creature")
    return rows.filter(among("creature", creature_ids), among("until", moments, "text"))
