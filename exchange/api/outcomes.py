"""Acting at the table, and telling what came of it."""

from collections.abc import Callable, Iterator
from functools import update_wrapper
from inspect import Parameter, Signature
from itertools import islice, takewhile
from typing import Any, TypeVar

from ninja import Router

from campaign.access import member_of
from campaign.change import locked
from campaign.warnings import warnings_to
from common.inputs import PathId
from exchange.api.gate import Call
from exchange.api.replies.table import Event, Fight, Outcome
from rolls.models import Roll
from sessions.play.feed import Card, feed_for
from sessions.play.table_access import TableAccess
from sessions.play.warnings import before_an_ending
from table.actions.declaring import Actions, TableAction

Reply = TypeVar("Reply")


def cards(table: TableAccess, before: int | None = None) -> Iterator[Card]:
    """The whole feed, newest first, with what waits in its place and not on top."""
    while True:
        feed = feed_for(table, before)
        page = [card for card in (*feed.waiting, *feed.cards) if card.id >= (feed.older or 0)]
        yield from sorted(page, key=lambda card: -card.id)
        if not (before := feed.older):
            return


def card_of(table: TableAccess, entry_id: int) -> list[Card]:
    """It alone, or nothing if it is not in the member's feed."""
    return [card for card in islice(cards(table, entry_id + 1), 1) if card.id == entry_id]


def card_with(table: TableAccess, roll_id: int) -> list[Card]:
    roll = Roll.objects.filter(pk=roll_id, entry__campaign=table.campaign).first()
    return card_of(table, roll.entry_id) if roll else []


def add_operations(router: Router, actions: Actions) -> None:
    for action in actions:
        if action.api:
            router.post("/campaigns/{campaign_id}" + action.api, response=Outcome)(_operation(action))


def _operation(action: TableAction) -> Callable[..., Outcome]:
    def operation(request: Call, campaign_id: int, **arguments: Any) -> Outcome:
        member = action.permitted(member_of(request, campaign_id))
        with locked(campaign_id) as campaign:
            latest = campaign.log.unfiltered().values_list("pk", flat=True).first() or 0
            table = TableAccess(member)
            warnings = before_an_ending(table, feed_for(table)) if action.is_an_ending else []
            with warnings_to(lambda warning, _insist_with: warnings.append(warning)):
                action.act(by=member, token=request.form_token, **arguments)
            table = TableAccess(member_of(request, campaign_id))
            changed = card_with(table, arguments["roll_id"]) if "roll_id" in arguments else []
            added = list(takewhile(lambda card: card.id > latest, cards(table)))
            return Outcome(
                events=[Event.of(card) for card in (*changed, *added[::-1])],
                fight=Fight.of(table),
                warnings=warnings,
            )

    return as_operation(operation, action)


def as_operation(operation: Callable[..., Reply], action: TableAction) -> Callable[..., Reply]:
    """django-ninja reads its name, its description and what it takes from the function."""
    update_wrapper(operation, action.act, assigned=("__module__", "__name__", "__doc__"))
    hints = {"request": Call, "campaign_id": PathId, **action.parameters}
    parameters = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=hint) for name, hint in hints.items()
    ]
    operation.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return operation
