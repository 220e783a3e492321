"""Making, finding and revoking personal tokens, and counting their requests."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import Rate
from exchange.models import ApiToken
from rules.text import Refused, Text

MAX_TOKENS = 20
_MINUTE = timedelta(minutes=1)
WITHOUT_TOKEN = Rate("API requests without a token", 30, _MINUTE)


def _digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(user: User, name: str, *, read_only: bool = False) -> str:
    """Gives the secret. Since names differ, a form that is sent twice makes one token."""
    owner = User.objects.select_for_update(no_key=True).get(pk=user.pk, is_active=True)
    if owner.access_salt != user.access_salt:
        raise Refused(Text("You have been signed out. Sign in again.", "Du har loggats ut. Logga in igen."))
    tokens = owner.api_tokens
    if tokens.filter(name=name).exists():
        raise Refused(
            Text("There is already a token with that name.", "Det finns redan en nyckel med det namnet.")
        )
    if tokens.count() >= MAX_TOKENS:
        reason = Text(
            "An account can have at most {limit} tokens. Revoke one first.",
            "Ett konto kan ha högst {limit} nycklar. Återkalla en först.",
        )
        raise Refused(reason.format(limit=MAX_TOKENS))
    secret = f"dunkel_{secrets.token_urlsafe(32)}"
    tokens.create(name=name, digest=_digest(secret), read_only=read_only)
    return secret


def revoke_token(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def secret_in(authorization: str) -> str:
    scheme, _space, secret = authorization.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def token_for(secret: str) -> ApiToken | None:
    token = (
        ApiToken.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    )
    now = timezone.now()
    if token and (not token.last_used_at or token.last_used_at < now - _MINUTE):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def count_request(user: User) -> None:
    """Raises `TooOften` if the account has used up its minute."""
    Rate("API requests", settings.API_REQUESTS_PER_MINUTE, _MINUTE).count(user.pk)
