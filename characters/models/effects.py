from functools import cached_property
from typing import ClassVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce
from pydantic import TypeAdapter

from campaign.change import CampaignChange
from campaign.models import Consequence, LogEntry
from rules.play.effect_states import EffectState

EFFECT_STATE = TypeAdapter(EffectState)
_LAST_ROUND = Coalesce("ends_at", 2**63 - 1, output_field=models.BigIntegerField())


class OnTheClock(models.Model):
    """A row of a log entry that names a round on the campaign's clock. It moves if earlier time is undone."""

    clock_field: ClassVar[str]

    class Meta:
        abstract = True

    @classmethod
    def move_since(cls, entry: LogEntry, rounds: int) -> None:
        later = cls._default_manager.filter(models.Q(entry__campaign=entry.campaign_id, entry__gt=entry))
        later.update(**{cls.clock_field: F(cls.clock_field) + rounds})


class ActiveEffectManager(models.Manager["ActiveEffect"]):
    def active(self) -> models.QuerySet["ActiveEffect"]:
        """Running out is read off the clock, so that undoing time brings an effect back."""
        rows = self.alias(last_round=_LAST_ROUND).filter(void=False, ended=False)
        return rows.filter(last_round__gt=F("creature__campaign__rounds_passed"))

    def note_endings(self, rows: Q) -> None:
        """Call when the endings of these have changed."""
        self.filter(rows).update(ended=has_ending())


def has_ending() -> Exists:
    return Exists(Ending.objects.filter(ongoing=OuterRef("pk"), void=False))


class ActiveEffect(Consequence, OnTheClock):
    """A stored `rules.play.effect_states.EffectState`."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="ongoing")
    stored = models.JSONField()
    ends_at = models.BigIntegerField(null=True)
    # Follows from its endings, and spares a sheet the look through years of old stances.
    ended = models.BooleanField(default=False, db_default=False)

    objects = ActiveEffectManager()
    clock_field = "ends_at"

    class Meta:
        db_table = "characters_ongoing"
        ordering = ["id"]
        indexes = [
            models.Index("creature", _LAST_ROUND, condition=Q(void=False, ended=False), name="not_ended")
        ]

    def __str__(self) -> str:
        return str(self.lasting.name)

    @cached_property
    def lasting(self) -> EffectState:
        return EFFECT_STATE.validate_python(self.stored)

    def is_spent_by(self, now: int) -> bool:
        """Its rounds have passed on the clock. One that was laid in a fight still waits for its place."""
        return self.ends_at is not None and self.lasting.rounds_left(self.ends_at - now) <= 0

    def undo(self) -> None:
        self.caused.update(void=True)
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        from characters.vitals.history import sheet_changed  # It imports the models.

        sheet_changed(changing, [self.creature])


class Ending(Consequence):
    ongoing = models.ForeignKey(ActiveEffect, models.CASCADE, related_name="endings")

    def __str__(self) -> str:
        return f"End of {self.ongoing_id}"

    def undo(self) -> None:
        super().undo()
        ActiveEffect.objects.note_endings(Q(pk=self.ongoing_id))

    def after_undo(self, changing: CampaignChange) -> None:
        self.ongoing.after_undo(changing)
