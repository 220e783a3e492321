"""Which spells are known, and which can be learnt."""

from django.db import models

from campaign.models import Consequence


class KnownSpell(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="known_spells")
    key = models.CharField(max_length=60)
    from_master = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["creature", "key"], condition=models.Q(void=False), name="spell_is_known_once"
            )
        ]

    def __str__(self) -> str:
        return self.key
