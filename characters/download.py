"""A character in a campaign, as one that can leave it."""

from base64 import b64encode

from characters.access import Visit
from characters.actions.purse import has_had_starting_gold
from characters.actions.spells import known_spells
from characters.actions.texts import PRIVATE, read_text
from characters.models.uploads import Portrait
from rules.character_file import Details, Portable, Stack
from rules.character_file.wounds import wounds_of


def portable(here: Visit) -> Portable:
    character = here.character
    portrait = Portrait.objects.filter(character=character).first()
    spells = known_spells(character)
    details = Details(
        archetype=character.archetype,
        background=character.background,
        personality=character.personality,
        private_notes=read_text(here.member, character, PRIVATE) if here.is_owner else "",
        coins=character.copper,
        starting_gold_rolled=has_had_starting_gold(character),
        fate_points=character.fate_points,
        hero_points=character.hero_points,
        hero_level=character.hero_level,
        known_spells=tuple(spells),
        spells_from_master=sum(spells.values()) if spells else None,
        wounds=wounds_of(character.vitals),
        portrait=b64encode(portrait.image).decode() if portrait else "",
    )
    stacks = tuple(Stack(item.as_rule(), item.quantity, item.note) for item in character.carried)
    return Portable(character.name, character.own_build, stacks, character.campaign.book, details)
