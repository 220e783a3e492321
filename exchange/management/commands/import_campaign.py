from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User, fold_username
from exchange.archive.importing import import_campaign
from exchange.management.progress import Percentages
from rules.text import Refused


class Command(BaseCommand):
    help = "Make a new campaign of an archive. Nothing is stored unless all of it is sound."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the archive")
        parser.add_argument("user", help="the account that becomes its GM")

    def handle(self, *args: Any, file: Path, user: str, **options: Any) -> None:
        importer = User.objects.filter(folded_name=fold_username(user), is_active=True).first()
        if not importer:
            raise CommandError(f"There is no account named {user}. Make it with add_user.")
        percentages = Percentages(self.stderr)

        def progress(table: str, done: int, total: int) -> None:
            percentages(table, done, total)
            if done == total:
                self.stderr.write("Checking references, ledgers and sheets…")

        try:
            with file.open("rb") as stream:
                campaign = import_campaign(importer, stream, progress=progress, within_quota=False)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refused as refusal:
            raise CommandError(refusal.reason.en) from refusal
        self.stdout.write(f"Imported {campaign.name}: {campaign.get_absolute_url()}")
        self.stdout.write(f"{importer.name} is its GM, and invites the others from the Members page.")
