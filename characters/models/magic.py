"""Which spells are known, which can be learnt, and what is prayed for."""

from django.db import models

from campaign.models import Consequence
from characters.models.decisions import PendingDecision

MAX_WISH = 200


class KnownSpell(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="known_spells")
    key = models.CharField(max_length=60)
    # One of the four to start with. Spells that come with an uploaded character count as such.
    from_master = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["creature", "key"], condition=models.Q(void=False), name="spell_is_known_once"
            )
        ]

    def __str__(self) -> str:
        return self.key


class AvailableSpell(PendingDecision):
    """A text or a teacher that the GM has provided. It is settled by being learnt or withdrawn."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="available_spells")
    key = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.key


class FailedStudy(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="failed_studies")
    key = models.CharField(max_length=60)
    day = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.key}, day {self.day}"


class Prayer(PendingDecision):
    """A wish for an unlisted miracle, which waits for the GM to grade it."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="prayers")
    wish = models.CharField(max_length=MAX_WISH)

    def __str__(self) -> str:
        return self.wish
