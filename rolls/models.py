from collections.abc import Iterable
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaign.models import Campaign, Consequence, LogEntry, Member
from rules.dice import Dice, parse
from rules.numbers import Part
from rules.play.checks import PERFECT
from rules.play.questions import Result, judge, overruled
from rules.text import Text


class Audience(models.TextChoices):
    """Who sees a roll, besides the GM."""

    ALL = "all"
    ROLLER = "roller"
    BLIND = "blind"  # The roller knows only that it was rolled.
    GM = "gm"


class State(models.TextChoices):
    UNROLLED = "unrolled"
    UNDECIDED = "undecided"  # The die is seen, and the outcome waits for "boost" or "keep".
    DONE = "done"
    SUSPENDED = "suspended"  # Void for now: it hangs on a roll that is undecided.


class Roll(Consequence):
    """The question: which dice, with what added, against what. It is void once it no longer follows."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="rolls")
    # The entry's, so that finding the rolls that wait does not take longer for those of other campaigns.
    campaign = models.ForeignKey(
        Campaign, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    purpose = models.CharField(max_length=30)
    label_en = models.TextField(blank=True)
    label_sv = models.TextField(blank=True)
    dice = models.CharField(max_length=200)
    modifier = models.IntegerField(default=0)
    stored_parts = models.JSONField(default=list)
    # What unidentified things add. It is in no total that a player gets.
    hidden = models.IntegerField(default=0, db_default=0)
    dc = models.IntegerField(null=True)
    dc_secret = models.BooleanField(default=False)
    is_test = models.BooleanField(default=False)
    perfect_from = models.PositiveSmallIntegerField(default=PERFECT)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.ALL)
    state = models.CharField(max_length=10, choices=State, default=State.DONE)
    # Open to fate while this is the campaign's scene. Rolls made away from the table have none.
    scene = models.PositiveIntegerField(null=True)
    offered_to_fate = models.BooleanField(default=False)
    overruled_total = models.IntegerField(null=True)
    overruled_success = models.BooleanField(null=True)

    _tries: "list[Attempt] | None" = None
    _result: Result | None = None

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["campaign", "audience", "entry"],
                condition=models.Q(void=False) & (~models.Q(state="done") | models.Q(offered_to_fate=True)),
                name="rolls_that_wait",
            )
        ]

    def __str__(self) -> str:
        return f"{self.purpose}: {self.dice}"

    @property
    def label(self) -> Text:
        return Text(self.label_en, self.label_sv)

    @property
    def notation(self) -> Dice:
        return parse(self.dice)

    @property
    def parts(self) -> list[Part]:
        return [Part(Text(en, sv), amount) for en, sv, amount in self.stored_parts]

    def set_parts(self, parts: Iterable[Part]) -> None:
        self.stored_parts = [[part.label.en, part.label.sv, part.amount] for part in parts]
        self.modifier = sum(part.amount for part in self.parts)

    @property
    def tries(self) -> "list[Attempt]":
        return list(self.attempts.all()) if self._tries is None else self._tries

    @property
    def latest(self) -> "Attempt | None":
        tries = self.tries
        return tries[-1] if tries else None

    def frozen_with(self, attempts: "Iterable[Attempt]") -> Self:
        """Until it is refreshed, it takes its own among `attempts` for all that it has, and judges once."""
        self._tries = [attempt for attempt in attempts if attempt.roll_id == self.pk]
        self._result = self.judged(self.dc)
        return self

    def forget_tries(self) -> None:
        self._tries = None
        self.__dict__.get("_prefetched_objects_cache", {}).pop("attempts", None)

    def refresh_from_db(self, *args: Any, **options: Any) -> None:
        self.forget_tries()
        super().refresh_from_db(*args, **options)

    def judged(self, dc: int | None) -> Result | None:
        if not (attempt := self.latest):
            return None
        modifier = self.modifier + attempt.boost
        result = judge(
            self.notation,
            attempt.faces,
            modifier,
            dc,
            is_test=self.is_test,
            perfect_from=self.perfect_from,
            hidden=self.hidden,
        )
        return overruled(result, dc, self.overruled_total, self.overruled_success)

    @property
    def result(self) -> Result | None:
        if self.state != State.DONE:
            return None
        return self.judged(self.dc) if self._tries is None else self._result


class Attempt(models.Model):
    """One answer to a roll. The latest stands; a boost stays with the one that it was for."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="attempts")
    faces = ArrayField(models.PositiveSmallIntegerField())
    typed = models.BooleanField(default=False)
    boost = models.PositiveSmallIntegerField(default=0)
    boost_faces = ArrayField(models.PositiveSmallIntegerField(), default=list)
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # When it was rolled, or later decided. Unknown for those from an archive or an earlier version.
    told_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return ", ".join(map(str, self.faces))
