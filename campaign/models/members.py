import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.models.campaigns import Campaign
from rules.text import Text


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")
    GM = "gm", _("Game master")


ROLE_NAMES: dict[str, Text] = {
    Role.PLAYER: Text("player", "spelare"),
    Role.SPECTATOR: Text("spectator", "åskådare"),
    Role.GM: Text("game master", "spelledare"),
}


class _Present(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().filter(left_at=None, campaign__deleted_at=None)


class Member(models.Model):
    """A seat at a campaign's table. The row outlasts its member's leaving, since history points to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(auto_now_add=True)
    left_at = models.DateTimeField(null=True)
    # The changes that this member saw and others of the same role did not, such as whispers.
    private_revision = models.BigIntegerField(default=0, db_default=0)

    # The first also serves `campaign.members` and `user.memberships`, so that forgetting to ask is safe.
    objects = _Present()
    with_former = models.Manager["Member"]()

    viewed_by: "Member | None" = None
    """The GM who views the campaign as this member. Then leave out what is private even from a GM."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name

    @property
    def is_unclaimed(self) -> bool:
        """It came with an imported campaign, and waits for its person."""
        return bool(self.user.stands_in_for)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_spectator(self) -> bool:
        return self.role == Role.SPECTATOR

    @property
    def revision(self) -> int:
        """How many changes this member has been able to see. A GM who views as them counts as a GM."""
        if self.viewed_by:
            return self.campaign.gm_revision
        return self.private_revision + (
            self.campaign.gm_revision if self.is_gm else self.campaign.public_revision
        )


def _new_code() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A link that lets any number of people join, until it expires or is revoked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=32, unique=True, default=_new_code)
    role = models.CharField(max_length=10, choices=Role)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    # The GM's table shows it until a session starts.
    on_stage = models.BooleanField(default=False, db_default=False)
    # With an unclaimed seat, it lets one person take that seat.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.role} until {self.expires_at}"

    def get_absolute_url(self) -> str:
        return reverse("campaign:join", args=[self.code])

    @property
    def is_open(self) -> bool:
        is_shut = self.campaign.archived_at or self.campaign.deleted_at
        return not self.revoked and not is_shut and self.expires_at > timezone.now()
