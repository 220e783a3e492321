"""Making accounts, and emptying them."""

from uuid import uuid4

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, connection, transaction
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts import rates
from accounts.forms import NAME_TAKEN, NameForm, SignUpForm
from accounts.models import User
from rules.text import Refused, Text

_CLOSED = Text("Signing up here takes an invitation.", "Här krävs en inbjudan för att skapa konto.")
_FIRST_ACCOUNT_LOCK = int.from_bytes(b"account")


def sign_up_is_open() -> bool:
    """Somebody has to be first, or there is nobody to invite the rest."""
    return not settings.INVITATION_ONLY or not User.objects.exists()


def sign_up(request: HttpRequest, form: SignUpForm) -> User:
    """Create the account of a valid form and sign it in. The caller vouches for the invitation."""
    rates.SIGN_UPS.count(rates.address_of(request))
    form.instance.language = translation.get_language()
    form.instance.hints_left = "turn wound points"
    user = _save(form)
    login(request, user)
    return user


@transaction.atomic
def sign_up_uninvited(request: HttpRequest, form: SignUpForm) -> User:
    if settings.INVITATION_ONLY:
        # Two at once must not both find the server empty.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_FIRST_ACCOUNT_LOCK])
    if not sign_up_is_open():
        raise Refused(_CLOSED)
    return sign_up(request, form)


def add_user(form: NameForm) -> User:
    """An account that nobody can enter until its password link has been used."""
    form.instance.set_unusable_password()
    return _save(form)


def add_stand_in(name: str | None) -> User:
    """It cannot sign in, and takes the name from nobody. None stands in for a deleted account."""
    # The username begins with the name, since lists of members are sorted by it.
    user = User(
        username=f"{(name or '')[:20]}#{uuid4().hex}"[:40], stands_in_for=name or "?", is_active=False
    )
    user.deleted_at = None if name else timezone.now()
    user.set_unusable_password()
    user.save()
    return user


def anonymise(user: User) -> None:
    """The row stays, for history to point to, but says nothing of who it was. The name is free again."""
    rates.TRIES_AT_A_NAME.forget(user.folded_name)
    user.username, user.email, user.language, user.theme, user.time_zone = uuid4().hex, "", "", "", ""
    user.is_active, user.last_login, user.deleted_at = False, None, timezone.now()
    user.set_unusable_password()
    user.save()
    user.groups.clear()


def _save(form: NameForm) -> User:
    try:
        with transaction.atomic():
            user: User = form.save()
    except IntegrityError:
        raise Refused(NAME_TAKEN) from None
    return user
