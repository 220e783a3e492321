from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone, translation

from accounts.models import User
from exchange.api.pages import TokenForm
from exchange.api.tokens import create_token
from rules.text import Refused


class Command(BaseCommand):
    help = "Make a token with which a script acts as a user through the API, and print it once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", help="the username, in any letter case")
        parser.add_argument("--name", help="what it is for; by default the time at which it was made")
        parser.add_argument("--read-only", action="store_true", help="it can read, but change nothing")

    @translation.override("en")
    def handle(self, *args: Any, user: str, name: str | None, read_only: bool, **options: Any) -> None:
        form = TokenForm({"name": name or f"{timezone.localtime():%Y-%m-%d %H:%M:%S}"})
        if not form.is_valid():
            raise CommandError(f"--name: {form.errors['name'][0]}")
        try:
            owner = User.objects.get_by_natural_key(user)
            secret = create_token(owner, form.cleaned_data["name"], read_only=read_only)
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {user!r}.") from None
        except Refused as refusal:
            raise CommandError(refusal.reason.en) from None
        # The token alone goes to standard output, so that it can be piped.
        self.stderr.write(f"This token acts as {owner.name}. It is not shown again.", style_func=str)
        self.stdout.write(secret)
