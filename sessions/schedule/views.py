"""The list of game sessions, plans and answers, and the calendar feed."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import site_url
from campaign.access import gm_of, member_of, require_player
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.models import Campaign, Member
from campaign.submit import posted, submit
from characters.loaders import characters_of
from common.fields import Form
from sessions.models import CalendarFeed
from sessions.schedule import actions as planning
from sessions.schedule.actions import Plan
from sessions.schedule.agenda import Agenda
from sessions.schedule.forms import AnswerForm, CancelForm, MoveForm, ScheduleForm
from sessions.schedule.ical import calendar_of
from sessions.wrap_up.progress import progress_of

_WEEK = timedelta(weeks=1)


def list_url(member: Member) -> str:
    return reverse("sessions:list", args=[member.campaign_id])


@require_safe
def evenings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    own_feed = None if member.viewed_by else CalendarFeed.objects.filter(member=member).first()
    context = {
        "member": member,
        "agenda": Agenda(member, whole=True),
        "progress": progress_of(member, list(characters_of(member.campaign))),
        "feed_url": site_url(request) + own_feed.get_absolute_url() if own_feed else "",
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, "sessions/schedule/list.html", context)


def _likely_plan(campaign: Campaign) -> Plan:
    """The first free week at the latest plan's day, time and place."""
    now = timezone.localtime()
    latest = campaign.game_sessions.exclude(scheduled_at=None).order_by("scheduled_at").last()
    if not latest:
        return Plan(now.replace(hour=18, minute=0, second=0, microsecond=0) + _WEEK)
    start = timezone.localtime(latest.scheduled_at)
    return Plan(start + _WEEK * (max((now - start) // _WEEK, 0) + 1), latest.hours, place=latest.place)


def schedule(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    form = ScheduleForm(posted(request), like=_likely_plan(gm.campaign))

    def act(data: dict[str, Any], token: FormToken) -> None:
        count = len(planning.schedule(gm, form.plan, token, weeks=data["weeks"] or 1))
        receipt = ngettext(
            "%(count)s game session is planned.", "%(count)s game sessions are planned.", count
        )
        messages.success(request, receipt % {"count": count})

    return submit(
        request,
        form,
        act,
        title=_("Plan a game"),
        back=list_url(gm),
        template="sessions/schedule/plan.html",
        context={"member": gm},
    )


def move(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    session = get_object_or_404(gm.campaign.game_sessions, pk=session_id)

    def form_of(data: QueryDict | None) -> MoveForm:
        session.refresh_from_db()
        return MoveForm(data, like=Plan(session.when, session.hours, session.title, session.place))

    return submit_edit(
        request,
        campaign_id,
        form_of,
        lambda form, token: planning.move(gm, session_id, form.plan, token),
        title=_("Change the plan"),
        back=session.get_absolute_url(),
        template="sessions/schedule/plan.html",
        context={"member": gm},
    )


@require_POST
def cancel(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        CancelForm(request.POST),
        lambda data, token: planning.set_cancelled(gm, session_id, data["cancelled"], token),
        title=_("Game sessions"),
        back=list_url(gm),
    )


@require_POST
def answer(request: HttpRequest, campaign_id: int, session_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    return submit(
        request,
        AnswerForm(request.POST),
        lambda data, token: planning.answer(
            member, session_id, data["reply"], token, time_seen=data["time_seen"]
        ),
        title=_("Game sessions"),
        back=list_url(member),
    )


@require_POST
def change_feed(request: HttpRequest, campaign_id: int, renew: bool) -> HttpResponse:
    member = member_of(request, campaign_id)
    action = planning.renew_feed if renew else planning.revoke_feed
    return submit(
        request,
        Form(request.POST),
        lambda data, token: action(member, token),
        title=_("In your calendar"),
        back=list_url(member),
    )


@login_not_required
@require_safe
@never_cache
def feed(request: HttpRequest, code: str) -> HttpResponse:
    members = Member.objects.select_related("campaign", "user")
    member = get_object_or_404(members, calendar_feed__code=code, user__is_active=True)
    calendar = calendar_of(member.campaign, site_url(request), member.user.language or settings.LANGUAGE_CODE)
    return HttpResponse(calendar, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})


_ALL = "campaigns/<int:campaign_id>/evenings/"
routes = [
    path(_ALL, evenings, name="list"),
    path(f"{_ALL}plan/", schedule, name="schedule"),
    path(f"{_ALL}<int:session_id>/plan/", move, name="move"),
    path(f"{_ALL}<int:session_id>/cancel/", cancel, name="cancel"),
    path(f"{_ALL}<int:session_id>/answer/", answer, name="answer"),
    path(f"{_ALL}calendar/renew/", change_feed, {"renew": True}, name="renew_feed"),
    path(f"{_ALL}calendar/revoke/", change_feed, {"renew": False}, name="revoke_feed"),
    path("calendar/<slug:code>.ics", feed, name="feed"),
]
