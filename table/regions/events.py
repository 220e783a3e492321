"""The feed, and the latest event, which stands for it on a phone."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from campaign.models import LogKind
from common.regions import Drawing, macro
from sessions.play.feed import Card, Feed
from table.regions.turn_order import TurnOrder
from table.regions.viewer import Viewer

_TEMPLATE = "table/feed.html"
# What they tell of shows in the roll that they changed.
_NOTES_ON_A_ROLL = (LogKind.FATE, LogKind.HERO_POINT, LogKind.OVERRULED, LogKind.FATE_OFFER)


def draw_events(page: Drawing, viewer: Viewer, feed: Feed, turns: TurnOrder | None) -> dict[str, Markup]:
    card, waiting = macro(_TEMPLATE, "card"), {each.id for each in feed.waiting}
    cards = sorted([*feed.waiting, *feed.cards], key=lambda each: -each.id)
    stubs = Markup("".join([page.region(each.id, card, viewer, each, each.id in waiting) for each in cards]))
    if feed.has_more_waiting:
        stubs += macro(_TEMPLATE, "more_waiting")()
    return {
        "feed": page.region("feed", macro(_TEMPLATE, "feed"), viewer, stubs, feed.older, feed.is_latest),
        "latest": page.region("latest", macro(_TEMPLATE, "latest"), viewer, _latest(cards, turns)),
    }


def _latest(cards: Sequence[Card], turns: TurnOrder | None) -> Card | None:
    """A new round is news only if the clock did something in it."""
    newest_turn = next((each for each in cards if each.kind == LogKind.TURN), None)
    tells_more = turns and newest_turn and newest_turn.text != turns.round_name
    told = [
        each
        for each in cards
        if not (each.is_removed or each.is_reversed or each.kind in _NOTES_ON_A_ROLL)
        and (each.kind != LogKind.TURN or (each is newest_turn and tells_more))
    ]
    return max(told, key=_last_changed, default=None)


def _last_changed(card: Card) -> datetime:
    return max([card.at, *(line.rolled_at for line in card.lines if line.rolled_at)])
