from typing import ClassVar

from django.db import models

from accounts.models import SWEDISH
from campaign.models import LogEntry
from characters.models import Character, Creature, Currency
from characters.models.creatures import CreatureManager
from characters.models.decisions import PendingDecision
from sessions.models.table import MAX_TITLE, GameSession


class StashManager(CreatureManager["Stash"]):
    def get_queryset(self) -> models.QuerySet["Stash"]:
        return models.QuerySet(self.model, using=self._db).filter(is_stash=True)


class Stash(Creature):
    """The party's purse and things. A creature to the ledger and the stacks; no other manager finds it."""

    objects: ClassVar[StashManager] = StashManager()

    class Meta:
        proxy = True

    @property
    def purse(self) -> int:
        last = self.ledger.filter(currency=Currency.COPPER).last() if self.pk else None
        return last.balance_after if last else 0


class WrapUp(models.Model):
    """What the GM filled in. It stays when it is undone, as the start of the next attempt."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="wrap_ups")
    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="+")
    # The awards and the loot, which are reversed with it.
    parts = models.ManyToManyField(LogEntry, related_name="+")
    void = models.BooleanField(default=False)
    improvement = models.PositiveIntegerField()
    fate = models.PositiveIntegerField()
    copper = models.PositiveBigIntegerField()
    finds = models.TextField(blank=True)
    recap = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["session"], condition=models.Q(void=False), name="one_wrap_up")
        ]

    def __str__(self) -> str:
        return f"Wrap-up of {self.session_id}"


class Share(models.Model):
    """One character's line in a wrap-up. Without points of its own it gets what all who were there get."""

    wrap_up = models.ForeignKey(WrapUp, models.CASCADE, related_name="shares")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    present = models.BooleanField()
    improvement = models.PositiveIntegerField(null=True)
    fate = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"Share of {self.character_id}"


class Reward(PendingDecision):
    """The FP of a quest that is done, which the next wrap-up offers."""

    title = models.CharField(max_length=MAX_TITLE, db_collation=SWEDISH)
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.title
