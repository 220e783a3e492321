"""Acting at the table, and telling what came of it."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from campaign.access import member_of, require_player
from campaign.change import FormToken, locked
from campaign.models import Member
from exchange.api.gate import Call
from exchange.api.replies.table import Event, Fight, Outcome
from rolls.models import Roll
from sessions.feed import Card, feed_for
from sessions.roster import Roster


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


def play(
    request: Call, campaign_id: int, act: Callable[[Member, FormToken], object], roll_id: int | None = None
) -> Outcome:
    """The action checks whose creature it is, and whether it takes a GM."""
    member = require_player(member_of(request, campaign_id))
    with locked(campaign_id) as campaign:
        latest = campaign.log.unfiltered().values_list("pk", flat=True).first() or 0
        act(member, request.form_token)
        roster = Roster(member_of(request, campaign_id))
        changed = card_with(roster, roll_id) if roll_id else []
        added = list(takewhile(lambda card: card.id > latest, cards(roster)))
        return Outcome(events=[Event.of(card) for card in (*changed, *added[::-1])], fight=Fight.of(roster))
