"""A character in a campaign, as one that can leave it."""

from base64 import b64encode

from characters.access import CharacterAccess
from characters.gear.purse import has_had_starting_gold
from characters.magic.spells import failed_today, known_spells
from characters.models import Character
from characters.models.uploads import Portrait
from characters.sheet.texts import PRIVATE, read_text
from rules.character.losses import Cause
from rules.character_file import Details, Portable, Stack
from rules.character_file.effects import row_of
from rules.character_file.shape import EffectRow, StudyRow
from rules.character_file.wounds import wounds_of
from rules.play.effect_states import SPENT


def portable(here: CharacterAccess) -> Portable:
    character, book = here.character, here.character.campaign.book
    portrait = Portrait.objects.filter(character=character).first()
    spells = known_spells(character)
    details = Details(
        archetype=character.archetype,
        background=read_text(here.member, character, "background"),
        personality=read_text(here.member, character, "personality"),
        private_notes=read_text(here.member, character, PRIVATE) if here.is_owner else "",
        epitaph=character.epitaph,
        coins=character.copper,
        starting_gold_rolled=has_had_starting_gold(character),
        fate_points=character.fate_points,
        hero_points=character.hero_points,
        hero_level=character.hero_level,
        known_spells=tuple(spells),
        spells_from_master=sum(spells.values()) if spells else None,
        spell_studies=tuple(
            StudyRow(key=key, source=source)
            for key, source in character.available_spells.open().values_list("key", "entry__reason")
            if key in book.effects
        ),
        failed_today=tuple(sorted(failed_today(character) & book.effects.keys())),
        open_prayer=character.prayers.open().values_list("wish", flat=True).first() or "",
        due_losses=tuple(Cause(each.cause) for each in character.due_losses.open()),
        wounds=wounds_of(character.vitals),
        running_effects=_effects(character),
        portrait=b64encode(portrait.image).decode() if portrait else "",
    )
    stacks = tuple(Stack(item.as_rule(), item.quantity, item.note) for item in character.carried)
    return Portable(character.name, character.own_build, stacks, book, details)


def _effects(character: Character) -> tuple[EffectRow, ...]:
    now, book = character.campaign.rounds_passed, character.campaign.book
    return tuple(
        row_of(row.lasting, None if row.ends_at is None else row.ends_at - now, book)
        for row in character.affected
        if row.lasting.key != SPENT
    )
