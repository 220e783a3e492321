from contextlib import suppress
from random import Random
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import member_of, require_player
from campaign.change import FormToken
from campaign.models import Campaign, LogEntry
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to
from characters.creation import ready
from characters.creation.forms import AttributesForm, NameForm
from characters.faces import Face, face_by_lot
from characters.magic.spells import known_spells
from characters.models import Character
from characters.posts import Data, character_post
from characters.undo.reversals import undoable_archetype
from rules.character.heroes import HEROES, Hero, some_name
from rules.terms import ATTRIBUTES
from rules.text import Refused, Text

_TEMPLATE = "characters/creation/heroes.html"


class _HeroForm(NameForm):
    hero = forms.ChoiceField(choices=[(key, key) for key in HEROES], widget=forms.HiddenInput)


class _Card(NamedTuple):
    hero: Hero
    face: Face
    name: str
    strengths: list[tuple[Text, int]]


def _cards(campaign: Campaign, lot: int, name: str = "") -> list[_Card]:
    """Of those that the campaign's rules allow."""
    cards, names = [], Random(lot)
    for hero in HEROES.values():
        with suppress(Refused):
            values = hero.typical(campaign.book, campaign.options).attributes
            strengths = [(ATTRIBUTES[key], values[key]) for key in hero.attributes][:2]
            cards.append(_Card(hero, face_by_lot(lot, hero.key), name or str(some_name(names)), strengths))
    return cards


def _ready_url(character: Character) -> str:
    return reverse("characters:ready", args=[character.pk])


def heroes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    if not (cards := _cards(member.campaign, ready.lot_of(member))):
        return redirect("characters:create", campaign_id)
    free = Character.objects.filter(campaign=campaign_id, claimable=True).values("pk", "name", "guest_name")
    return submit(
        request,
        _HeroForm(posted(request)),
        lambda data, token: ready.make_hero(member, data["hero"], data["name"], token),
        title=_("Who do you want to be?"),
        back=member.campaign.get_absolute_url(),
        then=_ready_url,
        template=_TEMPLATE,
        context={"member": member, "cards": cards, "free": free},
    )


def swap(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    member, character = here.member, here.character
    return submit(
        request,
        _HeroForm(posted(request)),
        lambda data, token: ready.swap_hero(member, character, data["hero"], data["name"], token),
        title=_("Who do you want to be instead?"),
        back=_ready_url(character),
        then=_ready_url,
        template=_TEMPLATE,
        context={"member": member, "cards": _cards(member.campaign, character.uid.int, character.name)},
    )


@require_safe
def is_ready(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    character, effects = here.character, here.member.campaign.book.effects
    may_change = bool(undoable_archetype(here.member, character))
    context = here.context(
        spells=[effects[key].name for key in known_spells(character) if key in effects],
        start_form=AttributesForm(initial=character.attributes) if may_change else None,
    )
    return render(request, "characters/creation/ready.html", context)


@character_post(Right.OWN, AttributesForm)
def change_start(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return ready.change_start(here.member, here.character, {key: data[key] for key in ATTRIBUTES}, token)


routes = [
    path("campaigns/<int:campaign_id>/characters/heroes/", heroes, name="heroes"),
    path("characters/<int:character_id>/ready/", is_ready, name="ready"),
    path("characters/<int:character_id>/swap/", swap, name="swap"),
    path("characters/<int:character_id>/start/", change_start, name="change_start"),
]
