"""The links that set passwords."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


class _Tokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + user.access_salt


tokens = _Tokens()


def password_path(user: User) -> str:
    """It works once: its token is bound to the password that it replaces."""
    secret = [urlsafe_base64_encode(str(user.pk).encode()), tokens.make_token(user)]
    return reverse("accounts:set_password", args=secret)
