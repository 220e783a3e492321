import secrets
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from uuid import uuid4

from django.db import models
from django.utils.functional import cached_property

from campaign.models import Campaign, Consequence, Member
from characters.models import Creature
from common.json_rows import rows_in
from rolls.models import Attempt, Roll
from rules.play.effect_states import keeps_from_its_turn
from rules.play.order import place_in_order
from rules.text import Refused, Text


class Fight(models.Model):
    """The fight in progress. It is deleted when it ends; the log remembers it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    round = models.IntegerField(default=1)  # 0 is the surprise round.
    has_begun = models.BooleanField(default=False)
    # Never a hidden slot: those are owed their turns on the side, so that nothing public waits for them.
    acting = models.ForeignKey("Slot", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Round {self.round}"

    @cached_property
    def order(self) -> list["Slot"]:
        from sessions.play import loaders  # They import the models.

        slots, combatants = loaders.slots(self.pk), loaders.combatants(self.pk)
        for slot in slots:
            slot.fight = self
            slot.roll.frozen_with(rows_in(Attempt, slot.__dict__["_attempts"]))
            slot.members = [each for each in combatants if each.slot_id == slot.pk]
        for each in combatants:
            each.creature._affected = each.__dict__["_affected"]
        return sorted(slots, key=lambda slot: slot.place)

    def reload_order(self) -> None:
        self.__dict__.pop("order", None)

    def slot_of(self, creature: Creature) -> "Slot | None":
        pk = creature.pk
        return next((slot for slot in self.order for each in slot.members if each.creature_id == pk), None)

    def acting_for(self, viewer: Member | None) -> "Slot | None":
        """Whose turn it is, as far as the viewer knows. None stands for a player."""
        seen = [slot for slot in self.order if not slot.hidden or (viewer and viewer.is_gm)]
        owed = (slot for slot in seen if slot.turns_owed)
        return next(owed, None) or next((slot for slot in seen if slot.pk == self.acting_id), None)

    @property
    def place(self) -> str:
        """Where in the order it stands, for what is laid now to end there."""
        return next((str(slot.uid) for slot in self.order if slot.pk == self.acting_id), "")

    @property
    def combatants(self) -> list["Combatant"]:
        return [member for slot in self.order for member in slot.members]

    def turn_mark(self, viewer: Member) -> str:
        """Names the turn that the viewer sees, so that two taps on "next" end only that one."""
        acting = self.acting_for(viewer)
        return f"{self.round}:{acting.uid}:{acting.turns_owed}" if acting else str(self.round)


def _draw_lot() -> int:
    return secrets.randbelow(2**31)


class Slot(models.Model):
    """A place in the order: one creature, or a band that shares its initiative."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="slots")
    uid = models.UUIDField(default=uuid4)
    roll = models.ForeignKey(Roll, models.RESTRICT, related_name="+")
    next_roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="+")
    dexterity = models.IntegerField()
    lot = models.PositiveIntegerField(default=_draw_lot)
    # The last round in which its turn came. Going by this, and not by a place in a list, skips nobody.
    had_round = models.IntegerField()
    hidden = models.BooleanField(default=False)
    turns_owed = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def members(self) -> list["Combatant"]:
        return next(slot.members for slot in self.fight.order if slot == self)

    @property
    def turn(self) -> int:
        """The round of the turn that it is having, or had last."""
        return self.had_round - max(0, self.turns_owed - 1)

    def deeds_of(self, creature_id: int) -> list[str]:
        """Since that turn began."""
        own = (
            each for each in self.members if each.creature_id == creature_id and each.acted_in == self.turn
        )
        return next((each.deeds for each in own), [])

    @property
    def creature_ids(self) -> list[int]:
        return [member.creature_id for member in self.members]

    @property
    def name(self) -> str:
        return self.name_by([member.is_standing for member in self.members])

    def name_by(self, stands: Sequence[bool]) -> str:
        """Of those who still stand, if any do."""
        standing = list(compress(self.members, stands))
        first, *rest = [member.creature for member in standing or self.members]
        if not rest:
            return first.name
        return f"{first.individual.name_without_number if first.is_monster else first} ×{1 + len(rest)}"

    @property
    def initiative(self) -> int | None:
        result = self.roll.result
        return result.total if result else None

    @property
    def place(self) -> tuple[float, int, int]:
        rolled = None if self.initiative is None else self.initiative + self.roll.hidden
        return place_in_order(rolled, self.dexterity, self.lot)

    @property
    def takes_turns(self) -> bool:
        return any(member.is_standing for member in self.members)


class Combatant(models.Model):
    slot = models.ForeignKey(Slot, models.CASCADE, related_name="combatants")
    creature = models.OneToOneField(Creature, models.CASCADE, related_name="combatant")
    fled = models.BooleanField(default=False)
    # Its `rules.play.deeds`, and the `Slot.turn` that they belong to.
    deeds = models.JSONField(default=list, db_default=[])
    acted_in = models.IntegerField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.creature.name

    @property
    def is_standing(self) -> bool:
        """It gets its turn."""
        return not (self.fled or keeps_from_its_turn(self.creature.vitals, self.creature.effects))

    @property
    def has_fled(self) -> bool:
        return self.fled or any(each.does.flees for each in self.creature.effects)


class ActionTaken(Consequence):
    """The deeds that an entry added to some combatants' turn."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="+")
    turn = models.IntegerField()
    combatant_ids = models.JSONField()
    deeds = models.JSONField()

    def __str__(self) -> str:
        return ", ".join(self.deeds)

    def undo(self) -> None:
        for each in Combatant.objects.filter(pk__in=self.combatant_ids, acted_in=self.turn):
            each.deeds = list((Counter(each.deeds) - Counter(self.deeds)).elements())
            each.save(update_fields=["deeds"])
        super().undo()


class TurnTaken(Consequence):
    """Where the fight stood before a turn was ended, by the slots' uids."""

    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="turns")
    before = models.JSONField()

    def __str__(self) -> str:
        return f"Turn in round {self.before['round']}"

    @staticmethod
    def state_of(fight: Fight) -> dict[str, object]:
        return {
            "round": fight.round,
            "acting": next((str(slot.uid) for slot in fight.order if slot.pk == fight.acting_id), None),
            "slots": {str(slot.uid): [slot.had_round, slot.turns_owed] for slot in fight.order},
        }

    def undo(self) -> None:
        fight, before = self.fight, self.before
        slots = {str(slot.uid): slot for slot in fight.order} if fight else {}
        acting = slots.get(before["acting"])
        if (
            not fight
            or fight.turns.filter(void=False, pk__gt=self.pk).exists()
            or (before["acting"] and (not acting or acting.hidden))
        ):
            raise Refused(Text("The fight has moved on since then.", "Striden har gått vidare sedan dess."))
        for uid, slot in slots.items():
            joined_since = min(slot.had_round, before["round"]), 0
            slot.had_round, slot.turns_owed = before["slots"].get(uid, joined_since)
        Slot.objects.bulk_update(slots.values(), ["had_round", "turns_owed"])
        fight.round, fight.acting = before["round"], acting
        fight.save()
        super().undo()
