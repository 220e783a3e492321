"""Effects, stances and conditions that stay on a creature for a while."""

from collections.abc import Iterable

from django.db.models import Q, Sum

from campaign.change import CampaignChange
from campaign.models import LogEntry, TimePassed
from characters import loaders
from characters.models import ActiveEffect, Creature, Ending
from characters.models.effects import EFFECT_STATE
from characters.vitals.history import sheet_changed
from rules.play.effect_states import EffectState


def add_effect(
    changing: CampaignChange,
    creature: Creature,
    entry: LogEntry,
    lasting: EffectState,
    *,
    step: str = "",
    start: int | None = None,
) -> ActiveEffect:
    """It runs from `start`, in rounds on the campaign's clock, or from now."""
    start = changing.campaign.rounds_passed if start is None else start
    sheet_changed(changing, [creature])
    return ActiveEffect.objects.create(
        creature=creature,
        entry=entry,
        step=step,
        stored=EFFECT_STATE.dump_python(lasting, mode="json", exclude_defaults=True),
        ends_at=None if lasting.rounds is None else start + lasting.rounds + bool(lasting.place),
    )


def end(changing: CampaignChange, entry: LogEntry, rows: Iterable[ActiveEffect], *, step: str = "") -> None:
    if not (rows := list(rows)):
        return
    Ending.objects.bulk_create(Ending(ongoing=row, entry=entry, step=step) for row in rows)
    ActiveEffect.objects.note_endings(Q(pk__in=[row.pk for row in rows]))
    sheet_changed(changing, [row.creature for row in rows])


def rounds_since(row: ActiveEffect) -> int:
    """On the clock, since it was laid."""
    passages = TimePassed.objects.filter(
        entry__campaign=row.creature.campaign_id, entry__gt=row.entry_id, void=False
    )
    rounds: int = passages.aggregate(rounds=Sum("rounds", default=0))["rounds"]
    return rounds


def end_until(changing: CampaignChange, entry: LogEntry, creatures: Iterable[int], *moments: str) -> None:
    """End what lasts until one of `moments`, for the creatures with these ids."""
    end(changing, entry, loaders.effects_until(list(creatures), list(moments)))
