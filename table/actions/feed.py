"""Writing in the chat, taking things back, and the journal's pages at the table."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from campaign.change import FormToken
from campaign.models import Member
from common.inputs import Ask, Given, Id, PathId, text
from journal.access import pages_of
from journal.actions import sharing
from sessions.models.table import MAX_MESSAGE
from sessions.play import chat, gm_overrides
from sessions.play.table_access import TableAccess
from table.actions.declaring import Actions, OwnPage
from table.actions.fields import Choices, WithReason
from table.screens import CHAT_READER

actions = Actions()
_EVENT = "/feed/{event_id}"


@actions.add("log/<int:event_id>/undo/", _EVENT + "/undo", for_gm=True)
def undo_event(by: Member, token: FormToken, event_id: PathId, given: WithReason) -> None:
    """For a GM."""
    gm_overrides.undo(by, event_id, given.reason, token)


class NewMessage(Given):
    text: Annotated[str, text(MAX_MESSAGE, 1), Ask(_("Message"))]
    to_member_id: Id | None = Field(None, description="Whisper to this member alone.")
    creature_id: UUID | None = Field(None, description="For whom `/r` rolls.")


def _remember_the_reader(request: HttpRequest, by: Member, given: NewMessage) -> None:
    """So that the line after a whisper is no public one."""
    key = CHAT_READER.format(by.campaign_id)
    if request.session.get(key) != given.to_member_id:
        request.session[key] = given.to_member_id


@actions.add("say/", "/messages", afterwards=_remember_the_reader)
def say(by: Member, token: FormToken, given: NewMessage) -> None:
    """Write in the chat. `/r 2t6+1` rolls, `/gmr` rolls for the GM and `/w NAME` whispers."""
    chat.say(by, given.text, token, to_id=given.to_member_id, creature=given.creature_id or "")


@actions.add("messages/<int:event_id>/remove/", _EVENT + "/remove")
def remove_message(by: Member, token: FormToken, event_id: PathId) -> None:
    """Take a message from everyone's feed. For its writer, or a GM."""
    chat.remove_message(by, event_id, token)


@actions.add("messages/<int:event_id>/put-back/", _EVENT + "/put-back")
def put_message_back(by: Member, token: FormToken, event_id: PathId) -> None:
    """For whoever removed the message."""
    chat.put_message_back(by, event_id, token)


@actions.add("take-down/", for_gm=True)
def take_down(by: Member, token: FormToken) -> None:
    sharing.take_down(by, token)


def _pages(table: TableAccess) -> Choices:
    return [(None, _("No page")), *pages_of(table.member).values_list("pk", "title")]


class PinnedPage(Given):
    page_id: Annotated[Id | None, Ask(_("Page"), choices=_pages)] = None


def _pinned_now(table: TableAccess) -> dict[str, object]:
    return {"page_id": pages_of(table.member).filter(pinned=True).values_list("pk", flat=True).first()}


@actions.add("pin/", for_gm=True, own_page=OwnPage(_("Pin a page"), _("Pin it"), initial=_pinned_now))
def pin_page(by: Member, token: FormToken, given: PinnedPage) -> None:
    sharing.pin_page(by, given.page_id, token)
