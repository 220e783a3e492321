"""The table and the TV as one viewer sees them. A page load and a push both draw them here."""

from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaign.models import Campaign, Member, Role
from common.fields import MAX_ID, Form, WholeNumber
from common.regions import Drawing
from sessions.play.table_access import TableAccess
from sessions.play.table_state import TableState
from table.regions.layout import draw_table
from table.regions.map import THE_SHOWN_MAP, MapChoice
from table.regions.stage import draw_tv

CHAT_READER = "chat_reader_in_{}"
"""In the session: whom the last line was whispered to."""
TV_COOKIE = "dunkel_tv"


def tv_viewer(campaign: Campaign, role: Role = Role.PLAYER) -> Member:
    return Member(pk=0, campaign=campaign, role=role)


def table_url(campaign_id: int) -> str:
    return reverse("table:table", args=[campaign_id])


class _AddressForm(Form):
    hand = forms.UUIDField(required=False)
    before = WholeNumber(min_value=1, max_value=MAX_ID, required=False)
    map = WholeNumber(min_value=1, max_value=MAX_ID, required=False)
    as_players = forms.BooleanField(required=False)


@dataclass(frozen=True, slots=True)
class Screen:
    """What the address of a table's page says."""

    is_tv: bool = False
    hand: UUID | None = None
    before: int | None = None
    """How far back the feed is paged."""
    is_paired: bool = False
    """A TV with nobody signed in."""
    looks_at: MapChoice = THE_SHOWN_MAP

    @classmethod
    def at(cls, query: QueryDict, *, is_tv: bool = False) -> "Screen":
        form = _AddressForm(query)
        form.is_valid()
        given = form.cleaned_data
        looks_at = MapChoice(given.get("map"), given.get("as_players", False))
        return cls(is_tv, given.get("hand"), given.get("before"), looks_at=looks_at)

    def viewer(self, member: Member) -> Member:
        """Whoever opens the TV, it shows no more than a player with no character may see."""
        return (
            tv_viewer(member.campaign, Role.SPECTATOR if member.is_spectator else Role.PLAYER)
            if self.is_tv
            else member
        )

    def draw(self, drawing: Drawing, member: Member, state: TableState, chat_reader: int | None) -> Drawing:
        table = TableAccess(self.viewer(member), state)
        if self.is_tv:
            draw_tv(drawing, table, is_paired=self.is_paired)
        else:
            draw_table(
                drawing,
                table,
                chosen=self.hand,
                before=self.before,
                reader=chat_reader,
                looks_at=self.looks_at,
            )
        return drawing


def chat_reader_of(request: HttpRequest, member: Member) -> int | None:
    return None if member.viewed_by else request.session.get(CHAT_READER.format(member.campaign_id))
