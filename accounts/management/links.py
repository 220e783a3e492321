from datetime import timedelta

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts.addresses import last_served_url
from accounts.links import password_path
from accounts.models import User


def print_password_link(command: BaseCommand, user: User) -> None:
    """The link alone goes to standard output, so that it can be piped."""
    days = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days
    site = settings.PUBLIC_URL or last_served_url()
    notes = [f"Give this link to {user.name}. It sets a password, once, within {days} days."]
    if not settings.PUBLIC_URL:
        notes.append(f"DUNKEL_PUBLIC_URL is not set: replace {site} if the server has another address.")
    command.stderr.write("\n".join(notes), style_func=str)
    command.stdout.write(site + password_path(user))
