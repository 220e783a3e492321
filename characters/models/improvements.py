from django.db import models

from campaign.models import Consequence, LogEntry
from rolls.models import Roll
from rules.character import build
from rules.text import Refused, Text


class Improvement(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="improvements")
    key = models.CharField(max_length=30)
    target = models.CharField(max_length=130, blank=True)
    paid = models.PositiveSmallIntegerField()
    die = models.PositiveSmallIntegerField(null=True)
    # A purchase that is undone and made again shares its roll with the first.
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="+")
    lost_in = models.ForeignKey(LogEntry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.choice.code

    @property
    def choice(self) -> build.Choice:
        return build.Choice(self.key, self.target)

    def as_rule(self) -> build.Improvement:
        return build.Improvement(self.choice, self.paid, self.die, lost=self.lost_in_id is not None)

    def undo(self) -> None:
        if self.lost_in_id:
            raise Refused(
                Text(
                    "It has since been drained or forfeited. Undo that first.",
                    "Det har sedan dess sugits bort eller förverkats. Ångra det först.",
                )
            )
        super().undo()
