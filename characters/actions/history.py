"""Writing a creature's history, and keeping its vitals in step with its sheet."""

from collections.abc import Iterable

from campaign.change import Deed
from campaign.models import LogEntry, Undo
from characters.models import Creature, VitalEvent
from rolls.models import Roll
from rules.text import Text
from rules.vitals import Event, Kind, fold


def record(
    deed: Deed,
    about: Creature | Iterable[Creature],
    kind: str,
    text: Text,
    *,
    reason: str = "",
    undo: Undo = Undo.NOBODY,
    in_play: bool = False,
    reverses: LogEntry | None = None,
    same_sheet: bool = False,
) -> LogEntry:
    """Log a change to creatures, and tell the pages that show them. What concerns only monsters is secret.

    Unless `same_sheet`, maximum life and stamina are brought up to date before the commit.
    """
    creatures = [about] if isinstance(about, Creature) else list(about)
    secret = bool(creatures) and all(creature.is_monster for creature in creatures)
    entry = deed.log(kind, text, reason=reason, secret=secret, undo=undo, in_play=in_play, reverses=reverses)
    lines = Creature.history.through
    lines.objects.bulk_create(lines(creature_id=creature.pk, logentry=entry) for creature in creatures)
    for creature in creatures:
        touch(deed, creature)
    if not same_sheet:
        ids = tuple(creature.pk for creature in creatures)
        deed.finish_with(("maxima", ids), lambda: settle_maxima(entry, ids))
    return entry


def touch(deed: Deed, creature: Creature) -> None:
    deed.touch(creature.topic, "monsters" if creature.is_monster else "party", secret=creature.is_monster)


def befall(creature: Creature, entry: LogEntry, *events: Event, roll: Roll | None = None) -> None:
    """Add vital events. `creature` must have been read inside the change."""
    VitalEvent.objects.bulk_create(
        VitalEvent(
            creature=creature, entry=entry, kind=e.kind, amount=e.amount, face=e.face, key=e.key, roll=roll
        )
        for e in events
    )
    creature.cache_vitals(fold(events, creature.vitals))


def replay(creature: Creature) -> None:
    creature.cache_vitals(fold(row.as_rule() for row in creature.vital_events.filter(void=False)))


def settle_maxima(entry: LogEntry, creature_ids: Iterable[int]) -> None:
    for creature in Creature.objects.with_sheets().select_related("campaign").filter(pk__in=creature_ids):
        sheet, vitals = creature.sheet, creature.vitals
        maxima = (
            (Kind.MAXIMUM_LIFE, sheet.life.total, vitals.maximum_life),
            (Kind.MAXIMUM_STAMINA, sheet.stamina.total, vitals.maximum_stamina),
        )
        if events := [Event(kind, now) for kind, now, before in maxima if now != before]:
            befall(creature, entry, *events)


def last_played(creature: Creature) -> int:
    """The id of the latest standing entry that was play at the table, or 0."""
    return creature.history.filter(in_play=True, reversal=None).values_list("pk", flat=True).first() or 0
