import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from monsters.conversion import MAX_BYTES, convert
from rules.text import Refused


class Command(BaseCommand):
    help = "Read d20 monsters in any supported form and print them as one JSON list. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        listing, failures = [], []
        for path in files:
            try:
                with path.open("rb") as file:
                    listing += [monster.listing() for monster in convert(file.read(MAX_BYTES + 1))]
            except OSError as error:
                failures.append(f"{path}: {error.strerror}")
            except Refused as refusal:
                failures.append(f"{path}: {refusal.reason}")
        self.stdout.write(json.dumps(listing, indent=1))
        if failures:
            raise CommandError("\n".join(failures))
