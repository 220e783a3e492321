from django.db import models

from campaign.models import Consequence
from rolls.models import Roll
from rules.vitals import Event, Kind


class VitalEvent(Consequence):
    """A stored `rules.vitals.Event`. A creature's vitals are the fold of those that are not void."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="vital_events")
    kind = models.CharField(max_length=30)
    amount = models.IntegerField(default=0)
    face = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=60, blank=True)
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"

    def as_rule(self) -> Event:
        return Event(Kind(self.kind), self.amount, self.face, self.key)

    def undo(self) -> None:
        # Later events were met with this maximum, so a reversal adds a new one instead.
        if self.kind not in (Kind.MAXIMUM_LIFE, Kind.MAXIMUM_STAMINA):
            super().undo()
