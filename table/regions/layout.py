"""The regions of the table and the TV. Each gets only values, and only those that its viewer may see.

The fewer a region gets, the less often it is drawn.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.utils import timezone
from markupsafe import Markup

from campaign.models import Member, Role
from characters.models import Creature
from common.regions import Drawing, macro
from rules.play.checks import PERFECT, odds
from rules.play.effect_states import Lasting
from rules.play.fighters import Fighter
from rules.text import Text
from sessions.play.feed import feed_for
from sessions.play.gm_overrides import may_end
from sessions.play.table_access import Roster, commands
from table.regions.action_panel import Hand, in_hand
from table.regions.powers import Powers
from table.regions.turn_order import Board, board_for, figure_of

# By how far the DC is above the modifier, for the page's script to look up.
_ODDS = " ".join(str(odds(0, needed)) for needed in range(PERFECT + 1))
_PLANNED_SOON = timedelta(hours=24)
_NOTHING = Markup()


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


class InHand(NamedTuple):
    fighter: Fighter
    url: str
    fate_points: int
    hero_points: int | None
    effects: list[tuple[int, Lasting, Text, bool]]
    """Each with its id, the time left, and whether the viewer may end it."""
    may_join: bool
    may_stabilise: bool
    needing_aid: list[tuple[UUID, str]]
    other_characters: list[tuple[UUID, str]]
    ends_turns: bool


def draw_table(
    page: Drawing, roster: Roster, *, hand: UUID | None, before: int | None, reader: int | None
) -> None:
    member, state, campaign = roster.member, roster.tabletop, roster.campaign
    seat, board = Seat.of(member), board_for(roster)
    creature = in_hand(roster, board, hand) if seat.live and not member.is_spectator else None
    is_my_turn = bool(board and board.acting and board.acting.figures[0].is_mine and not member.is_gm)
    ends_turns = bool(board) and seat.live and (is_my_turn or member.is_gm)
    parts: dict[str, Any] = dict.fromkeys(
        ("turn", "order", "chat", "tools", "action_panel", "powers", "tests"), _NOTHING
    )
    parts |= {"feed": _feed(page, roster, seat, before), "notices": [], "glances": []}
    if board:
        acting, mark = board.acting and board.acting.name, board.turn_mark if ends_turns else ""
        turn = seat, board.round_name, acting, board.has_begun, is_my_turn, mark
        parts["turn"] = page.region("turn", macro("table/turn_order.html", "turn"), *turn)
        parts["order"] = _order(page, board, linked=True)
    if not member.is_spectator:
        speaker = creature.uid if creature and not member.is_gm else None
        listeners = [(each.pk, each.name, each.is_gm) for each in state.seated if each.pk != member.pk]
        parts["chat"] = page.region(
            "chat", macro("table/chat.html", "chat"), seat, speaker, listeners, reader
        )
    if creature:
        parts |= _action_panel(page, roster, seat, creature, ends_turns)
    if member.is_gm:
        parts |= _gm_tools(page, roster, seat, board)
    about = state.session and state.session.name, campaign.day, campaign.minutes_into_day
    parts["about"] = page.region(
        "about", macro("table/layout.html", "about"), *about, [each.name for each in state.present]
    )
    is_paged = bool(before) or (member.is_spectator and not board)
    lacks_character = member.role == Role.PLAYER and seat.live and not creature
    who = creature and roster.fighter(creature).who
    page.region(
        "all", macro("table/layout.html", "table"), seat, parts, who, is_paged, lacks_character, _ODDS
    )


def draw_tv(page: Drawing, roster: Roster) -> None:
    campaign, seat, board = roster.campaign, Seat.of(roster.member, live=False), board_for(roster)
    if board:
        order = _order(page, board, linked=False)
    else:
        party = [figure_of(roster, each) for each in roster.party]
        order = page.region("party", macro("table/turn_order.html", "party"), party)
    feed, now = (
        _feed(page, roster, seat, None, has_pages=False),
        (campaign.day, campaign.minutes_into_day, board and board.round_name),
    )
    page.region("all", macro("table/layout.html", "tv"), seat, campaign.name, *now, order, feed)


def _feed(page: Drawing, roster: Roster, seat: Seat, before: int | None, *, has_pages: bool = True) -> Markup:
    feed, card, offer = (
        feed_for(roster, before),
        macro("table/feed.html", "card"),
        macro("table/feed.html", "offer"),
    )
    stubs = [
        *(page.region(("offer", line.id), offer, seat, line) for line in feed.offers),
        *(page.region(each.id, card, seat, each, True) for each in feed.waiting),
        *(page.region(each.id, card, seat, each, False) for each in feed.cards),
    ]
    return page.region(
        "feed",
        macro("table/feed.html", "feed"),
        seat,
        Markup("".join(stubs)),
        feed.older,
        feed.is_latest,
        has_pages,
    )


def _order(page: Drawing, board: Board, *, linked: bool) -> Markup:
    slot = macro("table/turn_order.html", "turn_slot")
    stubs = [page.region(place.uid, slot, place, linked) for place in board.places]
    return page.region("order", macro("table/turn_order.html", "order"), stubs)


def _action_panel(
    page: Drawing, roster: Roster, seat: Seat, creature: Creature, ends_turns: bool
) -> dict[str, Markup]:
    member, hand = roster.member, Hand.of(roster, creature)
    fighter, unhurt = hand.fighter, _without_wounds(hand.fighter)
    is_free, attack, manoeuvres = not fighter.hindrance, _NOTHING, _NOTHING
    if is_free and hand.footing and hand.targets:
        aiming = replace(hand, fighter=unhurt, footing=replace(hand.footing, is_acting=False))
        attack = page.region("attack", macro("table/attack.html", "attack_form"), seat, aiming)
    if member.is_gm or (is_free and hand.footing):
        moving = replace(hand, fighter=unhurt, targets=tuple(hand.foes) if fighter.has_feat("dodge") else ())
        manoeuvres = page.region("manoeuvres", macro("table/manoeuvres.html", "manoeuvres"), seat, moving)
    shows_hero_points = roster.campaign.options.hero_points and (
        creature.hero_points or not creature.is_monster
    )
    own = InHand(
        fighter,
        roster.tabletop.remembered(creature, "url", creature.get_absolute_url),
        creature.fate_points,
        creature.hero_points if shows_hero_points else None,
        effects=[
            (row.pk, row.lasting, left, member.is_gm or may_end(member, row.lasting, row.entry.actor_id))
            for row, left in creature.conditions
        ],
        may_join=bool(roster.fight and not hand.footing),
        may_stabilise=fighter.vitals.is_dying and hand.has_hero_point,
        needing_aid=[(each.uid, each.name) for each in hand.dying if is_free and not each.is_monster],
        other_characters=[
            (each.uid, each.name)
            for each in roster.party
            if not member.is_gm and each != creature and commands(member, each)
        ],
        ends_turns=ends_turns,
    )
    powers = replace(Powers.of(roster, creature), fighter=unhurt)
    return {
        "action_panel": page.region(
            "panel", macro("table/action_panel.html", "action_panel"), seat, own, attack, manoeuvres
        ),
        "powers": page.region("powers", macro("table/powers.html", "powers"), powers),
        "tests": page.region("tests", macro("table/tests.html", "tests"), seat, unhurt),
    }


def _without_wounds(fighter: Fighter) -> Fighter:
    """For the forms, which are the same for as long as it can act."""
    vitals = fighter.vitals
    if not vitals.can_act:
        return fighter
    return replace(fighter, vitals=replace(vitals, life=vitals.maximum_life, stamina=vitals.maximum_stamina))


def _gm_tools(page: Drawing, roster: Roster, seat: Seat, board: Board | None) -> dict[str, Any]:
    def region(name: str, key: object, *values: Any) -> Markup:
        return page.region((name, key), macro("table/gm_tools.html", name), *values)

    session, has_hero_points = roster.tabletop.session, roster.campaign.options.hero_points
    notices = [region("wavering", band[0].uid, seat, band) for band in (board.wavering if board else ())]
    if seat.live and not session:
        now, planned = timezone.now(), roster.campaign.game_sessions.planned()
        soon = planned.filter(scheduled_at__range=(now - _PLANNED_SOON, now + _PLANNED_SOON)).first()
        notices.insert(0, region("no_session", None, seat, soon and soon.pk, soon and soon.name))
    glances = []
    for each in roster.party:
        points = each.fate_points, each.hero_points if has_hero_points else None, each.build.points_unspent
        defences = region("defences_and_saves", each.uid, each.uid, each.shared_sheet)
        glances.append(region("glance", each.uid, roster.fighter(each), *points, defences))
    if not seat.live:
        return {"notices": notices, "glances": glances}
    previous = region("previous_turn", None, seat, board.last_turn) if board and board.last_turn else _NOTHING
    tools = region("tools", None, seat, bool(session), bool(board), previous)
    return {"notices": notices, "glances": glances, "tools": tools}
