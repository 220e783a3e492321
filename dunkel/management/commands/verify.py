from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import fold
from campaign.models import Campaign
from campaign.snapshot import one_moment
from dunkel.database.state import needs_migrating
from dunkel.verify import discrepancies


class Command(BaseCommand):
    help = "Check every ledger and replay against the history. It changes nothing, and play can go on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "campaigns",
            nargs="*",
            metavar="campaign",
            help="its name, or the number in its address (default: all)",
        )

    def handle(self, *args: Any, campaigns: list[str], **options: Any) -> None:
        if needs_migrating():
            raise CommandError("The database is not up to date. Run `dunkel migrate` first.")
        found = 0
        with one_moment():
            chosen = _chosen(campaigns)
            for campaign in chosen:
                for problem in discrepancies(campaign):
                    self.stdout.write(_printable(f"{campaign.name} ({campaign.pk}): {problem.en}"))
                    found += 1
        summary = f"Campaigns checked: {len(chosen)}. Discrepancies: {found}."
        if found:
            raise CommandError(summary)
        self.stdout.write(summary)


def _chosen(names: list[str]) -> list[Campaign]:
    every = {each: {str(each.pk), fold(each.name)} for each in Campaign.objects.order_by("id")}
    for name in names:
        if not any(fold(name) in known_as for known_as in every.values()):
            raise CommandError(f"No campaign has the name or number {name!r}.", returncode=2)
    return [each for each, known_as in every.items() if not names or known_as & set(map(fold, names))]


def _printable(line: str) -> str:
    """Names are users' text, and a terminal obeys control characters."""
    return "".join(each if each.isprintable() else " " for each in line)
