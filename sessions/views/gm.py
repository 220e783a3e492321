"""What only the GM does at the table."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.fields import Form
from campaign.models import Member
from campaign.submit import submit
from characters.actions import rests
from characters.forms.play import ReasonForm
from rolls.models import Roll
from rules.text import Text
from sessions.actions import answers, attacks, fate, fights, last_word, scenes, trials
from sessions.forms import gm as forms
from sessions.forms.play import FlightForm, SwitchForm
from sessions.roster import Roster
from sessions.sight import RollSight
from sessions.views.posts import gm_page, table_post
from table.screens import table_url


@table_post(forms.SessionForm, for_gm=True)
def start_session(gm: Member, form: Form, token: FormToken) -> None:
    scenes.start_session(gm, form.cleaned_data["title"], token, planned_id=form.cleaned_data["planned"])


@require_POST
def end_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: scenes.end_session(gm, token),
        title=str(_("End the session")),
        back=table_url(campaign_id),
        then=lambda session: reverse("evenings:wrap_up", args=[campaign_id, session.pk]),
    )


@table_post(Form, for_gm=True)
def close_scene(gm: Member, form: Form, token: FormToken) -> None:
    scenes.close_scene(gm, token)


@gm_page(forms.FightForm, _("Start a fight"), _("Roll initiative"))
def start_fight(gm: Member, form: forms.FightForm, token: FormToken) -> None:
    data = form.cleaned_data
    fights.start_fight(
        gm, form.arrivals, token, surprised=data["surprised"], players_roll=data["players_roll"]
    )


@gm_page(forms.ArrivalsForm, _("Add to the fight"), _("Roll initiative"))
def reinforce(gm: Member, form: forms.ArrivalsForm, token: FormToken) -> None:
    fights.join_fight(gm, form.arrivals, token)


@table_post(Form, for_gm=True)
def end_fight(gm: Member, form: Form, token: FormToken) -> None:
    scenes.end_fight(gm, token)


@gm_page(forms.RequestForm, _("Ask for a test"), _("Ask"))
def request_test(gm: Member, form: Form, token: FormToken) -> None:
    trials.request_test(gm, token=token, **form.cleaned_data)


@gm_page(forms.OpposedForm, _("Opposed test"), _("Roll"))
def oppose(gm: Member, form: Form, token: FormToken) -> None:
    data = form.cleaned_data
    first, second = ((data[side], data[f"{side}_number"]) for side in ("first", "second"))
    trials.oppose(gm, first, second, token, secret=data["secret"])


@gm_page(forms.AppraisalForm, _("Appraisal"), _("Roll"))
def appraise(gm: Member, form: Form, token: FormToken) -> None:
    data = form.cleaned_data
    trials.appraise(gm, data["creature"], data["what"], data["value"], data["dc"], token)


@gm_page(forms.DangerForm, _("Area danger"), _("Roll"))
def endanger(gm: Member, form: Form, token: FormToken) -> None:
    data = form.cleaned_data
    options = {name: data[name] for name in ("dc", "dc_secret", "half_on_save", "faces")}
    attacks.endanger(gm, data["creatures"], data["what"], data["damage"], token, **options)


@gm_page(forms.FallForm, _("Fall"), _("Roll"))
def fall(gm: Member, form: Form, token: FormToken) -> None:
    data = form.cleaned_data
    attacks.fall(gm, data["creatures"], data["metres"], token, faces=data["faces"])


@gm_page(forms.ConditionForm, _("Condition"), _("Save"))
def add_condition(gm: Member, form: forms.ConditionForm, token: FormToken) -> None:
    last_word.add_condition(gm, form.cleaned_data["creatures"], form.lasting, token)


@gm_page(forms.TimeForm, _("Let time pass"), _("Let time pass"))
def pass_time(gm: Member, form: forms.TimeForm, token: FormToken) -> None:
    rests.let_time_pass(gm, form.rounds, token, let_die=form.cleaned_data["let_die"])


@table_post(FlightForm, for_gm=True)
def flee(gm: Member, form: Form, token: FormToken) -> None:
    fights.set_fled(gm, form.cleaned_data["creatures"], form.cleaned_data["on"], token)


@table_post(SwitchForm, for_gm=True)
def hide(gm: Member, form: Form, token: FormToken, creature: UUID) -> None:
    fights.set_hidden(gm, creature, form.cleaned_data["on"], token)


@table_post(Form, for_gm=True)
def remove(gm: Member, form: Form, token: FormToken, creature: UUID) -> None:
    fights.leave_fight(gm, creature, token)


@table_post(forms.WoundForm, for_gm=True)
def wound(gm: Member, form: Form, token: FormToken, creature: UUID) -> None:
    last_word.hurt_or_heal(gm, creature, form.cleaned_data["amount"], token, heal=form.cleaned_data["heal"])


def _name_of_creature(gm: Member, creature: UUID) -> str:
    return Roster(gm).known([creature])[0].name


def _name_of_roll(gm: Member, roll_id: int) -> Text:
    return RollSight(Roster(gm), get_object_or_404(Roll, pk=roll_id, entry__campaign=gm.campaign_id)).name


@gm_page(forms.ValuesForm, _("Set values"), _("Save"), about=_name_of_creature)
def set_values(gm: Member, form: Form, token: FormToken, creature: UUID) -> None:
    last_word.set_values(gm, creature, token, **form.cleaned_data)


@gm_page(forms.OverruleForm, _("The last word"), _("Save"), about=_name_of_roll)
def overrule(gm: Member, form: Form, token: FormToken, roll_id: int) -> None:
    answers.overrule(gm, roll_id, token, **form.cleaned_data)


@table_post(Form, for_gm=True)
def offer(gm: Member, form: Form, token: FormToken, roll_id: int) -> None:
    fate.offer(gm, roll_id, token=token)


@table_post(ReasonForm, for_gm=True)
def undo(gm: Member, form: Form, token: FormToken, entry_id: int) -> None:
    last_word.undo(gm, entry_id, form.cleaned_data["reason"], token)


_TABLE = "campaigns/<int:campaign_id>/table/"
routes = [
    path(_TABLE + "start-session/", start_session, name="start_session"),
    path(_TABLE + "end-session/", end_session, name="end_session"),
    path(_TABLE + "close-scene/", close_scene, name="close_scene"),
    path(_TABLE + "start-fight/", start_fight, name="start_fight"),
    path(_TABLE + "reinforce/", reinforce, name="reinforce"),
    path(_TABLE + "end-fight/", end_fight, name="end_fight"),
    path(_TABLE + "request-test/", request_test, name="request_test"),
    path(_TABLE + "oppose/", oppose, name="oppose"),
    path(_TABLE + "appraise/", appraise, name="appraise"),
    path(_TABLE + "danger/", endanger, name="endanger"),
    path(_TABLE + "fall/", fall, name="fall"),
    path(_TABLE + "condition/", add_condition, name="add_condition"),
    path(_TABLE + "pass-time/", pass_time, name="pass_time"),
    path(_TABLE + "flee/", flee, name="flee"),
    path(_TABLE + "<uuid:creature>/hide/", hide, name="hide"),
    path(_TABLE + "<uuid:creature>/leave/", remove, name="remove"),
    path(_TABLE + "<uuid:creature>/wound/", wound, name="wound"),
    path(_TABLE + "<uuid:creature>/values/", set_values, name="set_values"),
    path(_TABLE + "rolls/<int:roll_id>/overrule/", overrule, name="overrule"),
    path(_TABLE + "rolls/<int:roll_id>/offer/", offer, name="offer"),
    path(_TABLE + "log/<int:entry_id>/undo/", undo, name="undo"),
]
