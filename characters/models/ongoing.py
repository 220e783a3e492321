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
        return self.filter(has_time_left, ~Exists(ended), void=False)


class Ongoing(Consequence):
    """A stored `rules.play.lasting.Lasting`."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="ongoing", db_index=False)
    stored = models.JSONField()
    ends_at = models.BigIntegerField(null=True)

    objects = OngoingManager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["creature", "ends_at"])]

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
