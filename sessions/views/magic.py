"""Casting, turning, studying and abilities: from a character's magic page, and from the table."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of
from campaign.change import FormToken
from campaign.fields import Form
from campaign.models import LogEntry, Member
from campaign.submit import submit
from characters.access import Right, visit
from characters.actions.reversals import latest_slip
from characters.models import Creature
from characters.views.magic import learning_context, prayer_context
from rolls.models import State
from sessions.actions import casting, heroics, trials
from sessions.forms import magic as forms
from sessions.powers import Powers
from sessions.roster import Roster
from sessions.sight import RollSight, rolls_with_stakes

_DEEDS_OF_MAGIC = ("casting", "turning", "learning", "prayer_granted", "regained")


def hand_context(roster: Roster, creature: Creature) -> Powers:
    """The `magic` of templates/sessions/hand_magic.html. `creature` comes from the roster."""
    return Powers(roster, creature)


@require_safe
def page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = visit(request, character_id, Right.READ)
    character, roster = here.character, Roster(here.member)
    latest = character.history.filter(kind__in=_DEEDS_OF_MAGIC, reversal=None, secret=False).first()
    context = here.context(
        magic=Powers(roster, character),
        latest=latest,
        slip=latest_slip(here.member, character) if here.may_edit else None,
        **(_dice_of(roster, latest, character) if latest else {}),
        **(learning_context(here) if character.sheet.spells else prayer_context(character)),
    )
    return render(request, "characters/magic.html", context)


def _dice_of(roster: Roster, entry: LogEntry, roller: Creature) -> dict[str, Any]:
    sights = [RollSight(roster, roll) for roll in rolls_with_stakes().filter(entry=entry, void=False)]
    seen = [sight for sight in sights if sight.is_seen]
    return {
        "latest_rolls": [each.roll for each in seen if each.roller == roller and each.roll.result],
        "latest_waits": any(each.roll.state != State.DONE for each in seen),
    }


def _creature_post(form_class: type[BaseForm]) -> Callable[[Callable[..., LogEntry]], Callable[..., Any]]:
    """Make a view of `act(member, creature, form, token)`."""

    def decorate(act: Callable[..., LogEntry]) -> Callable[..., HttpResponse]:
        @require_POST
        def view(request: HttpRequest, campaign_id: int, creature: UUID) -> HttpResponse:
            member, form = member_of(request, campaign_id), form_class(request.POST)
            return submit(
                request,
                form,
                lambda data, token: act(member, creature, form, token),
                title=Roster(member).commanded(creature, seated=False).name,
                back=reverse("sessions:table", args=[campaign_id]),
            )

        return view

    return decorate


@_creature_post(forms.CastForm)
def cast(member: Member, creature: UUID, form: forms.CastForm, token: FormToken) -> LogEntry:
    data = form.cleaned_data
    return casting.cast_effect(
        member, creature, data["key"], data["targets"], form.manner, token, faces=data["faces"]
    )


@_creature_post(Form)
def regain(member: Member, creature: UUID, form: Form, token: FormToken) -> LogEntry:
    return heroics.regain_effect_points(member, creature, token)


@_creature_post(forms.RealDiceForm)
def turn_evil(member: Member, creature: UUID, form: Form, token: FormToken) -> LogEntry:
    return trials.turn_evil(member, creature, token, faces=form.cleaned_data["faces"])


@_creature_post(forms.StudyForm)
def study(member: Member, creature: UUID, form: Form, token: FormToken) -> LogEntry:
    data = form.cleaned_data
    return trials.study_spell(member, creature, data["key"], token, faces=data["faces"])


@_creature_post(forms.AbilityForm)
def use_ability(member: Member, creature: UUID, form: Form, token: FormToken) -> LogEntry:
    data = form.cleaned_data
    return heroics.use_ability(member, creature, data["key"], token, boosted=data["boosted"])


_CREATURE = "campaigns/<int:campaign_id>/table/<uuid:creature>"
routes = [
    path("characters/<int:character_id>/magic/", page, name="magic"),
    path(f"{_CREATURE}/cast/", cast, name="cast"),
    path(f"{_CREATURE}/regain-effect-points/", regain, name="regain_effect_points"),
    path(f"{_CREATURE}/turn-evil/", turn_evil, name="turn_evil"),
    path(f"{_CREATURE}/study/", study, name="study_spell"),
    path(f"{_CREATURE}/use-ability/", use_ability, name="use_ability"),
]
