from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from dunkel.translations import CATALOG, UnreadableError, catalog_problems, update_catalog


class Command(BaseCommand):
    help = "Update the Swedish catalog from the source code and the templates."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; fail if it is not complete")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        root = settings.BASE_DIR
        if not (root / "pyproject.toml").exists():
            raise CommandError("Translations are edited in a checkout of the source, not in an installation.")
        try:
            if not check:
                update_catalog(root)
            problems = catalog_problems(root)
        except UnreadableError as error:
            raise CommandError(error) from error
        for problem in problems:
            self.stdout.write(problem)
        summary = f"{CATALOG}: {len(problems)} to fix." if problems else f"{CATALOG} is complete."
        if check and problems:
            raise CommandError(summary)
        self.stdout.write(summary)
