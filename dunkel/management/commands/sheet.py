import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from rules import character_file
from rules.text import Refused


class Command(BaseCommand):
    help = "Check character files, and print for each one line of JSON: its sheet, or what is wrong."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        failed = False
        for path in options["files"]:
            line = _checked(path)
            failed |= "error" in line
            self.stdout.write(json.dumps(line))
        if failed:
            sys.exit(1)


def _checked(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            character = character_file.read(file.read(character_file.MAX_BYTES + 1))
    except OSError as error:
        return {"error": f"Cannot read {path}: {error.strerror}."}
    except Refused as refusal:
        return {"error": str(refusal)}
    ignored = {"ignored_keys": character.ignored} if character.ignored else {}
    return {"name": character.name, **character_file.summary(character.sheet), **ignored}
