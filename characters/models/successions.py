from django.db import models

from campaign.models import Member
from characters.models.creatures import Character


class Succession(models.Model):
    """The GM's leave to replace a character in the hall of memory. It is deleted when it is used."""

    predecessor = models.OneToOneField(Character, models.CASCADE, related_name="succession")
    player = models.ForeignKey(Member, models.CASCADE, related_name="successions")
    points = models.PositiveIntegerField()
    inherits_coins = models.BooleanField()
    inherits_gear = models.BooleanField()

    def __str__(self) -> str:
        return f"After {self.predecessor_id}"
