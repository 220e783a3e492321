"""The table and the TV as one viewer sees them. A page load and a push both draw them here."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple, Self
from uuid import UUID

from django import forms
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone

from campaign.fields import MAX_ID, Form, WholeNumber
from campaign.models import Member, Role
from common.regions import Drawing, Region
from common.rendering import render_unfinished
from rules.checks import PERFECT, odds
from sessions.actions.last_word import may_end
from sessions.board import board_for, figure_of
from sessions.feed import feed_for
from sessions.hand import Hand, in_hand
from sessions.models import GameSession
from sessions.powers import Powers
from sessions.roster import Roster, commands
from sessions.tabletop import Tabletop

# By how far the DC is above the modifier, for the page's script to look up.
_ODDS = " ".join(str(odds(0, needed)) for needed in range(PERFECT + 1))
_PLANNED_SOON = timedelta(hours=24)
CHAT_READER = "chat_reader_in_{}"
"""In the session: whom the last line was whispered to."""


def table_url(campaign_id: int) -> str:
    return reverse("sessions:table", args=[campaign_id])


class Seat(NamedTuple):
    """What a region knows of its viewer."""

    campaign_id: int
    is_gm: bool
    real_dice: bool
    live: bool
    """Without it the feed has no controls."""

    @classmethod
    def of(cls, member: Member, *, live: bool = True) -> Self:
        campaign = member.campaign
        real_dice = member.is_gm or campaign.options.real_dice
        return cls(campaign.pk, member.is_gm, real_dice, live and not campaign.archived_at)


class _AddressForm(Form):
    hand = forms.UUIDField(required=False)
    before = WholeNumber(min_value=1, max_value=MAX_ID, required=False)


@dataclass(frozen=True, slots=True)
class Screen:
    """What the address of a table's page says."""

    is_tv: bool = False
    hand: UUID | None = None
    before: int | None = None
    """How far back the feed is paged."""

    @classmethod
    def at(cls, query: QueryDict, *, is_tv: bool = False) -> "Screen":
        form = _AddressForm(query)
        form.is_valid()
        return cls(is_tv, form.cleaned_data.get("hand"), form.cleaned_data.get("before"))

    def viewer(self, member: Member) -> Member:
        """Whoever opens the TV, it shows no more than a player with no character may see."""
        if not self.is_tv:
            return member
        return Member(
            pk=0, campaign=member.campaign, role=Role.SPECTATOR if member.is_spectator else Role.PLAYER
        )

    def draw(
        self, request: HttpRequest, member: Member, state: Tabletop, before: Region | None = None
    ) -> Drawing:
        roster = Roster(self.viewer(member), state)
        context = _tv(roster) if self.is_tv else _table(request, roster, self)
        template = "table/tv_regions.html" if self.is_tv else "table/regions.html"
        return Drawing(lambda: render_unfinished(template, context), before)


def _table(request: HttpRequest, roster: Roster, screen: Screen) -> dict[str, Any]:
    member, state = roster.member, roster.tabletop
    party, board = roster.party, board_for(roster)
    only_watches = member.is_spectator or member.campaign.archived_at
    creature = None if only_watches else in_hand(roster, board, screen.hand)
    return {
        "member": member,
        "campaign": member.campaign,
        "session": state.session,
        "planned": _planned_soon(member) if member.is_gm and not state.session else None,
        "board": board,
        "seat": Seat.of(member),
        "creature": creature,
        "hand": creature and Hand.of(roster, creature),
        "magic": creature and Powers.of(roster, creature),
        "may_end": lambda row: member.is_gm or may_end(member, row.lasting, row.entry.actor_id),
        "own": [] if member.is_gm else [figure_of(roster, each) for each in party if commands(member, each)],
        "party": party if member.is_gm else [],
        "feed": feed_for(roster, screen.before),
        "present": [each.name for each in state.present],
        "listeners": tuple((each.pk, each.name) for each in state.seated if each.pk != member.pk),
        "reader": None if member.viewed_by else request.session.get(CHAT_READER.format(member.campaign_id)),
        "odds": _ODDS,
    }


def _tv(roster: Roster) -> dict[str, Any]:
    return {
        "campaign": roster.campaign,
        "seat": Seat.of(roster.member, live=False),
        "board": board_for(roster),
        "party": [figure_of(roster, each) for each in roster.party],
        "feed": feed_for(roster),
    }


def _planned_soon(gm: Member) -> GameSession | None:
    now, planned = timezone.now(), gm.campaign.game_sessions.planned()
    return planned.filter(scheduled_at__range=(now - _PLANNED_SOON, now + _PLANNED_SOON)).first()
