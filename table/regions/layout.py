"""The regions of the table. Each gets only values, and only those that its viewer may see.

The fewer a region gets, the less often it is drawn.
"""

from typing import Any
from uuid import UUID

from markupsafe import Markup

from characters.models import Creature
from common.regions import Drawing, macro
from rules.play.checks import PERFECT, odds
from sessions.play.feed import Feed, feed_for
from sessions.play.hints import hint_for
from sessions.play.table_access import TableAccess
from table.regions.action_panel import in_hand
from table.regions.adventure import draw_loot
from table.regions.events import draw_events
from table.regions.gm_tools import draw_gm_notices, draw_gm_tools
from table.regions.hand import draw_first_aid, draw_hand
from table.regions.map import MapChoice
from table.regions.next_step import draw_next_step
from table.regions.stage import draw_stage
from table.regions.turn_order import TurnOrder, turn_order_for
from table.regions.viewer import Viewer

# By how far the DC is above the modifier, for the page's script to look up.
_ODDS = " ".join(str(odds(0, needed)) for needed in range(PERFECT + 1))
_FOR_SOME = "order chat next hand attack powers tests manoeuvres screen tools ask awards things has_adventure"
_IN_THE_STRIP = 5


def draw_table(
    page: Drawing,
    table: TableAccess,
    *,
    chosen: UUID | None,
    before: int | None,
    reader: int | None,
    looks_at: MapChoice,
) -> None:
    member, state = table.member, table.state
    _party = table.party  # First, or those in the fight would be read twice.
    viewer, turns, feed = Viewer.of(member), turn_order_for(table), feed_for(table)
    may_act = viewer.live and not member.is_spectator
    creature = in_hand(table, turns, chosen) if may_act else None
    parts: dict[str, Any] = dict.fromkeys(_FOR_SOME.split(), Markup())
    parts |= draw_events(page, viewer, feed_for(table, before) if before else feed, turns)
    parts["turn"] = _turn(page, table, turns)
    parts["stage"] = draw_stage(page, table, creature, looks_at, _notices(page, table, feed, turns, creature))
    present = [each.name for each in state.present]
    parts["about"] = page.region("about", macro("table/layout.html", "about"), present)
    parts["menu"] = page.region("menu", macro("table/menu.html", "menu"), viewer, may_act)
    if turns:
        slot = macro("table/turn_order.html", "turn_slot")
        stubs = [page.region(each.uid, slot, each) for each in turns.slots]
        parts["order"] = page.region("order", macro("table/turn_order.html", "order"), stubs)
    if may_act:
        speaker = creature.uid if creature and not member.is_gm else None
        listeners = [(each.pk, each.name, each.is_gm) for each in state.seated if each.pk != member.pk]
        chat = macro("table/chat.html", "chat")
        parts["chat"] = page.region("chat", chat, viewer, speaker, listeners, reader)
        parts["next"] = draw_next_step(page, table, feed, turns, creature)
    if creature:
        parts |= draw_hand(page, table, creature)
    if member.is_gm:
        parts |= draw_gm_tools(page, table, turns, feed)
    gear_of = creature.pk if creature and not member.is_gm else None
    page.region("all", macro("table/layout.html", "table"), viewer, parts, gear_of, _ODDS)


def _turn(page: Drawing, table: TableAccess, turns: TurnOrder | None) -> Markup:
    campaign, session, viewer = table.campaign, table.state.session, Viewer.of(table.member)
    about = session.name if session else campaign.name, campaign.day, campaign.minutes_into_day
    fight = None
    if turns:
        strip = page.region("strip", macro("table/turn_order.html", "strip"), *turns.strip(_IN_THE_STRIP))
        is_mine = turns.is_mine and not viewer.is_gm
        mark = turns.turn_mark if is_mine or viewer.is_gm else ""
        fight = turns.round_name, turns.acting and turns.acting.name, turns.has_begun, is_mine, mark, strip
    return page.region("turn", macro("table/turn_order.html", "turn"), viewer, *about, fight)


def _notices(
    page: Drawing, table: TableAccess, feed: Feed, turns: TurnOrder | None, creature: Creature | None
) -> list[Markup]:
    viewer, offer = Viewer.of(table.member), macro("table/feed.html", "offer")
    if not viewer.live:
        return []
    hint = creature and hint_for(table.member, creature, is_its_turn=bool(turns and turns.is_mine))
    return [
        *([page.region("hint", macro("table/hints.html", "hint"), viewer.campaign_id, hint)] if hint else ()),
        *(draw_gm_notices(page, table, turns) if viewer.is_gm else ()),
        *draw_loot(page, table),
        *(draw_first_aid(page, table, creature) if creature else ()),
        *(page.region(("offer", line.id), offer, viewer, line) for line in feed.offers),
    ]
