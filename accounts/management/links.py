from datetime import timedelta

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts.actions import LOCAL_URL, password_link
from accounts.models import User


def print_password_link(command: BaseCommand, user: User) -> None:
    """The link alone goes to standard output, so that it can be piped."""
    days = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days
    notes = [f"Give this link to {user.name}. It sets a password, once, within {days} days."]
    if not settings.PUBLIC_URL:
        notes.append(f"DUNKEL_PUBLIC_URL is not set: replace {LOCAL_URL} if the server has another address.")
    command.stderr.write("\n".join(notes), style_func=str)
    command.stdout.write(password_link(user))
