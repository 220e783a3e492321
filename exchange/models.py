"""What the API and the imports keep. None of it goes into a campaign's archive."""

from typing import Any

from django.db import models
from django.dispatch import receiver

from accounts.models import User, access_ended
from campaign.models import Member
from journal.models import MAX_CAPTION, Writing

MAX_TOKEN_NAME = 60


class ApiToken(models.Model):
    """Its secret is shown once and never stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class KeptReply(models.Model):
    """The reply to a request with an idempotency key, to be given again."""

    token = models.ForeignKey(ApiToken, models.CASCADE, related_name="replies", db_index=False)
    key = models.UUIDField()
    request_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    language = models.CharField(max_length=8)
    body = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_reply_per_key")]

    def __str__(self) -> str:
        return str(self.key)


class EarlierWhisper(models.Model):
    """One that a member has brought from their own copy after a move. Nobody else sees it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="earlier_whispers")
    said_at = models.DateTimeField()
    by = models.CharField(max_length=40)
    to = models.CharField(max_length=40)
    text = models.TextField()

    class Meta:
        ordering = ["-said_at", "id"]

    def __str__(self) -> str:
        return f"Whisper {self.pk}"


class IncomingNotes(models.Model):
    """A GM's notes, read and waiting to be chosen among."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    # A path, and the reason in English and in Swedish, for each file.
    left_out = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Notes {self.pk}"


class IncomingPage(Writing):
    notes = models.ForeignKey(IncomingNotes, models.CASCADE, related_name="pages")
    number = models.PositiveIntegerField()
    folder = models.TextField(blank=True)
    # The number of the page that each name in its links means.
    links = models.JSONField(default=dict)
    missing_pictures = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]


class IncomingPicture(models.Model):
    page = models.ForeignKey(IncomingPage, models.CASCADE, related_name="pictures")
    image = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    caption = models.CharField(max_length=MAX_CAPTION)
    gm_only = models.BooleanField()

    def __str__(self) -> str:
        return self.caption


@receiver(access_ended)
def _forget_whispers(user: User, **_signal: Any) -> None:
    if user.deleted_at:
        EarlierWhisper.objects.filter(member__user=user).delete()


@receiver(access_ended)
def _revoke_tokens(user: User, **_signal: Any) -> None:
    user.api_tokens.all().delete()
