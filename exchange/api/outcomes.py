"""Acting at the table, and telling what came of it."""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature
from itertools import islice, takewhile
from typing import Any

from ninja import Router

from campaign.access import member_of
from campaign.change import locked
from common.inputs import PathId
from exchange.api.gate import Call
from exchange.api.replies.table import Event, Fight, Outcome
from rolls.models import Roll
from sessions.play.feed import Card, feed_for
from sessions.play.table_access import Roster
from table.actions.declaring import Actions, TableAction


def cards(roster: Roster, before: int | None = None) -> Iterator[Card]:
    """The whole feed, newest first, with what waits in its place and not on top."""
    while True:
        feed = feed_for(roster, before)
        page = [card for card in (*feed.waiting, *feed.cards) if card.id >= (feed.older or 0)]
        yield from sorted(page, key=lambda card: -card.id)
        if not (before := feed.older):
            return


def card_of(roster: Roster, entry_id: int) -> list[Card]:
    """It alone, or nothing if it is not in the member's feed."""
    return [card for card in islice(cards(roster, entry_id + 1), 1) if card.id == entry_id]


def card_with(roster: Roster, roll_id: int) -> list[Card]:
    roll = Roll.objects.filter(pk=roll_id, entry__campaign=roster.campaign).first()
    return card_of(roster, roll.entry_id) if roll else []


def add_operations(router: Router, actions: Actions) -> None:
    for action in actions:
        if action.api:
            router.post("/campaigns/{campaign_id}" + action.api, response=Outcome)(_operation(action))


def _operation(action: TableAction) -> Callable[..., Outcome]:
    @wraps(action.act, assigned=("__module__", "__name__", "__doc__"))
    def operation(request: Call, campaign_id: int, **arguments: Any) -> Outcome:
        member = action.permitted(member_of(request, campaign_id))
        with locked(campaign_id) as campaign:
            latest = campaign.log.unfiltered().values_list("pk", flat=True).first() or 0
            action.act(by=member, token=request.form_token, **arguments)
            roster = Roster(member_of(request, campaign_id))
            changed = card_with(roster, arguments["roll_id"]) if "roll_id" in arguments else []
            added = list(takewhile(lambda card: card.id > latest, cards(roster)))
            return Outcome(
                events=[Event.of(card) for card in (*changed, *added[::-1])], fight=Fight.of(roster)
            )

    # django-ninja reads what an operation takes from its signature.
    hints = {"request": Call, "campaign_id": PathId, **action.parameters}
    parameters = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=hint) for name, hint in hints.items()
    ]
    operation.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return operation
