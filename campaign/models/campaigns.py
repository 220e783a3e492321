from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import SWEDISH, User
from rules.options import Options
from rules.play import clock
from rules.tables.book import BOOK, Rulebook

MAX_NAME = 80
RESTORABLE_FOR = timedelta(days=30)


def oldest_restorable() -> datetime:
    return timezone.now() - RESTORABLE_FOR


class Campaign(models.Model):
    name = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)
    description = models.TextField(blank=True)
    stored_options = models.JSONField(default=dict)
    rounds_passed = models.BigIntegerField(default=0)
    in_session = models.BooleanField(default=False)
    # Spares a table without a map all queries for one.
    shows_map = models.BooleanField(default=False, db_default=False)
    # Rolls stay open to fate until the scene changes.
    scene = models.PositiveIntegerField(default=0)
    # Everyone counts only the changes that they may see, so a secret leaves no gap: see `Member.revision`.
    gm_revision = models.BigIntegerField(default=0)
    public_revision = models.BigIntegerField(default=0)
    # All changes, so that the server can tell whether it has heard of each. Nobody is shown it.
    change_count = models.BigIntegerField(default=0, db_default=0)
    # Whose quota it counts against. It gives no rights.
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="owned_campaigns")
    stored_bytes = models.BigIntegerField(default=0, db_default=0)
    # What `stored_bytes` was last found to be. None if that no longer holds.
    measured_bytes = models.BigIntegerField(null=True)
    house_rules_version = models.UUIDField(null=True)
    creation_token = models.UUIDField(null=True, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home:party", args=[self.pk])

    @cached_property
    def options(self) -> Options:
        return Options.model_validate(self.stored_options)

    @property
    def book(self) -> Rulebook:
        """The game's tables with this campaign's house rules."""
        return _amended_book(self.pk, self.house_rules_version) if self.house_rules_version else BOOK

    @property
    def day(self) -> int:
        return clock.day_of(self.rounds_passed)

    @property
    def minutes_into_day(self) -> int:
        return clock.minutes_into_day(self.rounds_passed)

    def note_changed_house_rules(self) -> None:
        self.house_rules_version = uuid4()
        self.save(update_fields=["house_rules_version"])


@lru_cache(maxsize=256)
def _amended_book(campaign_id: int, version: UUID) -> Rulebook:
    rules = HouseRule.objects.filter(campaign_id=campaign_id).order_by("id")
    return BOOK.amended(rules.values_list("table", "key", "fields"))


class HouseRule(models.Model):
    """A row for `Rulebook.amended`: an entry of the campaign's own, or changed figures of the book's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_rules")
    table = models.CharField(max_length=20)
    key = models.CharField(max_length=60)
    fields = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "table", "key"], name="one_rule_per_key")]

    def __str__(self) -> str:
        return f"{self.table}.{self.key}"


class Cover(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Cover of campaign {self.campaign_id}"
