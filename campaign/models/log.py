from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.manager import BaseManager
from django.dispatch import Signal
from django.utils import timezone

from campaign.fulltext import stored_words
from campaign.models.campaigns import Campaign
from campaign.models.log_kinds import LogKind
from campaign.models.members import Member, Role
from rules.text import Text

if TYPE_CHECKING:
    from campaign.change import CampaignChange


class Undo(models.TextChoices):
    """Who may reverse a log entry."""

    NOBODY = "nobody"
    GM = "gm"
    AUTHOR = "author"  # as a slip; the GM always


class Log(BaseManager["LogEntry"]):
    """Behind `LogEntry.objects`, `campaign.log` and `creature.history`.

    It has no `filter`, `get` or `first`, so nothing is read until the caller has said for whose eyes.
    """

    _queryset_class = QuerySet

    def seen_by(self, viewer: Member, *, removed_too: bool = False) -> QuerySet["LogEntry"]:
        """`removed_too` adds the messages that the viewer has removed, and so may put back."""
        return self.seen_from(viewer.pk, removed_too=removed_too, **standing_of(viewer))

    def seen_from(
        self, member_id: int, *, role: str, open_sheets: bool, in_person: bool, removed_too: bool = False
    ) -> QuerySet["LogEntry"]:
        """As `seen_by`, in the parts that a prepared query needs."""
        is_whisper = Q(kind=LogKind.MESSAGE, secret=True)
        hears = (Q(actor=member_id) | Q(message__to=member_id)) if in_person else Q(pk__in=())
        own_removed = Q(message__removed_by=member_id) if removed_too and in_person else Q(pk__in=())
        kept = self.unfiltered().filter(Q(message__removed_by=None) | own_removed)
        if role == Role.GM:
            return kept.filter(~is_whisper | hears)
        is_known = Q(secret=False) | Q(confidant=member_id)
        if not (role == Role.PLAYER and open_sheets):
            is_known &= Q(at_table=True) | self._is_about_no_closed_sheet(member_id, role)
        return kept.filter((is_whisper & hears) | (~is_whisper & is_known))

    def _is_about_no_closed_sheet(self, member_id: int, role: str) -> Q:
        """An entry about several is seen by whoever may read one of them."""
        lines = LogEntry.creatures.through.objects.filter(logentry=OuterRef("pk"))
        plays = Q(creature__character__owner=member_id) | Q(creature__character__borrower=member_id)
        readable = lines.filter(plays | Q(creature__is_stash=True)) if role == Role.PLAYER else lines.none()
        return Q(Exists(readable)) | ~Q(Exists(lines))

    def told_to_all(self) -> QuerySet["LogEntry"]:
        """What the table showed to everyone, spectators included."""
        return self.unfiltered().filter(at_table=True, secret=False, message__removed_by=None)

    def unfiltered(self) -> QuerySet["LogEntry"]:
        """With every secret and whisper. For bookkeeping, and never for showing."""
        return self.get_queryset()

    def all(self) -> NoReturn:
        raise TypeError("Say who reads the log: seen_by(viewer), told_to_all() or unfiltered().")


def standing_of(viewer: Member) -> dict[str, Any]:
    open_sheets = viewer.campaign.options.open_sheets
    return {"role": viewer.role, "open_sheets": open_sheets, "in_person": not viewer.viewed_by}


class LogEntry(models.Model):
    """Who did what, when and why. It is worded when it happens, so later renaming never rewrites it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    actor = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    # Whom it was done to. Their name ends the text, but is not stored in it: it goes with their account.
    subject = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=30)
    text_en = models.TextField()
    text_sv = models.TextField()
    reason = models.TextField(blank=True)
    secret = models.BooleanField(default=False)
    confidant = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    at_table = models.BooleanField(default=False)
    link = models.CharField(max_length=200, blank=True)
    undo = models.CharField(max_length=10, choices=Undo, default=Undo.NOBODY)
    in_play = models.BooleanField(default=False)
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    created_at = models.DateTimeField(default=timezone.now)
    words = stored_words("text_sv", "text_en", "reason")

    objects = Log()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"]), GinIndex(fields=["words"])]

    def __str__(self) -> str:
        return str(self.text)

    @property
    def text(self) -> Text:
        text = Text(self.text_en, self.text_sv)
        return Text.join([text, Text.same(self.subject.name)], " ") if self.subject else text

    @property
    def is_whisper(self) -> bool:
        return self.secret and self.kind == LogKind.MESSAGE

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def can_be_undone(self) -> bool:
        return self.undo != Undo.NOBODY and not self.is_reversed


class Consequence(models.Model):
    """A row that a log entry brought about. Reversing the entry calls `undo` on each."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")
    void = models.BooleanField(default=False)
    # The step of a script that it follows from, if any: a re-roll may undo it alone.
    step = models.CharField(max_length=80, blank=True)

    class Meta:
        abstract = True

    def resting_entries(self) -> Sequence[LogEntry]:
        """Extend this to name later entries that go with the row. They are reversed first, in this order."""
        return ()

    def undo(self) -> None:
        """Extend this to put back what the row changed elsewhere, or to raise `Refused`."""
        self.void = True
        self.save(update_fields=["void"])

    def after_undo(self, changing: "CampaignChange") -> None:
        """Extend this for what follows once all of the entry's rows are undone, such as telling pages."""


time_taken_back = Signal()
"""Sent with `changing` and `gap`, for the apps above to move what came after."""


class TimePassed(Consequence):
    rounds = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.rounds} rounds"

    def undo(self) -> None:
        Campaign.objects.filter(pk=self.entry.campaign_id).update(
            rounds_passed=F("rounds_passed") - self.rounds
        )
        super().undo()

    def after_undo(self, changing: "CampaignChange") -> None:
        time_taken_back.send(TimePassed, changing=changing, gap=self)


class UsedToken(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    token = models.UUIDField()
    used_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "token"], name="token_acts_once")]

    def __str__(self) -> str:
        return str(self.token)
