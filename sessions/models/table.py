from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import uuid4

from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaign.fulltext import stored_words
from campaign.models import Campaign, Consequence, LogEntry, Member
from characters.models.effects import OnTheClock
from common.fields import MAX_ID
from rolls.models import Audience
from rules.text import Text

MAX_TITLE = 100
MAX_PLACE = 200
MAX_MESSAGE = 2000


class GameSessionManager(models.Manager["GameSession"]):
    def running(self) -> models.QuerySet["GameSession"]:
        return self.filter(started_at__isnull=False, ended_at=None)

    def planned(self) -> models.QuerySet["GameSession"]:
        return self.standing().filter(started_at=None, cancelled=False)

    def standing(self) -> models.QuerySet["GameSession"]:
        """Not those that `GameSession.is_withdrawn`."""
        return self.exclude(started_at=None, scheduled_at=None)


class GameSession(models.Model):
    """One evening of play: planned, running or over."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    number = models.PositiveIntegerField(null=True)
    scheduled_at = models.DateTimeField(null=True)
    hours = models.PositiveSmallIntegerField(default=4)
    place = models.CharField(max_length=MAX_PLACE, blank=True)
    cancelled = models.BooleanField(default=False)
    # What calendars know it by, and how they tell that the plan has changed.
    uid = models.UUIDField(default=uuid4)
    plan_version = models.PositiveIntegerField(default=0)
    planned_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    first_entry = models.ForeignKey(LogEntry, models.RESTRICT, null=True, related_name="+")
    last_entry = models.ForeignKey(LogEntry, models.RESTRICT, null=True, related_name="+")
    recap = models.TextField(blank=True)
    words = stored_words("title", "recap")

    objects = GameSessionManager()

    is_wrapped_up: bool  # Set by `sessions.schedule.agenda.Agenda`.

    class Meta:
        ordering = ["started_at", "scheduled_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(started_at__isnull=False, ended_at=None), name="one_running"
            )
        ]

    def __str__(self) -> str:
        return str(self.name)

    def get_absolute_url(self) -> str:
        return reverse("sessions:evening", args=[self.campaign_id, self.pk])

    @property
    def when(self) -> datetime:
        return self.started_at or self.scheduled_at or self.planned_at

    @property
    def is_withdrawn(self) -> bool:
        """It was never planned, and its wrap-up is undone. Only GMs see it, until they send that again."""
        return bool(self.pk) and not self.started_at and not self.scheduled_at

    @property
    def is_ahead(self) -> bool:
        """Planned and not begun, and its hours have not run out."""
        is_planned = self.scheduled_at is not None and not self.started_at
        return is_planned and self.when + timedelta(hours=self.hours) > timezone.now()

    @property
    def is_on_a_later_day(self) -> bool:
        return self.is_ahead and timezone.localdate(self.when) > timezone.localdate()

    @property
    def name(self) -> Text:
        numbered = (
            Text("Game session {number}", "Spelmöte {number}")
            if self.number
            else Text("Game session", "Spelmöte")
        )
        return Text.same(self.title) if self.title else numbered.format(number=self.number)

    @property
    def span(self) -> Q:
        """Which of its campaign's log entries were made during it."""
        if not self.first_entry_id:
            return Q(pk__in=())
        return Q(pk__range=(self.first_entry_id, self.last_entry_id or MAX_ID))


class Play(OnTheClock):
    """A log entry whose rolls and consequences follow from a `rules.play.scripts.Script`."""

    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="play")
    script = models.JSONField()
    audience = models.CharField(max_length=10, choices=Audience)
    # The entry's own text is this title with whatever has come of it so far.
    title_en = models.TextField()
    title_sv = models.TextField()
    news = models.JSONField(default=list)
    at_round = models.BigIntegerField()
    # The uid of the slot whose turn it was.
    at_place = models.CharField(max_length=36, blank=True, db_default="")
    # Each is a text in both languages, and whether it is for the GM alone.
    remarks = models.JSONField(default=list, db_default=[])
    # The uids of those who acted out of the party's sight, and are told as "something".
    unseen = models.JSONField(default=list, db_default=[])

    clock_field = "at_round"

    def __str__(self) -> str:
        return self.title_en

    @property
    def title(self) -> Text:
        return Text(self.title_en, self.title_sv)

    @property
    def told(self) -> list[Text]:
        return [Text(*pair) for pair in self.news]

    def remarks_for(self, viewer: Member) -> list[Text]:
        return [Text(en, sv) for en, sv, is_for_gm in self.remarks if viewer.is_gm or not is_for_gm]


class FollowUp(Consequence):
    """A later entry that this one set off, and that is undone with it."""

    follower = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.entry_id}"

    def resting_entries(self) -> Sequence[LogEntry]:
        return () if self.follower.is_reversed else [self.follower]


class Message(models.Model):
    """Its words stay out of the log entry, since a whisper is not even for the GM."""

    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="message")
    text = models.TextField()
    to = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # From then on only they see that it was there, and nobody its words.
    removed_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    words = stored_words("text")

    class Meta:
        indexes = [GinIndex(fields=["words"])]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Presence(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="presence")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.member_id} at {self.seen_at}"
