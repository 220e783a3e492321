from django.db import models

from campaign.models import LogEntry


class Currency(models.TextChoices):
    IMPROVEMENT = "improvement"
    FATE = "fate"
    HERO = "hero"
    COPPER = "copper"


class LedgerEntry(models.Model):
    """Only ever appended. Who, why and when stand in its log entry."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="ledger", db_index=False)
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="ledger_entries")
    currency = models.CharField(max_length=12, choices=Currency)
    sequence = models.PositiveIntegerField()
    amount = models.BigIntegerField()
    balance_after = models.PositiveBigIntegerField()
    # Level follows the FP received, which spending and refunds leave alone.
    is_award = models.BooleanField(default=False)
    received_after = models.PositiveBigIntegerField()
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")

    class Meta:
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["creature", "currency", "sequence"], name="ledger_sequence")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+d} {self.currency}"
