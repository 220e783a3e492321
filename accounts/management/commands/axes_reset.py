from typing import Any

from django.core.management import BaseCommand

from accounts import rates


class Command(BaseCommand):
    help = "End every pause in signing in with a name."

    def handle(self, *args: Any, **options: Any) -> None:
        rates.TRIES_AT_A_NAME.forget()
        self.stdout.write("No name is paused now.")
