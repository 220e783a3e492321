from django.db import models

from campaign.models import Consequence
from rules.character.build import Bonus
from rules.text import Refused, Text


class Adjustment(Consequence):
    """The GM's named bonus or penalty on one of `Rulebook.numbers`."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="adjustments")
    number = models.CharField(max_length=70)
    amount = models.SmallIntegerField()
    label = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label

    def as_rule(self) -> Bonus:
        return Bonus(self.number, self.amount, Text.same(self.label))


class AdjustmentEnded(Consequence):
    adjustment = models.ForeignKey(Adjustment, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"End of {self.adjustment_id}"

    def undo(self) -> None:
        if self.adjustment.entry.is_reversed:
            raise Refused(
                Text(
                    "Giving it has been undone, so it cannot return.",
                    "Tilldelningen är ångrad, så den kan inte komma tillbaka.",
                )
            )
        Adjustment.objects.filter(pk=self.adjustment_id).update(void=False)
        super().undo()
