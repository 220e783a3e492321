"""Spells, miracles, turning and abilities."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.submit import submit
from characters.access import Right, Visit, visit
from characters.actions import magic as actions
from characters.actions import spells
from characters.actions.reversals import latest_slip
from characters.forms import magic as forms
from characters.models import Character
from characters.views.posts import Data, character_post
from rules import abilities, learning, magic, turning
from rules.checks import odds
from rules.magic import Cast, Manner


@require_safe
def page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = visit(request, character_id, Right.READ)
    character, sheet, vitals = here.character, here.character.sheet, here.character.vitals
    known = spells.known_spells(character)
    casts = [
        Cast(sheet, effect, Manner(way)) for effect in magic.repertoire(sheet, known) for way in effect.ways
    ]
    context = here.context(
        casts=[(cast, cast.obstacle(vitals, known)) for cast in casts],
        performances=magic.PERFORMANCES,
        added_grades=magic.METAMAGIC,
        patients=_patients(here) if here.may_edit and any(cast.way.healing for cast in casts) else [],
        latest=character.history.filter(
            kind__in=("cast", "turning", "study"), reversal=None, secret=False
        ).first(),
        slip=latest_slip(here.member, character) if here.may_edit else None,
        turning_obstacle=turning.obstacle(sheet, vitals),
        turning_form=forms.D20Form(),
        **(_learning(here, known) if sheet.spells else _praying(character)),
    )
    return render(request, "characters/magic.html", context)


def _patients(here: Visit) -> list[dict[str, object]]:
    party = (
        Character.objects.filter(campaign=here.member.campaign)
        if here.character.approved
        else [here.character]
    )
    return [
        {"pk": each.pk, "name": each.name, "state": each.vitals.in_words}
        for each in party
        if magic.can_be_healed(each.vitals)
    ]


def _learning(here: Visit, known: dict[str, bool]) -> dict[str, Any]:
    character, sheet, effects = here.character, here.character.sheet, here.member.campaign.book.effects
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
                "form": forms.StudyForm(initial={"key": effect.key}, auto_id=f"study-{effect.key}-%s"),
            }
            for effect in learnable
            if effect.key in available
        ],
        "learnable": learnable if here.member.is_gm else [],
        "provide_form": forms.ProvideForm(),
    }


def _praying(character: Character) -> dict[str, Any]:
    prayer = character.prayers.open().first()
    return {
        "prayer": prayer,
        "prayer_obstacle": magic.prayer_obstacle(character.sheet, character.vitals),
        "prayer_form": forms.PrayerForm(),
        "grant_form": forms.GrantPrayerForm(initial={"prayer": prayer and prayer.pk}),
    }


def sheet_context(here: Visit) -> dict[str, Any]:
    """What parts/abilities.html and parts/matters.html need on the sheet."""
    character, sheet = here.character, here.character.sheet
    known = spells.known_spells(character) if sheet.spells else {}
    return {
        "abilities": [(each, abilities.uses_left(each, character.vitals)) for each in abilities.held(sheet)],
        "starting_left": learning.starting_spells_left(sheet, sum(known.values())),
        "has_due_loss": here.may_edit and character.due_losses.open().exists(),
    }


@require_POST
def cast(request: HttpRequest, character_id: int) -> HttpResponse:
    here = visit(request, character_id, Right.EDIT)
    form = forms.CastForm(request.POST)

    def act(data: Data, token: FormToken) -> LogEntry:
        return actions.cast_effect(
            here.member,
            here.character,
            data["key"],
            form.manner,
            token,
            patient_id=data["patient"],
            faces=data["faces"],
        )

    return submit(request, form, act, title=_("Cast"), back=reverse("characters:magic", args=[character_id]))


@character_post(Right.EDIT, forms.StartingSpellsForm)
def starting_spells(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return spells.choose_starting_spells(here.member, here.character, data["spells"], token)


@character_post(Right.OVERRULE, forms.ProvideForm)
def provide(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return spells.provide_spell(
        here.member, here.character, data["key"], data["source"], token, outright=data["outright"]
    )


@character_post(Right.OVERRULE, forms.SpellForm)
def withdraw(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return spells.withdraw_spell(here.member, here.character, data["key"], token)


@character_post(Right.EDIT, forms.StudyForm)
def study(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return spells.study_spell(here.member, here.character, data["key"], data["face"], token)


@character_post(Right.EDIT, forms.PrayerForm)
def pray(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return actions.pray(here.member, here.character, data["wish"], token)


@character_post(Right.OVERRULE, forms.GrantPrayerForm)
def grant_prayer(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return actions.grant_prayer(here.member, here.character, data["prayer"], data["grade"], token)


@character_post(Right.EDIT, forms.DropPrayerForm)
def drop_prayer(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return actions.drop_prayer(here.member, here.character, data["prayer"], token)


@character_post(Right.EDIT, forms.D20Form)
def turn(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return actions.turn_evil(here.member, here.character, data["face"], token)


@character_post(Right.EDIT, forms.AbilityForm)
def use_ability(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return actions.use_ability(here.member, here.character, data["key"], token, boosted=data["boosted"])


routes = [
    path("characters/<int:character_id>/magic/", page, name="magic"),
    path("characters/<int:character_id>/magic/cast/", cast, name="cast"),
    path("characters/<int:character_id>/magic/starting-spells/", starting_spells, name="starting_spells"),
    path("characters/<int:character_id>/magic/provide/", provide, name="provide_spell"),
    path("characters/<int:character_id>/magic/withdraw/", withdraw, name="withdraw_spell"),
    path("characters/<int:character_id>/magic/study/", study, name="study_spell"),
    path("characters/<int:character_id>/magic/pray/", pray, name="pray"),
    path("characters/<int:character_id>/magic/grant-prayer/", grant_prayer, name="grant_prayer"),
    path("characters/<int:character_id>/magic/drop-prayer/", drop_prayer, name="drop_prayer"),
    path("characters/<int:character_id>/magic/turn/", turn, name="turn_evil"),
    path("characters/<int:character_id>/use-ability/", use_ability, name="use_ability"),
]
