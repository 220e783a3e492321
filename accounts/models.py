import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

SWEDISH = "sv-x-icu"
"""The collation of every name, so that order and letter case are Swedish on any server."""


def fold(name: str) -> str:
    """One spelling for all the ways of typing a name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))


class User(AbstractUser):
    class Theme(models.TextChoices):
        SYSTEM = "", _("As the device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    username = models.CharField(
        _("Username"),
        max_length=40,
        unique=True,
        db_collation=SWEDISH,
        validators=[
            RegexValidator(r"^[\w .@+'-]+\Z", _("Use letters, digits, spaces and . @ + ' - _ only."))
        ],
    )
    folded_name = models.TextField(unique=True, editable=False)
    language = models.CharField(max_length=8, blank=True)
    theme = models.CharField(max_length=8, choices=Theme, blank=True)
    # Blank follows the device.
    time_zone = models.CharField(max_length=64, blank=True)
    deleted_at = models.DateTimeField(null=True, editable=False)
    # Set if this is nobody's account, but keeps an imported seat warm for the person of that name.
    stands_in_for = models.CharField(max_length=40, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **options: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(**options)

    @property
    def name(self) -> str:
        return str(_("Deleted account")) if self.deleted_at else self.stands_in_for or self.username


class Tally(models.Model):
    """A count for `accounts.rates`. In the database, so that all of a server's processes count together."""

    # A keyed hash of the rate and of whom it counts, so that no address is kept.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveBigIntegerField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"
