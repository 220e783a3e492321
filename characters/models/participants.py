from django.db import models

from campaign.models import LogEntry
from characters.models.vitals import VitalEvent
from rolls.models import Roll


class RollParticipant(models.Model):
    """A roll affects this creature, so its fate may have the roll made again."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="participants")
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="participations")
    is_roller = models.BooleanField(default=False)
    asks_for_fate = models.BooleanField(default=False)

    class Meta:
        db_table = "characters_stake"
        ordering = ["id"]
        indexes = [
            models.Index(fields=["creature"], condition=models.Q(asks_for_fate=True), name="fate_asked")
        ]

    def __str__(self) -> str:
        return f"{self.creature_id} in {self.roll_id}"


class DeathSave(models.Model):
    """The save that one wound calls for. `kind` follows the dying option as it was then."""

    wound = models.ForeignKey(VitalEvent, models.CASCADE, related_name="+")
    roll = models.OneToOneField(Roll, models.CASCADE, related_name="death_save")
    kind = models.CharField(max_length=30)
    # The line in the history that says how it went, which changes with the save.
    told_in = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Save for {self.wound_id}"
