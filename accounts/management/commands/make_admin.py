from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User, fold


class Command(BaseCommand):
    help = "Let an existing account manage all accounts, at /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", help="the username, in any letter case")
        parser.add_argument("--revoke", action="store_true", help="take the right away instead")

    def handle(self, *args: Any, user: str, revoke: bool, **options: Any) -> None:
        account = User.objects.filter(folded_name=fold(user), deleted_at=None, stands_in_for="")
        # Activated too, or a deactivated administrator could never be let in again.
        if not (account.update(is_staff=False) if revoke else account.update(is_staff=True, is_active=True)):
            raise CommandError(f"There is no user called {user!r}. Make one with add_user.")
        self.stdout.write(f"{user} is no administrator." if revoke else f"{user} can now open /admin/.")
