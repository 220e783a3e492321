"""A character in a campaign, as one that can leave it."""

from base64 import b64encode

from characters.access import Visit
from characters.actions.texts import PRIVATE, read_text
from characters.models import Character
from characters.models.uploads import Portrait
from rules.character_file import Details, Portable, Stack
from rules.character_file.wounds import wounds_of


def known_spells(character: Character) -> tuple[str, ...]:
    return tuple(character.known_spells.filter(void=False).order_by("id").values_list("key", flat=True))


def portable(here: Visit) -> Portable:
    character = here.character
    portrait = Portrait.objects.filter(character=character).first()
    spells = known_spells(character)
    from_master = character.known_spells.filter(void=False, from_master=True).count()
    details = Details(
        archetype=character.archetype,
        background=character.background,
        personality=character.personality,
        private_notes=read_text(here.member, character, PRIVATE) if here.is_owner else "",
        coins=character.copper,
        starting_gold_rolled=character.starting_gold.filter(void=False).exists(),
        fate_points=character.fate_points,
        hero_points=character.hero_points,
        hero_level=character.hero_level,
        known_spells=spells,
        spells_from_master=from_master if spells else None,
        wounds=wounds_of(character.vitals),
        portrait=b64encode(portrait.image).decode() if portrait else "",
    )
    stacks = tuple(Stack(item.as_rule(), item.quantity, item.note) for item in character.carried)
    return Portable(character.name, character.build, stacks, character.campaign.book, details)
