from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q

from campaign.models import Consequence, LogEntry
from rules.text import Refused, Text

AnyDecision = TypeVar("AnyDecision", bound="PendingDecision", covariant=True)


class PendingDecisionManager(models.Manager[AnyDecision]):
    def open(self) -> models.QuerySet[AnyDecision]:
        return self.filter(Q(settled_in=None) | Q(settled_in__reversal__isnull=False), void=False)


class PendingDecision(Consequence):
    """Something that waits for a decision. Undoing the decision opens it again."""

    settled_in = models.ForeignKey(LogEntry, models.RESTRICT, null=True, related_name="+")

    objects: ClassVar[PendingDecisionManager[Self]] = PendingDecisionManager()

    class Meta:
        abstract = True
        ordering = ["id"]

    def settle(self, entry: LogEntry) -> None:
        self.settled_in = entry
        self.save(update_fields=["settled_in"])

    def undo(self) -> None:
        if self.settled_in and not self.settled_in.is_reversed:
            raise undo_first(self.settled_in)
        super().undo()


def undo_first(later: LogEntry) -> Refused:
    return Refused(Text("Undo this first: {what}", "Ångra först det här: {what}").format(what=later.text))
