from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.utils.crypto import get_random_string

from accounts import rates
from campaign.models import Campaign, Member
from dunkel.demo import evenings, fight, file, gear, house_rules, journal, magic, monsters, people, story
from dunkel.demo.table import GROUP, TOKEN, set_table
from rules.text import reader_language

_CHAPTERS = (
    story.begin,
    gear.add,
    house_rules.add,
    story.add,
    magic.add,
    monsters.add,
    journal.add,
    file.add,
    people.add,
    evenings.add,
    fight.add,
)
_EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Add an example campaign, unless it is there, and print its logins with new random passwords."

    def handle(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            campaign = Campaign.objects.filter(creation_token=TOKEN).first() or _played_campaign()
            # Real people may have joined it since.
            seats = campaign.members.filter(user__groups__name=GROUP).select_related("user").order_by("id")
            logins = [_new_login(seat) for seat in seats]
        self.stdout.write("\n".join([f"The demo campaign, {campaign.name}, has these logins:", *logins]))


def _played_campaign() -> Campaign:
    table = set_table()
    previous = reader_language.set("sv")  # Monsters are named in their GM's language.
    try:
        for chapter in _CHAPTERS:
            chapter(table)
    finally:
        reader_language.reset(previous)
    return table.campaign


def _new_login(seat: Member) -> str:
    password = get_random_string(12, _EASY_TO_TYPE)
    seat.user.set_password(password)
    seat.user.save()
    rates.TRIES_AT_A_NAME.forget(seat.user.folded_name)
    part = "game master" if seat.is_gm else ", ".join(character.name for character in seat.characters.all())
    return f"  {seat.name:<18} {password}  {part}"
