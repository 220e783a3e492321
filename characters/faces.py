"""What stands for a creature in a list or on the stage: its portrait, or an emblem and a colour."""

from typing import NamedTuple
from uuid import UUID, uuid4

from characters.models import Character

COLOURS = 8
_LOTS = 4 * COLOURS
# Helmets and hoods, which suit anyone. The names are those of static/vendor/game-icons/emblems.svg.
EMBLEMS = {
    "warrior": ("barbute", "visored-helm", "brutal-helm", "heavy-helm"),
    "mage": ("pointy-hat", "warlock-hood"),
    "priest": ("cowled", "holy-symbol"),
    "scout": ("hood",),
    "berserker": ("spartan-helmet",),
    "skald": ("robin-hood-hat",),
    "": ("hood", "elf-helmet", "spartan-helmet", "barbute", "visored-helm", "cowled", "heavy-helm"),
}


class Face(NamedTuple):
    emblem: str
    colour: str
    character_id: int | None = None
    portrait_version: UUID | None = None


def face_of(character: Character) -> Face:
    """By its uid, so that it is the same after a move to another server."""
    emblem, colour, *_ = face_by_lot(character.uid.int, character.archetype)
    return Face(emblem, colour, character.pk, character.portrait_version)


def face_by_lot(lot: int, archetype: str) -> Face:
    place, colour = divmod(lot, COLOURS)
    emblems = EMBLEMS.get(archetype, EMBLEMS[""])
    return Face(emblems[place % len(emblems)], str(colour))


def uid_with_face(lot: int) -> UUID:
    """A new one that gives, with any archetype, the face that `lot` does."""
    fresh = uuid4().int
    return UUID(int=fresh - fresh % _LOTS + lot % _LOTS)
