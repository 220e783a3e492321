from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from accounts.actions import add_user
from accounts.forms import NameForm
from accounts.management.links import print_password_link
from rules.text import Refused


class Command(BaseCommand):
    help = "Create an account, and print a one-time link with which its owner sets the password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the new username")

    @translation.override("en")
    def handle(self, *args: Any, name: str, **options: Any) -> None:
        form = NameForm({"username": name})
        if not form.is_valid():
            raise CommandError(" ".join(map(str, form.errors["username"])))
        try:
            print_password_link(self, add_user(form))
        except Refused as refusal:
            raise CommandError(refusal.reason.en) from None
