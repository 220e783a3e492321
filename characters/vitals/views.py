"""Wounding and healing one character from its sheet."""

from django.urls import path

from campaign.change import FormToken
from campaign.models import LogEntry
from characters.access import CharacterAccess, Right
from characters.posts import Data, character_post
from characters.vitals import wounds
from characters.vitals.forms import DamageForm, HealingForm
from common.fields import Form


@character_post(Right.EDIT, DamageForm)
def damage(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return wounds.record_damage(here.member, here.character, data["amount"], data["reason"], token)


@character_post(Right.OVERRULE, HealingForm)
def heal(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return wounds.heal(here.member, here.character, data["amount"], data["reason"], token)


@character_post(Right.OVERRULE, Form)
def stabilise(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return wounds.stabilise(here.member, here.character, token)


@character_post(Right.OVERRULE, Form)
def revive(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return wounds.revive(here.member, here.character, token)


routes = [
    path("characters/<int:character_id>/damage/", damage, name="damage"),
    path("characters/<int:character_id>/heal/", heal, name="heal"),
    path("characters/<int:character_id>/stabilise/", stabilise, name="stabilise"),
    path("characters/<int:character_id>/revive/", revive, name="revive"),
]
