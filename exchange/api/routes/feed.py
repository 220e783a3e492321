from itertools import takewhile
from typing import Any

from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from campaign.access import gm_of, member_of
from common.inputs import MAX_JSON_ID, PathId
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations, card_of, cards
from exchange.api.paging import Page, Paging
from exchange.api.replies.campaigns import LogEntry, Undone
from exchange.api.replies.table import Event, Waiting
from home.undoing import undo_whole
from sessions.play.feed import feed_for
from sessions.play.table_access import TableAccess
from table.actions import feed
from table.actions.fields import WithReason

router = Router(tags=["Feed"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_EVENT = _CAMPAIGN + "/feed/{event_id}"


class FeedPaging(Paging):
    after: int = Field(0, ge=0, le=MAX_JSON_ID, description="Only events with a higher id than this.")


@router.get(_CAMPAIGN + "/feed", response=Page[Event])
def list_events(request: Call, campaign_id: PathId, query: Query[FeedPaging]) -> Any:
    """What was said and done at the table, newest first."""
    found = cards(TableAccess(member_of(request, campaign_id)), query.position())
    return query.of(takewhile(lambda card: card.id > query.after, found), lambda card: card.id, Event.of)


@router.get(_EVENT, response=Event)
def get_event(request: Call, campaign_id: PathId, event_id: PathId) -> Event:
    """An event changes when one of its rolls is answered or made again."""
    if found := card_of(TableAccess(member_of(request, campaign_id)), event_id):
        return Event.of(found[0])
    raise Http404


@router.post(_CAMPAIGN + "/log/{entry_id}/undo", response=Undone)
def undo_together(request: Call, campaign_id: PathId, entry_id: PathId, body: WithReason) -> Undone:
    """For a GM: the entry and all that were made with it, such as an award to several. All or none."""
    reversals = undo_whole(gm_of(request, campaign_id), entry_id, body.reason, request.form_token)
    return Undone(entries=[LogEntry.of(each) for each in reversals])


@router.get(_CAMPAIGN + "/waiting", response=Waiting)
def get_waiting(request: Call, campaign_id: PathId) -> Waiting:
    """The rolls that wait for you, however old. Of many, the newest: ask again when they are answered."""
    return Waiting.of(feed_for(TableAccess(member_of(request, campaign_id))))


add_operations(router, feed.actions)
