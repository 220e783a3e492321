from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts.models import User
from campaign.models import Campaign
from dunkel.backup.restore import restore


class Command(BaseCommand):
    help = "Fill the database from a file that `backup` wrote. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
        parser.add_argument(
            "--replace", action="store_true", help="replace the database's data, after backing it up"
        )
        parser.add_argument(
            "--keep-access",
            action="store_true",
            help="keep sign-ins, invitations, API tokens and calendar addresses: for a backup just taken",
        )

    def handle(self, *args: Any, file: Path, replace: bool, keep_access: bool, **options: Any) -> None:
        restored = restore(file, replace=replace, keep_access=keep_access)
        if not keep_access:
            self.stdout.write(
                "All sign-ins, invitations, API tokens, calendar addresses and TV pairings have ended."
            )
        if restored.replaced:
            self.stdout.write(f"What the database held before is in {restored.replaced}.")
        if restored.migrated:
            self.stdout.write(
                "The backup was from an older Dunkel, and its data has been brought up to date."
            )
        self.stdout.write(
            f"Restored {file}. Accounts: {User.objects.count()}, campaigns: {Campaign.objects.count()}."
        )
