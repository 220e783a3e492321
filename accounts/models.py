import secrets
import unicodedata
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.dispatch import Signal
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

SWEDISH = "sv-x-icu"
"""The collation of every name, so that order and letter case are Swedish on any server."""

access_ended = Signal()
"""Sent with a `user` whose password has changed, or who has been deactivated.

Whatever else opens an account must end on it, and be listed in `dunkel.backup.aftermath`.
"""

_CURLY_APOSTROPHES = str.maketrans("‘’", "''")


def fold(name: str) -> str:
    """One spelling for all the ways of typing a name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def tidy_username(name: str) -> str:
    """An iPhone curls each apostrophe that is typed."""
    return " ".join(name.translate(_CURLY_APOSTROPHES).split())


def fold_username(name: str) -> str:
    return fold(tidy_username(name))


def new_access_salt() -> str:
    return secrets.token_hex(16)


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold_username(username or ""))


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
    # For a player who would rather hear the outcome at once than be asked about a hero point.
    never_waits_to_boost = models.BooleanField(default=False, db_default=False)
    # What has yet to explain itself at the table: see sessions/play/hints.py.
    hints_left = models.CharField(max_length=40, blank=True, default="", db_default="", editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)
    # Set if this is nobody's account, but keeps an imported seat warm for the person of that name.
    stands_in_for = models.CharField(max_length=40, blank=True, editable=False)
    # Sign-ins and password links are bound to it, so that a new one ends them all.
    access_salt = models.CharField(max_length=32, default="", db_default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    @transaction.atomic
    def save(self, **options: Any) -> None:
        self.folded_name = fold_username(self.username)
        ends_access = not self._state.adding and self._ends_access(options.get("update_fields"))
        super().save(**options)
        if ends_access:
            self.access_salt = new_access_salt()
            super().save(update_fields=["access_salt"])
            access_ended.send(User, user=self)

    def _ends_access(self, saved_fields: Collection[str] | None) -> bool:
        # Django keeps a new password here until it is saved, but not one that it merely hashes anew.
        if self._password is not None:  # type: ignore[attr-defined]
            return True
        # Either way, so that being let in again revives nothing.
        saves_state = saved_fields is None or "is_active" in saved_fields
        return saves_state and User.objects.filter(pk=self.pk, is_active=not self.is_active).exists()

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        if not self.access_salt:
            return usual
        return salted_hmac(self.access_salt, usual, algorithm="sha256").hexdigest()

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
