from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.management.links import print_password_link
from accounts.models import User


class Command(BaseCommand):
    help = "Print a one-time link with which a user sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", help="the username, in any letter case")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        try:
            print_password_link(self, User.objects.get_by_natural_key(user))
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {user!r}.") from None
