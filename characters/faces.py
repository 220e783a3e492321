"""What stands for a creature in a list or on the stage: its portrait, or an emblem and a colour."""

from typing import NamedTuple
from uuid import UUID

from characters.models import Character

COLOURS = 8
# Helmets and hoods, which suit anyone. The names are those of static/vendor/game-icons/emblems.svg.
EMBLEMS = {
    "warrior": ("barbute", "visored-helm", "brutal-helm", "heavy-helm"),
    "mage": ("pointy-hat", "warlock-hood"),
    "priest": ("cowled", "holy-symbol"),
    "": ("hood", "elf-helmet", "spartan-helmet", "barbute", "visored-helm", "cowled", "heavy-helm"),
}


class Face(NamedTuple):
    emblem: str
    colour: str
    character_id: int | None = None
    portrait_version: UUID | None = None


def face_of(character: Character) -> Face:
    """By its uid, so that it is the same after a move to another server."""
    lot, colour = divmod(character.uid.int, COLOURS)
    emblems = EMBLEMS.get(character.archetype, EMBLEMS[""])
    return Face(emblems[lot % len(emblems)], str(colour), character.pk, character.portrait_version)
