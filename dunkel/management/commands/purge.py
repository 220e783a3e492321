from typing import Any

from django.core.management.base import BaseCommand

from campaign.models.campaigns import RESTORABLE_FOR
from exchange.storage import measure_storage
from people.purging import purge


class Command(BaseCommand):
    help = f"Erase for good the campaigns, characters and pages deleted over {RESTORABLE_FOR.days} days ago."

    def handle(self, *args: Any, **options: Any) -> None:
        erased = purge()
        measure_storage()
        self.stdout.write(
            f"Erased campaigns: {erased.campaigns}, characters: {erased.characters}, pages: {erased.pages}."
        )
