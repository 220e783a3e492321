from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaign.models import LogEntry


class Roll(models.Model):
    """The question: which dice, with what added, against what. Whoever may see its entry may see it."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="rolls")
    purpose = models.CharField(max_length=30)
    dice = models.CharField(max_length=200)
    modifier = models.IntegerField(default=0)
    dc = models.IntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.purpose}: {self.dice}"


class Attempt(models.Model):
    """One answer to a roll."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="attempts")
    faces = ArrayField(models.PositiveSmallIntegerField())
    typed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return ", ".join(map(str, self.faces))
