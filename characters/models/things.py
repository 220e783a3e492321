from functools import cached_property
from uuid import uuid4

from django.db import models
from django.dispatch import Signal

from campaign.actions.withdrawal import withdraw
from campaign.change import CampaignChange
from campaign.models import Campaign, Consequence
from rules.gear.things import Thing
from rules.text import Text

thing_changed = Signal()
"""Sent with `changing` and `thing`, for the sheets of those who hold it."""


class MagicThing(models.Model):
    """A magic thing or a valuable: in the GM's library, or a copy that is out in the world.

    An `Item` that stands for one holds only what the players know of it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="magic_things")
    # Names it in hoards.
    uid = models.UUIDField(default=uuid4)
    stored = models.JSONField()
    in_library = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    identified = models.BooleanField(default=False)
    charges_spent = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.thing.name)

    @cached_property
    def thing(self) -> Thing:
        return Thing.model_validate(self.stored)

    def hold(self, thing: Thing) -> "MagicThing":
        self.stored, self.thing = thing.model_dump(mode="json", exclude_defaults=True), thing
        return self

    @property
    def charges_left(self) -> int | None:
        return None if self.thing.uses is None else max(0, self.thing.uses - self.charges_spent)

    @property
    def known_fields(self) -> dict[str, object]:
        """Those of its `Item`. A potion and a scroll show how they are used, but a wand does not."""
        thing, is_known = self.thing, self.identified
        return {
            "table": thing.table,
            "key": thing.key,
            "name": str(thing.name if is_known else thing.looks),
            "enchantment": thing.enchantment if is_known else 0,
            "bonuses": thing.bonuses if is_known else {},
            "use": thing.use if is_known or thing.is_used_up else "",
        }

    def set_identified(self, identified: bool) -> None:
        self.identified = identified
        self.save(update_fields=["identified"])
        self.dress_items()

    def dress_items(self) -> None:
        """A player's own note stays."""
        told: Text = self.thing.description
        self.items.update(**self.known_fields)
        if self.identified:
            self.items.filter(note="").update(note=str(told))
        else:
            self.items.filter(note__in=[told.en, told.sv]).update(note="")


class Identification(Consequence):
    thing = models.ForeignKey(MagicThing, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Identification of {self.thing_id}"

    def undo(self) -> None:
        self.thing.set_identified(False)
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        withdraw(changing, self.entry)
        thing_changed.send(MagicThing, changing=changing, thing=self.thing)


class ChargeSpent(Consequence):
    thing = models.ForeignKey(MagicThing, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"A charge of {self.thing_id}"

    def undo(self) -> None:
        MagicThing.objects.filter(pk=self.thing_id).update(charges_spent=models.F("charges_spent") - 1)
        super().undo()
