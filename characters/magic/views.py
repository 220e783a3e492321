"""Getting spells, and praying. The magic page itself needs the table, and is in `sessions`."""

from typing import Any

from django.urls import path

from campaign.change import FormToken
from campaign.models import LogEntry
from characters import loaders
from characters.access import CharacterAccess, Right
from characters.magic import forms, prayers, spells
from characters.models import Character
from characters.posts import Data, character_post
from rules.character import abilities
from rules.magic import casts, learning
from rules.play.checks import odds


def learning_context(here: CharacterAccess) -> dict[str, Any]:
    character, sheet, effects = here.character, here.character.sheet, here.member.campaign.book.effects
    known = spells.known_spells(character)
    modifier, failed = learning.modifier(sheet), spells.failed_today(character)
    available = {row.key: row for row in character.available_spells.open().select_related("entry")}
    learnable = [effect for effect in effects.values() if not learning.never(sheet, effect, known)]
    left = learning.starting_spells_left(sheet, sum(known.values()))
    return {
        "starting_left": left,
        "starting_choices": learning.starting_choices(sheet, known) if left else [],
        "study_modifier": modifier,
        "studies": [
            {
                "effect": effect,
                "source": available[effect.key].entry.reason,
                "dc": learning.dc(effect),
                "odds": odds(modifier.total, learning.dc(effect)),
                "obstacle": learning.obstacle(sheet, effect, known, failed_today=effect.key in failed),
            }
            for effect in learnable
            if effect.key in available
        ],
        "learnable": learnable if here.member.is_gm else [],
        "provide_form": forms.ProvideForm(),
    }


def prayer_context(character: Character) -> dict[str, Any]:
    prayer = character.prayers.open().first()
    return {
        "prayer": prayer,
        "prayer_obstacle": casts.prayer_obstacle(character.sheet, character.vitals),
        "prayer_form": forms.PrayerForm(),
        "grant_form": forms.GrantPrayerForm(initial={"prayer": prayer and prayer.pk}),
    }


def sheet_context(here: CharacterAccess) -> dict[str, Any]:
    """What parts/abilities.html and parts/matters.html need on the sheet."""
    character, sheet = here.character, here.character.sheet
    known = spells.known_spells(character) if sheet.spells else {}
    return {
        "abilities": abilities.with_uses_left(sheet, character.vitals),
        "starting_left": learning.starting_spells_left(sheet, sum(known.values())),
        "has_due_loss": here.may_edit and bool(loaders.due_losses(character.pk)),
    }


@character_post(Right.EDIT, forms.StartingSpellsForm)
def starting_spells(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return spells.choose_starting_spells(here.member, here.character, data["spells"], token)


@character_post(Right.OVERRULE, forms.ProvideForm)
def provide(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return spells.provide_spell(
        here.member, here.character, data["key"], data["source"], token, outright=data["outright"]
    )


@character_post(Right.OVERRULE, forms.SpellForm)
def withdraw(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return spells.withdraw_spell(here.member, here.character, data["key"], token)


@character_post(Right.EDIT, forms.PrayerForm)
def pray(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return prayers.pray(here.member, here.character, data["wish"], token)


@character_post(Right.OVERRULE, forms.GrantPrayerForm)
def grant_prayer(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return prayers.grant_prayer(here.member, here.character, data["prayer"], data["grade"], token)


@character_post(Right.EDIT, forms.DropPrayerForm)
def drop_prayer(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return prayers.drop_prayer(here.member, here.character, data["prayer"], token)


routes = [
    path("characters/<int:character_id>/magic/starting-spells/", starting_spells, name="starting_spells"),
    path("characters/<int:character_id>/magic/provide/", provide, name="provide_spell"),
    path("characters/<int:character_id>/magic/withdraw/", withdraw, name="withdraw_spell"),
    path("characters/<int:character_id>/magic/pray/", pray, name="pray"),
    path("characters/<int:character_id>/magic/grant-prayer/", grant_prayer, name="grant_prayer"),
    path("characters/<int:character_id>/magic/drop-prayer/", drop_prayer, name="drop_prayer"),
]
