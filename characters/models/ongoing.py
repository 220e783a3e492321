from functools import cached_property

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from pydantic import TypeAdapter

from campaign.models import Consequence
from rules.play.lasting import Lasting

LASTING = TypeAdapter(Lasting)


class OngoingManager(models.Manager["Ongoing"]):
    def active(self) -> models.QuerySet["Ongoing"]:
        """Running out is read off the clock, so that undoing time brings an effect back."""
        has_time_left = Q(ends_at=None) | Q(ends_at__gt=F("creature__campaign__rounds_passed"))
        ended = Ending.objects.filter(ongoing=OuterRef("pk"), void=False)
        return self.filter(has_time_left, ~Exists(ended), void=False, known_ended=False)

    def note_endings(self, campaign_id: int) -> None:
        endings = Ending.objects.filter(entry__campaign=campaign_id, void=False)
        self.filter(pk__in=endings.values("ongoing")).update(known_ended=True)


class Ongoing(Consequence):
    """A stored `rules.play.lasting.Lasting`."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="ongoing", db_index=False)
    stored = models.JSONField()
    ends_at = models.BigIntegerField(null=True)
    # Only spares a sheet the look through years of ended stances. The endings decide.
    known_ended = models.BooleanField(default=False, db_default=False)

    objects = OngoingManager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["creature", "ends_at"]),
            models.Index(
                fields=["creature", "ends_at"], condition=Q(void=False, known_ended=False), name="not_ended"
            ),
        ]

    def __str__(self) -> str:
        return str(self.lasting.name)

    @cached_property
    def lasting(self) -> Lasting:
        return LASTING.validate_python(self.stored)

    def undo(self) -> None:
        self.caused.update(void=True)
        super().undo()


class Ending(Consequence):
    ongoing = models.ForeignKey(Ongoing, models.CASCADE, related_name="endings")

    def __str__(self) -> str:
        return f"End of {self.ongoing_id}"

    def undo(self) -> None:
        Ongoing.objects.filter(pk=self.ongoing_id).update(known_ended=False)
        super().undo()
