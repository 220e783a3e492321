from django.db import models
from django.dispatch import receiver

from accounts.models import User, access_ended
from campaign.models.members import Member, Role


class Tv(models.Model):
    """A browser that shows a campaign's stage with nobody signed in. Until it is paired it has a code."""

    # Of the secret in its cookie.
    key_digest = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=10, unique=True, null=True)  # noqa: DJ001  Unique only while it is set.
    paired_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # When it got its code, and later when it was paired.
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"TV since {self.since}"


def paired_tvs() -> models.QuerySet[Tv]:
    """A TV sees the campaign only for as long as whoever paired it is a GM there."""
    return Tv.objects.filter(
        paired_by__role=Role.GM, paired_by__left_at=None, paired_by__campaign__deleted_at=None
    )


@receiver(access_ended)
def _unpair(user: User, **_signal: object) -> None:
    Tv.objects.filter(paired_by__user=user).delete()
