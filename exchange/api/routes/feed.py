from itertools import takewhile
from typing import Annotated, Any
from uuid import UUID

from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from campaign.access import gm_of, member_of
from exchange.api.fields import MAX_ID, NO_NUL, Given, Id, PathId, WithReason, text
from exchange.api.gate import Call
from exchange.api.outcomes import card_of, cards, play
from exchange.api.paging import Page, Paging
from exchange.api.replies.campaigns import LogEntry, Undone
from exchange.api.replies.table import Event, Outcome, Waiting
from overview.undoing import undo_whole
from sessions.actions import chat, last_word
from sessions.feed import feed_for
from sessions.models.table import MAX_MESSAGE
from sessions.roster import Roster

router = Router(tags=["Feed"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_EVENT = _CAMPAIGN + "/feed/{event_id}"


class FeedPaging(Paging):
    after: int = Field(0, ge=0, le=MAX_ID, description="Only events with a higher id than this.")


class NewMessage(Given):
    text: Annotated[str, text(MAX_MESSAGE, 1), NO_NUL]
    to_member_id: Id | None = Field(None, description="Whisper to this member alone.")
    creature_id: UUID | None = Field(None, description="For whom `/r` rolls.")


@router.get(_CAMPAIGN + "/feed", response=Page[Event])
def list_events(request: Call, campaign_id: PathId, query: Query[FeedPaging]) -> Any:
    """What was said and done at the table, newest first."""
    feed = cards(Roster(member_of(request, campaign_id)), query.position())
    return query.of(takewhile(lambda card: card.id > query.after, feed), lambda card: card.id, Event.of)


@router.get(_EVENT, response=Event)
def get_event(request: Call, campaign_id: PathId, event_id: PathId) -> Event:
    """An event changes when one of its rolls is answered or made again."""
    if found := card_of(Roster(member_of(request, campaign_id)), event_id):
        return Event.of(found[0])
    raise Http404


@router.post(_EVENT + "/undo", response=Outcome)
def undo_event(request: Call, campaign_id: PathId, event_id: PathId, body: WithReason) -> Outcome:
    """For a GM."""
    return play(request, campaign_id, lambda by, token: last_word.undo(by, event_id, body.reason, token))


@router.post(_CAMPAIGN + "/log/{entry_id}/undo", response=Undone)
def undo_together(request: Call, campaign_id: PathId, entry_id: PathId, body: WithReason) -> Undone:
    """For a GM: the entry and all that were made with it, such as an award to several. All or none."""
    reversals = undo_whole(gm_of(request, campaign_id), entry_id, body.reason, request.form_token)
    return Undone(entries=[LogEntry.of(each) for each in reversals])


@router.get(_CAMPAIGN + "/waiting", response=Waiting)
def get_waiting(request: Call, campaign_id: PathId) -> Waiting:
    """The rolls that wait for you, however old."""
    return Waiting.of(feed_for(Roster(member_of(request, campaign_id))))


@router.post(_CAMPAIGN + "/messages", response=Outcome)
def say(request: Call, campaign_id: PathId, body: NewMessage) -> Outcome:
    """Write in the chat. `/r 2t6+1` rolls, `/gmr` rolls for the GM and `/w NAME` whispers."""
    return play(
        request,
        campaign_id,
        lambda by, token: chat.say(
            by, body.text, token, to_id=body.to_member_id, creature=body.creature_id or ""
        ),
    )


@router.post(_EVENT + "/remove", response=Outcome)
def remove_message(request: Call, campaign_id: PathId, event_id: PathId) -> Outcome:
    """Take a message from everyone's feed. For its writer, or a GM."""
    return play(request, campaign_id, lambda by, token: chat.remove_message(by, event_id, token))


@router.post(_EVENT + "/put-back", response=Outcome)
def put_message_back(request: Call, campaign_id: PathId, event_id: PathId) -> Outcome:
    """For whoever removed the message."""
    return play(request, campaign_id, lambda by, token: chat.put_message_back(by, event_id, token))
