"""The table itself, and its display for a TV."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from campaign.access import member_of
from campaign.models import Member, Role
from rules.checks import PERFECT, odds
from sessions.actions.chat import show_up
from sessions.actions.last_word import may_end
from sessions.board import board_for, figure_of
from sessions.feed import cards_after, feed_for
from sessions.forms.play import ViewForm
from sessions.hand import Hand, in_hand
from sessions.models import GameSession
from sessions.powers import Powers
from sessions.roster import Roster, commands
from sessions.tabletop import Tabletop, shared_tabletop

# By how far the DC is above the modifier, for the page's script to look up.
_ODDS = " ".join(str(odds(0, needed)) for needed in range(PERFECT + 1))
_PLANNED_SOON = timedelta(hours=24)
READER = "chat_reader_in_{}"
"""In the session: whom the last line was whispered to."""
_SHOWN = "Dunkel-Shown"
"""From the page's script: its revision, and the id of its newest card."""


class Seat(NamedTuple):
    """What the table's remembered macros know of their viewer."""

    campaign_id: int
    is_gm: bool
    real_dice: bool
    live: bool
    """Without it the feed has no controls."""

    @classmethod
    def of(cls, member: Member, *, live: bool = True) -> "Seat":
        campaign = member.campaign
        real_dice = member.is_gm or campaign.options.real_dice
        return cls(campaign.pk, member.is_gm, real_dice, live and not campaign.archived_at)


@contextmanager
def _tabletop(request: HttpRequest, member: Member) -> Iterator[Tabletop]:
    """A page that is loaded anew reads everything anew."""
    with shared_tabletop(member.campaign) if HtmxDetails(request) else nullcontext() as shared:
        yield shared or Tabletop(member.campaign)


@require_safe
def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    with _tabletop(request, member) as tabletop:
        roster = Roster(member, tabletop)
        reply = _new_cards(request, roster) or _whole_table(request, roster)
    patch_vary_headers(reply, [_SHOWN])
    return reply


def without_the_detour(request: HttpRequest, campaign_id: int, reply: HttpResponse) -> HttpResponse:
    """The table itself, in place of a redirect back to it. On a phone that saves a tap half its wait."""
    to = urlsplit(reply.get("Location", ""))
    if _SHOWN not in request.headers or to.path != table_url(campaign_id):
        return reply
    fetch = copy(request)
    fetch.method, fetch.path, fetch.GET = "GET", to.path, QueryDict(to.query)
    fetch.META = request.META | {"QUERY_STRING": to.query}
    page = table(fetch, campaign_id)
    page["Content-Location"] = reply["Location"]
    return page


def table_url(campaign_id: int) -> str:
    return reverse("sessions:table", args=[campaign_id])


def _new_cards(request: HttpRequest, roster: Roster) -> HttpResponse | None:
    """A roll or a message is most of what happens, and needs no whole page."""
    member = roster.member
    shown = re.fullmatch(r"([0-9]{1,18}) ([0-9]{1,18})", request.headers.get(_SHOWN, ""))
    if not shown or "before" in request.GET or not member.redrawn_at <= int(shown[1]) <= member.revision:
        return None
    if (cards := cards_after(roster, int(shown[2]))) is None:
        return None
    return render(
        request, "sessions/new_cards.html", {"member": member, "seat": Seat.of(member), "cards": cards}
    )


def _whole_table(request: HttpRequest, roster: Roster) -> HttpResponse:
    member, tabletop, view = roster.member, roster.tabletop, ViewForm(request.GET)
    view.is_valid()
    asked = view.cleaned_data
    party, board = roster.party, board_for(roster)
    only_watches = member.is_spectator or member.campaign.archived_at
    creature = None if only_watches else in_hand(roster, board, asked.get("hand"))
    context = {
        "member": member,
        "session": tabletop.session,
        "planned": _planned_soon(member) if member.is_gm and not tabletop.session else None,
        "board": board,
        "seat": Seat.of(member),
        "creature": creature,
        "hand": creature and Hand.of(roster, creature),
        "magic": creature and Powers.of(roster, creature),
        "may_end": lambda row: member.is_gm or may_end(member, row.lasting, row.entry.actor_id),
        "own": [figure_of(roster, each) for each in party if commands(member, each)],
        "party": party if member.is_gm else [],
        "feed": feed_for(roster, asked.get("before")),
        "present": tabletop.present,
        "listeners": tuple((each.pk, each.name) for each in tabletop.seated if each.pk != member.pk),
        "reader": None if member.viewed_by else request.session.get(READER.format(member.campaign_id)),
        "odds": _ODDS,
    }
    return render(request, "sessions/table.html", context)


def _planned_soon(gm: Member) -> GameSession | None:
    now, planned = timezone.now(), gm.campaign.game_sessions.planned()
    return planned.filter(scheduled_at__range=(now - _PLANNED_SOON, now + _PLANNED_SOON)).first()


@require_safe
def display(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Whoever opens it, it shows no more than a player with no character may see."""
    member = member_of(request, campaign_id)
    role = Role.SPECTATOR if member.is_spectator else Role.PLAYER
    with _tabletop(request, member) as tabletop:
        roster = Roster(Member(pk=0, campaign=member.campaign, role=role), tabletop)
        context = {
            "member": member,
            "seat": Seat.of(member, live=False),
            "board": board_for(roster),
            "party": [figure_of(roster, each) for each in roster.party],
            "feed": feed_for(roster),
        }
        return render(request, "sessions/display.html", context)


@require_POST
def here(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    show_up(member)
    return render(request, "sessions/present.html", {"present": Tabletop(member.campaign).present})


routes = [
    path("campaigns/<int:campaign_id>/table/", table, name="table"),
    path("campaigns/<int:campaign_id>/table/display/", display, name="display"),
    path("campaigns/<int:campaign_id>/table/here/", here, name="here"),
]
