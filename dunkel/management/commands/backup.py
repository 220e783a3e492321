from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from dunkel.backup.dump import back_up


class Command(BaseCommand):
    help = "Write the whole database to a file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        back_up(file, overwrite=overwrite)
        self.stdout.write(f"Backed up the database to {file} ({file.stat().st_size / 1e6:.1f} MB).")
