"""One evening's page, its wrap-up and its recap."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from campaign.access import gm_of, member_of
from campaign.conflicts import version_of
from campaign.models import LogEntry, LogKind, Member
from campaign.submit import posted, submit
from campaign.submit_text import submit_text
from characters.loaders import characters_of
from characters.models import Character
from characters.readable import readable_ids
from common.fields import Form
from sessions.models import GameSession, WrapUp
from sessions.play.warnings import lives_at_stake
from sessions.schedule.agenda import SessionWithAnswers, answers_to
from sessions.schedule.views import list_url
from sessions.wrap_up import actions
from sessions.wrap_up.forms import RecapForm, WrapUpForm
from sessions.wrap_up.progress import progress_of
from sessions.wrap_up.recap import loot_of
from sessions.wrap_up.suggestions import suggested_outcome


@require_safe
def evening(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    session = get_object_or_404(member.campaign.game_sessions, pk=session_id)
    if session.is_withdrawn and not member.is_gm:
        return redirect(list_url(member))
    context: dict[str, object] = {"member": member, "session": session, "wrapped_up": False}
    if not session.started_at:
        gathering = context["gathering"] = SessionWithAnswers(session, list(answers_to([session])))
        members = member.campaign.members.select_related("user").order_by("user__username")
        asked = (each for each in members if not each.is_gm and not each.is_spectator)
        context["silent"] = [each.name for each in asked if not gathering.reply_of(each)]
    elif made := session.wrap_ups.filter(void=False).first():
        there = Character.with_retired.filter(pk__in=made.shares.filter(present=True).values("character"))
        context |= {
            "wrapped_up": True,
            "attendance": list(there.values_list("name", flat=True)),
            "handed_out": [*(() if member.is_spectator else loot_of(session)), *_handed_out(member, made)],
            "recap_form": RecapForm(initial={"text": session.recap, "version": version_of(session.recap)}),
        }
    return render(request, "sessions/wrap_up/evening.html", context)


def _handed_out(viewer: Member, made: WrapUp) -> list[LogEntry]:
    """All players share the loot, but points are part of a sheet."""
    if viewer.is_spectator:
        return []
    readable = readable_ids(viewer)
    parts = made.parts.unfiltered().select_related("reversal").prefetch_related("creatures").order_by("id")
    parts = parts.exclude(kind=LogKind.LOAN)
    return [e for e in parts if e.kind == LogKind.LOOT or readable >= {each.pk for each in e.creatures.all()}]


def wrap_up(request: HttpRequest, campaign_id: int, session_id: int | None = None) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    session = GameSession(campaign=gm.campaign)
    if session_id is not None:
        session = get_object_or_404(gm.campaign.game_sessions, pk=session_id)
    obstacle = actions.obstacle_to_wrapping_up(session)
    # A page that is already open keeps its form, and with it whatever has been typed.
    if obstacle and request.method != "POST" and not HtmxDetails(request):
        return redirect(session)
    everyone = list(characters_of(gm.campaign))
    party = [each for each in everyone if each.approved]
    form = WrapUpForm(posted(request), session=session, party=party, like=suggested_outcome(session, party))
    return submit(
        request,
        form,
        lambda data, token: actions.wrap_up(
            gm, session_id, form.outcome, token, early="early" in request.POST
        ),
        title=_("Wrap up the evening"),
        back=list_url(gm),
        then=GameSession.get_absolute_url,
        template="sessions/wrap_up/form.html",
        context={
            "member": gm,
            "session": session,
            "obstacle": obstacle,
            "early": actions.warning_if_early(session),
            "at_stake": lives_at_stake(party),
            "found": list(loot_of(session)),
            "progress": progress_of(gm, party),
            "waiting": [each.name for each in everyone if not each.approved],
        },
    )


@require_POST
def undo(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: actions.undo_wrap_up(gm, session_id, token),
        title=_("Undo the wrap-up"),
        back=list_url(gm),
    )


@require_POST
def write_recap(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    session = get_object_or_404(gm.campaign.game_sessions, pk=session_id)
    write = partial(actions.write_recap, gm, session_id)
    name, back = str(session.name), session.get_absolute_url()
    return submit_text(request, RecapForm(request.POST), write, title=name, back=back)


_ONE = "campaigns/<int:campaign_id>/evenings/<int:session_id>/"
routes = [
    path("campaigns/<int:campaign_id>/evenings/wrap-up/", wrap_up, name="wrap_up_unplanned"),
    path(_ONE, evening, name="evening"),
    path(f"{_ONE}wrap-up/", wrap_up, name="wrap_up"),
    path(f"{_ONE}wrap-up/undo/", undo, name="undo_wrap_up"),
    path(f"{_ONE}recap/", write_recap, name="write_recap"),
]
