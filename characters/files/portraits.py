"""A character's portrait."""

from uuid import uuid4

from campaign.change import FormToken, change
from campaign.models import LogEntry, LogKind, Member
from characters.access import Right, load
from characters.files.pictures import portrait_from
from characters.models import Character
from characters.models.uploads import Portrait
from characters.vitals.history import record
from rules.text import Refused, Text


def set_portrait(actor: Member, character: Character, picture: bytes, token: FormToken = None) -> LogEntry:
    image = portrait_from(picture)  # Slow, so before the campaign is locked.
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        changing.require_room()
        store_portrait(character, image)
        text = Text("{name} got a new portrait", "{name} fick ett nytt porträtt")
        return record(
            changing, character, LogKind.PORTRAIT, text.format(name=character.name), same_sheet=True
        )


def store_portrait(character: Character, image: bytes) -> None:
    Portrait.objects.update_or_create(character=character, defaults={"image": image})
    character.portrait_version = uuid4()
    character.save(update_fields=["portrait_version"])


def remove_portrait(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        if not character.portrait_version:
            raise Refused(Text("There is no portrait.", "Det finns inget porträtt."))
        Portrait.objects.filter(character=character).delete()
        character.portrait_version = None
        character.save(update_fields=["portrait_version"])
        text = Text("Removed the portrait of {name}", "Tog bort porträttet av {name}")
        return record(
            changing, character, LogKind.PORTRAIT, text.format(name=character.name), same_sheet=True
        )
