"""Writing a creature's history, and keeping its vitals in step with its sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.loaders import creatures_with_sheet_data
from characters.models import ActiveEffect, Creature, Joint, VitalEvent
from characters.vitals.replay import replay
from common import statements
from rules.character.vitals import Event, Kind, fold
from rules.text import Text

WAS_GIVEN = Text("{name} was given {what}", "{name} fick {what}")


def record(
    changing: CampaignChange,
    about: Creature | Iterable[Creature],
    kind: LogKind,
    text: Text,
    *,
    reason: str = "",
    undo: Undo = Undo.NOBODY,
    in_play: bool = False,
    at_table: bool = False,
    secret: bool | None = None,
    confidant: Member | None = None,
    reverses: LogEntry | None = None,
    subject: Member | None = None,
    same_sheet: bool = False,
) -> LogEntry:
    """Log a change to creatures, and tell the pages that show them. See `CampaignChange.log` for the flags.

    What concerns only monsters is secret unless stated otherwise. Unless `same_sheet`, maximum life and
    stamina are brought up to date before the commit. `text` says whom it is about, since it is also read
    outside their history.
    """
    creatures = [about] if isinstance(about, Creature) else list(about)
    if secret is None:
        secret = bool(creatures) and all(creature.is_monster for creature in creatures)
    entry = changing.log(
        kind,
        text,
        reason=reason,
        secret=secret,
        confidant=confidant,
        undo=undo,
        in_play=in_play,
        at_table=at_table,
        reverses=reverses,
        subject=subject,
    )
    add_to_histories(changing, [(creature, entry) for creature in creatures])
    if not same_sheet:
        changing.finish_with(_settle, (creature.pk for creature in creatures))
    return entry


def add_to_histories(changing: CampaignChange, pairs: Sequence[tuple[Creature, LogEntry]]) -> None:
    line = Creature.history.through
    statements.insert(line(creature_id=creature.pk, logentry_id=entry.pk) for creature, entry in pairs)
    for creature, entry in pairs:
        notify_readers_of(changing, entry, creature)


def tie_together(entries: Sequence[LogEntry]) -> None:
    """One tap made these, so one tap can undo them."""
    if len(entries) > 1:
        statements.insert(Joint(entry_id=entry.pk, first_id=entries[0].pk) for entry in entries)


def on_occasion(text: Text, occasion: Text) -> Text:
    """A `reason` is a person's own words. One that Dunkel gives goes in the text, in both languages."""
    return Text.same("{text} ({occasion})").format(text=text, occasion=occasion) if occasion else text


def notify(changing: CampaignChange, creature: Creature) -> None:
    changing.notify(
        creature.topic, "monsters" if creature.is_monster else "party", secret=creature.is_monster
    )


def notify_readers_of(changing: CampaignChange, entry: LogEntry, creature: Creature) -> None:
    """For an entry that changes no more of a character than its history."""
    if creature.is_monster:
        notify(changing, creature)
    else:
        changing.notify_readers_of(entry, creature.topic, "party")


def sheet_changed(changing: CampaignChange, creatures: list[Creature]) -> None:
    """These creatures' numbers have changed."""
    for creature in creatures:
        notify(changing, creature)
    changing.finish_with(_settle, (creature.pk for creature in creatures))


def _settle(changing: CampaignChange, creature_ids: set[int]) -> None:
    # On the newest entry, so that the replay meets the events in the order that they were applied.
    settle_maxima(changing.campaign.log.unfiltered()[0], creature_ids)


def apply_vital_events(
    creature: Creature, entry: LogEntry, *events: Event, cause: ActiveEffect | None = None
) -> None:
    """Add vital events to the newest entry. `creature` must have been read inside the change."""
    VitalEvent.objects.bulk_create(VitalEvent.of(creature, entry, e, cause=cause) for e in events)
    before = creature.vitals
    after = fold(events, before)
    if before.saves_due or after.saves_due:
        replay(creature, entry)
    else:
        creature.cache_vitals(after)


def settle_maxima(entry: LogEntry, creature_ids: Iterable[int]) -> None:
    """In a few queries however many they are, except for those who await a death save."""
    rows, folded = [], []
    for creature in creatures_with_sheet_data(list(creature_ids)):
        sheet, vitals = creature.sheet, creature.vitals
        maxima = (
            (Kind.MAXIMUM_LIFE, sheet.life.total, vitals.maximum_life),
            (Kind.MAXIMUM_STAMINA, sheet.stamina.total, vitals.maximum_stamina),
        )
        if not (events := [Event(kind, now) for kind, now, before in maxima if now != before]):
            continue
        after = fold(events, vitals)
        if vitals.saves_due or after.saves_due:
            apply_vital_events(creature, entry, *events)
        else:
            rows += [VitalEvent.of(creature, entry, event) for event in events]
            folded.append(Creature(pk=creature.pk, cached_vitals=asdict(after)))
    statements.insert(rows)
    statements.update_all(folded, "cached_vitals")


def last_played(creature: Creature) -> int:
    """The id of the latest standing entry that was play at the table, or 0."""
    return next((pk for (pk,) in latest_play(creature.pk)), 0)


def latest_play(creature_id: int) -> QuerySet[Any, tuple[int]]:
    lines = Creature.history.through.objects.filter(creature=creature_id)
    played = lines.filter(logentry__in_play=True, logentry__reversal=None)
    return played.order_by("-logentry_id").values_list("logentry")[:1]
