from django.db import models

from accounts.models import SWEDISH
from rules.build import Gear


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

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or self.key

    def as_rule(self) -> Gear:
        return Gear(self.table, self.key, self.name, self.equipped, self.enchantment, self.bonuses)
