"""Casting, turning, studying and abilities: from a character's magic page, and from the table."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.change import FormToken
from campaign.fields import Form
from campaign.models import LogEntry, Member
from characters.access import Right, visit
from characters.actions.reversals import latest_slip
from characters.models import Creature
from characters.views.magic import learning_context, prayer_context
from rolls.models import State
from sessions.actions import casting, heroics, trials
from sessions.forms import magic as forms
from sessions.forms.play import DiceForm
from sessions.powers import Powers
from sessions.roster import Roster
from sessions.sight import RollSight, rolls_with_stakes
from sessions.views.posts import table_post

_DEEDS_OF_MAGIC = ("casting", "turning", "learning", "prayer_granted", "regained")


@require_safe
def page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = visit(request, character_id, Right.READ)
    character, roster = here.character, Roster(here.member)
    seen = character.history.seen_by(here.member)
    latest = seen.filter(kind__in=_DEEDS_OF_MAGIC, secret=False).first()
    context = here.context(
        magic=Powers.of(roster, character),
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


@table_post(forms.CastForm, receipt=True)
def cast(member: Member, form: forms.CastForm, token: FormToken, creature: UUID) -> LogEntry:
    data = form.cleaned_data
    return casting.cast_effect(
        member, creature, data["key"], data["targets"], form.manner, token, faces=data["faces"]
    )


@table_post(Form, receipt=True)
def regain(member: Member, form: Form, token: FormToken, creature: UUID) -> LogEntry:
    return heroics.regain_effect_points(member, creature, token)


@table_post(DiceForm, receipt=True)
def turn_evil(member: Member, form: Form, token: FormToken, creature: UUID) -> LogEntry:
    return trials.turn_evil(member, creature, token, faces=form.cleaned_data["faces"])


@table_post(forms.StudyForm, receipt=True)
def study(member: Member, form: Form, token: FormToken, creature: UUID) -> LogEntry:
    data = form.cleaned_data
    return trials.study_spell(member, creature, data["key"], token, faces=data["faces"])


@table_post(forms.AbilityForm, receipt=True)
def use_ability(member: Member, form: Form, token: FormToken, creature: UUID) -> LogEntry:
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
