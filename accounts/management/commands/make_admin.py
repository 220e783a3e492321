from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User, fold_username


class Command(BaseCommand):
    help = "Let an existing account manage all accounts, at /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", help="the username, in any letter case")
        parser.add_argument("--revoke", action="store_true", help="take the right away instead")

    def handle(self, *args: Any, user: str, revoke: bool, **options: Any) -> None:
        people = User.objects.filter(deleted_at=None, stands_in_for="")
        account = people.filter(folded_name=fold_username(user)).first()
        if not account:
            raise CommandError(f"There is no user called {user!r}. Make one with add_user.")
        account.is_staff = not revoke
        # Activated too, or a deactivated administrator could never be let in again.
        account.is_active |= account.is_staff
        account.save(update_fields=["is_staff", "is_active"])
        self.stdout.write(f"{user} is no administrator." if revoke else f"{user} can now open /admin/.")
