"""Drains and lapses."""

from django.db import models

from campaign.models import Consequence, LogEntry
from characters.models.decisions import PendingDecision, undo_first
from characters.models.improvements import Improvement
from rules.character.build import ATTRIBUTE_LOSS
from rules.character.choices import ONCE_ONLY


class DueLoss(PendingDecision):
    """A loss whose player is to choose what goes."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="due_losses")
    cause = models.CharField(max_length=10)

    def __str__(self) -> str:
        return self.cause

    def resting_entries(self) -> list[LogEntry]:
        """What a blow drained goes with the blow. A drain that the GM left open is undone step by step."""
        return [self.settled_in] if self.step and self.settled_in and not self.settled_in.is_reversed else []


class Loss(Consequence):
    """Points to the purchase that was lost, or to the row that stands for a lost attribute point."""

    improvement = models.ForeignKey(Improvement, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.improvement)

    def undo(self) -> None:
        row = self.improvement
        key = "attribute" if row.key == ATTRIBUTE_LOSS else row.key
        later = Improvement.objects.filter(creature=row.creature_id, void=False, entry__gt=self.entry_id)
        # Getting it back as well would double what is learnt once, or pass the attributes' cap.
        if key in (*ONCE_ONLY, "attribute") and (again := later.filter(key=key, target=row.target).last()):
            raise undo_first(again.entry)
        row.lost_in = None
        row.save(update_fields=["lost_in"])
        super().undo()


class FaithChange(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="faith_changes")
    before = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"from {self.before}"

    def undo(self) -> None:
        if later := self.creature.faith_changes.filter(void=False, pk__gt=self.pk).last():
            raise undo_first(later.entry)
        self.creature.faith = self.before
        self.creature.save(update_fields=["faith"])
        super().undo()
