from typing import Any

from django.db import models

from campaign.models import Consequence, LogEntry
from characters.models.effects import ActiveEffect
from rules.character.vitals import Event, Kind

_AFTER_THE_SCRIPT = 10_000


class VitalEvent(Consequence):
    """A stored `rules.character.vitals.Event`. Vitals are the fold of those that are not void."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="vital_events")
    kind = models.CharField(max_length=30)
    amount = models.IntegerField(default=0)
    face = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=60, blank=True)
    cause = models.ForeignKey(ActiveEffect, models.CASCADE, null=True, related_name="caused")
    position = models.PositiveSmallIntegerField(default=_AFTER_THE_SCRIPT)

    class Meta:
        # By entry, so that what a re-roll brings about takes the place of the original.
        ordering = ["entry_id", "position", "id"]
        indexes = [models.Index(fields=["creature", "entry"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"

    @classmethod
    def of(cls, creature: models.Model, entry: LogEntry, event: Event, **more: Any) -> "VitalEvent":
        fields = {"kind": event.kind, "amount": event.amount, "face": event.face, "key": event.key}
        return cls(creature_id=creature.pk, entry=entry, **fields, **more)

    def as_rule(self) -> Event:
        return Event(Kind(self.kind), self.amount, self.face, self.key)

    def undo(self) -> None:
        # Later events were met with this maximum, so a reversal adds a new one instead.
        if self.kind not in (Kind.MAXIMUM_LIFE, Kind.MAXIMUM_STAMINA):
            super().undo()
