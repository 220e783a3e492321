from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import fold, fold_username
from campaign.models import Member, Role
from exchange.archive.exporting import export_campaign
from exchange.management.progress import Percentages


class Command(BaseCommand):
    help = "Write a campaign's archive, as its GM would download it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, or the number in its address")
        parser.add_argument("file", type=Path, help="the zip file to write; it must not exist")
        parser.add_argument("--gm", metavar="USER", help="whose archive it is, if there are several GMs")

    def handle(self, *args: Any, campaign: str, file: Path, gm: str | None, **options: Any) -> None:
        seat = _seat(campaign, gm)
        try:
            with file.open("xb") as stream:
                try:
                    export_campaign(seat, stream, Percentages(self.stderr))
                except BaseException:
                    file.unlink()
                    raise
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {seat.campaign.name} to {file}.")


def _seat(campaign: str, gm: str | None) -> Member:
    seats = Member.objects.filter(role=Role.GM, user__stands_in_for="").select_related("campaign", "user")
    found = [
        seat
        for seat in seats.order_by("campaign_id", "id")
        if fold(campaign) in (str(seat.campaign_id), fold(seat.campaign.name))
        and (not gm or fold_username(gm) == seat.user.folded_name)
    ]
    if len(found) == 1:
        return found[0]
    problem = "Several fit: give the number, and --gm." if found else "No campaign and GM fit."
    choices = [f"  {seat.campaign_id}  {seat.campaign.name}  --gm {seat.name}" for seat in found or seats]
    raise CommandError("\n".join([problem, *choices]))
