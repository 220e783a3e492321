from collections.abc import Sequence
from functools import cached_property

from django.db import models

from accounts.models import SWEDISH
from adventures.models.places import Place
from campaign.change import CampaignChange
from campaign.models import Campaign, Consequence, LogEntry
from characters.models import Item
from journal.models import MAX_TITLE
from rules.gear.hoards import Contents, Lot


class Hoard(models.Model):
    """As it is prepared, with its dice unrolled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hoards")
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="hoards")
    name = models.CharField(max_length=MAX_TITLE, db_collation=SWEDISH)
    stored = models.JSONField()
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def contents(self) -> Contents:
        return Contents.model_validate(self.stored)


class Loot(models.Model):
    """A card at the table. It is the GM's until it is shown, and from then on its things lie in the stash."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="loot", db_index=False)
    hoard = models.ForeignKey(Hoard, models.SET_NULL, null=True, related_name="loot")
    copper = models.PositiveBigIntegerField()
    # What the bestiary says of the fallen's treasure, for the GM.
    hint = models.TextField(blank=True)
    is_shown = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "is_open"])]

    def __str__(self) -> str:
        return f"Loot {self.pk}"


class LootLine(models.Model):
    """Before the card is shown it has a lot, and afterwards each stack that came of the lots has a line."""

    loot = models.ForeignKey(Loot, models.CASCADE, related_name="lines")
    stored = models.JSONField(default=dict)
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")
    quantity = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Line {self.pk}"

    @property
    def lot(self) -> Lot:
        return Lot.model_validate(self.stored)


class LootShowing(Consequence):
    loot = models.ForeignKey(Loot, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Showing of loot {self.loot_id}"

    def resting_entries(self) -> Sequence[LogEntry]:
        claims = Claim.objects.filter(line__loot=self.loot_id, void=False).select_related("entry")
        return [each.entry for each in claims.order_by("-id")]

    def undo(self) -> None:
        Loot.objects.filter(pk=self.loot_id).update(is_shown=False, is_open=True)
        LootLine.objects.filter(loot=self.loot_id, item__isnull=False).update(quantity=0)
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        changing.notify("journal", "adventures")


class Claim(Consequence):
    """Someone took one of a line."""

    line = models.ForeignKey(LootLine, models.CASCADE, related_name="claims")

    def __str__(self) -> str:
        return f"Claim on line {self.line_id}"
