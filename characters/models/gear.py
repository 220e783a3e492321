from typing import Any

from django.db import models

from accounts.models import SWEDISH
from campaign.models import Consequence
from common.fields import MAX_ID
from rules.character.build import Gear
from rules.gear.shopping import counted
from rules.tables.book import Rulebook
from rules.tables.entries import Goods
from rules.text import Refused, Text

_LIKENESS = ("table", "key", "name", "note", "enchantment", "bonuses", "use", "thing_id")


class Item(models.Model):
    """A stack of like things. It stays when its quantity reaches 0, so that history can refer to it."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="items")
    table = models.CharField(max_length=10)
    key = models.CharField(max_length=60, blank=True)
    name = models.CharField(max_length=200, blank=True, db_collation=SWEDISH)
    note = models.TextField(blank=True)
    quantity = models.PositiveIntegerField(default=1)
    equipped = models.BooleanField(default=False)
    enchantment = models.SmallIntegerField(default=0)
    bonuses = models.JSONField(default=dict)
    # A key of `rules.gear.things.USES`, if the players know that it can be used.
    use = models.CharField(max_length=10, blank=True, default="", db_default="")
    thing = models.ForeignKey("MagicThing", models.CASCADE, null=True, related_name="items")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or self.key

    def as_rule(self) -> Gear:
        return Gear(self.table, self.key, self.name, self.equipped, self.enchantment, self.bonuses)

    @property
    def likeness(self) -> dict[str, Any]:
        """The fields that make two things alike. An altered thing joins another stack."""
        return {field: getattr(self, field) for field in _LIKENESS}

    @property
    def can_be_equipped(self) -> bool:
        return self.table != "items" or bool(self.bonuses)

    @property
    def can_be_tried_on(self) -> bool:
        """Whatever is not the shop's, or the button would tell which things are magic."""
        return self.can_be_equipped or not (self.key or self.use)

    def label(self, book: Rulebook) -> Text:
        return self.as_rule().label(book)

    def goods(self, book: Rulebook) -> Goods | None:
        return book.goods(self.table).get(self.key)

    def rivals(self) -> "models.QuerySet[Item]":
        """The armour, shield or weapon that is in this one's place."""
        others = Item.objects.filter(creature_id=self.creature_id, table=self.table).exclude(pk=self.pk)
        return others.none() if self.table == "items" else others.filter(equipped=True, quantity__gt=0)

    def last_put_on(self, before: int = MAX_ID) -> "ItemChange | None":
        """In an entry before that one. One that stands goes before one that is undone."""
        return self.changes.filter(equipped=True, entry__lt=before).order_by("void", "-id").first()


class ItemChange(Consequence):
    item = models.ForeignKey(Item, models.CASCADE, related_name="changes")
    quantity = models.IntegerField(default=0)
    # For each piece, if they were bought.
    paid = models.PositiveBigIntegerField(null=True)
    # What the item became, if it was put on or taken off.
    equipped = models.BooleanField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.quantity:+d} {self.item}"

    def displaced(self) -> Item | None:
        """What was taken off for this to be put on. If that is gone, what it had displaced, and so on."""
        taken_off = ItemChange.objects.filter(
            entry=self.entry_id,
            equipped=False,
            item__creature=self.item.creature_id,
            item__table=self.item.table,
        ).first()
        if not taken_off or self.item.table == "items":
            return None
        return taken_off.item if taken_off.item.quantity else taken_off._stand_in()

    def _stand_in(self) -> Item | None:
        put_on = self.item.last_put_on(before=self.entry_id)
        return put_on.displaced() if put_on else None

    def undo(self) -> None:
        item, book = self.item, self.entry.campaign.book
        if item.key and not item.goods(book):
            raise Refused(Text("That house rule has been deleted.", "Den husregeln är borttagen."))
        if item.quantity < self.quantity:
            reason = Text(
                "{name} no longer has {what}. Undo what became of it first.",
                "{name} har inte kvar {what}. Ångra först det som hände sedan.",
            )
            raise Refused(
                reason.format(name=item.creature.called, what=counted(item.label(book), self.quantity))
            )
        item.quantity -= self.quantity
        if self.equipped is not None:
            item.equipped = not self.equipped and not item.rivals().exists()
        cannot_go_back_on = self.equipped is False and item.equipped and not item.quantity
        item.equipped = item.equipped and item.quantity > 0
        item.save(update_fields=["quantity", "equipped"])
        if cannot_go_back_on and (stand_in := self._stand_in()):
            stand_in.equipped = True
            stand_in.save(update_fields=["equipped"])
        super().undo()


class StartingGold(Consequence):
    """The creature has had its starting gold: rolled, set by the GM, or brought in a file."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="starting_gold")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["creature"], condition=models.Q(void=False), name="starting_gold_once"
            )
        ]

    def __str__(self) -> str:
        return f"Starting gold of {self.creature_id}"
