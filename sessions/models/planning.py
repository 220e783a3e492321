import secrets

from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User, access_ended
from campaign.models import Member
from sessions.models.table import GameSession


class Reply(models.TextChoices):
    YES = "yes", _("Coming")
    MAYBE = "maybe", _("Maybe")
    NO = "no", _("Can't")


class Answer(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    reply = models.CharField(max_length=5, choices=Reply)
    # It counts only while the session is planned for this time.
    given_for = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "member"], name="one_answer_each")]

    def __str__(self) -> str:
        return f"{self.member_id}: {self.reply}"


def _new_code() -> str:
    return secrets.token_urlsafe(24)


class CalendarFeed(models.Model):
    """Its code is a password: it is shown to its member alone."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="calendar_feed")
    code = models.CharField(max_length=32, unique=True, default=_new_code)

    def __str__(self) -> str:
        return f"Calendar of {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("sessions:feed", args=[self.code])


@receiver(access_ended)
def _revoke_calendars(user: User, **_signal: object) -> None:
    CalendarFeed.objects.filter(member__user=user).delete()
