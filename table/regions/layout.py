"""The regions of the table. Each gets only values, and only those that its viewer may see.

The fewer a region gets, the less often it is drawn.
"""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.utils import timezone
from markupsafe import Markup

from campaign.models import Member, Role
from characters.models import Character, Creature
from common.regions import Drawing, macro
from rules.magic.effects import MAX_GRADE
from rules.play.checks import PERFECT, odds
from rules.play.effect_states import EffectState
from rules.play.fighters import Fighter
from rules.text import Text
from sessions.play.feed import feed_for
from sessions.play.gm_overrides import may_end
from sessions.play.table_access import TableAccess, commands
from sessions.play.warnings import lives_at_stake
from table.regions.action_panel import ActionPanel, in_hand
from table.regions.powers import Powers
from table.regions.stage import shown_at
from table.regions.turn_order import TurnOrder, last_turn, turn_order_for

# By how far the DC is above the modifier, for the page's script to look up.
_ODDS = " ".join(str(odds(0, needed)) for needed in range(PERFECT + 1))
_PLANNED_SOON = timedelta(hours=24)
_NOTHING = Markup()


class Viewer(NamedTuple):
    """What a region knows of its viewer."""

    campaign_id: int
    is_gm: bool
    real_dice: bool
    live: bool
    """Without it the feed has no controls."""

    @classmethod
    def of(cls, member: Member) -> Self:
        campaign = member.campaign
        real_dice = member.is_gm or campaign.options.real_dice
        return cls(campaign.pk, member.is_gm, real_dice, not campaign.archived_at)


class PanelHeader(NamedTuple):
    fighter: Fighter
    url: str
    fate_points: int
    hero_points: int | None
    effects: list[tuple[int, EffectState, Text, bool]]
    """Each with its id, the time left, and whether the viewer may end it."""
    may_join: bool
    may_stabilise: bool
    needing_aid: list[tuple[UUID, str]]
    other_characters: list[tuple[UUID, str]]
    ends_turns: bool


def draw_table(
    page: Drawing, table: TableAccess, *, chosen: UUID | None, before: int | None, reader: int | None
) -> None:
    member, state, campaign = table.member, table.state, table.campaign
    party = table.party  # First, or those in the fight would be read twice.
    viewer, turns = Viewer.of(member), turn_order_for(table)
    creature = in_hand(table, turns, chosen) if viewer.live and not member.is_spectator else None
    is_my_turn = bool(turns and turns.acting and turns.acting.creatures[0].is_mine and not member.is_gm)
    ends_turns = bool(turns) and viewer.live and (is_my_turn or member.is_gm)
    parts: dict[str, Any] = dict.fromkeys(
        ("turn", "order", "chat", "tools", "action_panel", "powers", "tests"), _NOTHING
    )
    parts |= {"feed": _feed(page, table, viewer, before), "notices": [], "glances": []}
    if turns:
        acting, mark = (turns.acting and turns.acting.name, turns.turn_mark if ends_turns else "")
        turn = viewer, turns.round_name, acting, turns.has_begun, is_my_turn, mark
        parts["turn"] = page.region("turn", macro("table/turn_order.html", "turn"), *turn)
        parts["order"] = _order(page, turns)
    if not member.is_spectator:
        speaker = creature.uid if creature and not member.is_gm else None
        listeners = [(each.pk, each.name, each.is_gm) for each in state.seated if each.pk != member.pk]
        parts["chat"] = page.region(
            "chat", macro("table/chat.html", "chat"), viewer, speaker, listeners, reader
        )
    if creature:
        parts |= _action_panel(page, table, viewer, creature, ends_turns)
    if member.is_gm:
        parts |= _gm_tools(page, table, viewer, turns, party)
    if shown := shown_at(table):
        if member.is_gm and viewer.live:
            parts["notices"].insert(
                0, page.region("shown", macro("table/stage.html", "take_down"), viewer, shown.title)
            )
        elif viewer.live:
            parts["notices"].append(
                page.region("shown", macro("table/stage.html", "shown_at_table"), viewer, shown)
            )
    about = state.session and state.session.name, campaign.day, campaign.minutes_into_day
    parts["about"] = page.region(
        "about", macro("table/layout.html", "about"), *about, [each.name for each in state.present]
    )
    is_paged = bool(before) or (member.is_spectator and not turns)
    lacks_character = member.role == Role.PLAYER and viewer.live and not creature
    who = creature and table.fighter(creature).who
    page.region(
        "all", macro("table/layout.html", "table"), viewer, parts, who, is_paged, lacks_character, _ODDS
    )


def _feed(page: Drawing, table: TableAccess, viewer: Viewer, before: int | None) -> Markup:
    feed, card, offer = (
        feed_for(table, before),
        macro("table/feed.html", "card"),
        macro("table/feed.html", "offer"),
    )
    stubs = [
        *(page.region(("offer", line.id), offer, viewer, line) for line in feed.offers),
        *(page.region(each.id, card, viewer, each, True) for each in feed.waiting),
        macro("table/feed.html", "more_waiting")() if feed.has_more_waiting else "",
        *(page.region(each.id, card, viewer, each, False) for each in feed.cards),
    ]
    return page.region(
        "feed",
        macro("table/feed.html", "feed"),
        viewer,
        Markup("".join(stubs)),
        feed.older,
        feed.is_latest,
    )


def _order(page: Drawing, turns: TurnOrder) -> Markup:
    slot = macro("table/turn_order.html", "turn_slot")
    stubs = [page.region(turn_slot.uid, slot, turn_slot) for turn_slot in turns.slots]
    return page.region("order", macro("table/turn_order.html", "order"), stubs)


def _action_panel(
    page: Drawing, table: TableAccess, viewer: Viewer, creature: Creature, ends_turns: bool
) -> dict[str, Markup]:
    member, panel = table.member, ActionPanel.of(table, creature)
    fighter, unhurt = panel.fighter, _without_wounds(panel.fighter)
    is_free, attack, manoeuvres = not fighter.hindrance, _NOTHING, _NOTHING
    if is_free and panel.part_in_fight and panel.targets:
        aiming = replace(panel, fighter=unhurt, part_in_fight=replace(panel.part_in_fight, is_acting=False))
        attack = page.region(
            "attack", macro("table/attack.html", "attack_form"), viewer, aiming, creature.last_attack
        )
    if member.is_gm or (is_free and panel.part_in_fight):
        moving = replace(
            panel, fighter=unhurt, targets=tuple(panel.foes) if fighter.has_feat("dodge") else ()
        )
        manoeuvres = page.region("manoeuvres", macro("table/manoeuvres.html", "manoeuvres"), viewer, moving)
    shows_hero_points = table.campaign.options.hero_points and (
        creature.hero_points or not creature.is_monster
    )
    own = PanelHeader(
        fighter,
        table.state.remembered(creature, "url", creature.get_absolute_url),
        creature.fate_points,
        creature.hero_points if shows_hero_points else None,
        effects=[
            (row.pk, row.lasting, left, member.is_gm or may_end(member, row.lasting, row.entry.actor_id))
            for row, left in creature.conditions
        ],
        may_join=bool(turn_order_for(table) and not panel.part_in_fight),
        may_stabilise=fighter.vitals.is_dying and panel.has_hero_point,
        needing_aid=[(each.uid, each.name) for each in panel.dying if is_free and not each.is_monster],
        other_characters=[
            (each.uid, each.name)
            for each in table.party
            if not member.is_gm and each != creature and commands(member, each)
        ],
        ends_turns=ends_turns,
    )
    powers = replace(Powers.of(table, creature), fighter=unhurt)
    return {
        "action_panel": page.region(
            "panel", macro("table/action_panel.html", "action_panel"), viewer, own, attack, manoeuvres
        ),
        "powers": page.region("powers", macro("table/powers.html", "powers"), powers),
        "tests": page.region("tests", macro("table/tests.html", "tests"), viewer, unhurt),
    }


def _without_wounds(fighter: Fighter) -> Fighter:
    """For the forms, which are the same for as long as it can act."""
    vitals = fighter.vitals
    if not vitals.can_act:
        return fighter
    return replace(fighter, vitals=replace(vitals, life=vitals.maximum_life, stamina=vitals.maximum_stamina))


def _open_prayer(character: Character) -> tuple[int, str] | None:
    return character.prayers.open().values_list("pk", "wish").first()


def _gm_tools(
    page: Drawing, table: TableAccess, viewer: Viewer, turns: TurnOrder | None, party: list[Character]
) -> dict[str, Any]:
    def region(name: str, key: object, *values: Any) -> Markup:
        return page.region((name, key), macro("table/gm_tools.html", name), *values)

    session, has_hero_points = table.state.session, table.campaign.options.hero_points
    notices = [region("wavering", band[0].uid, viewer, band) for band in (turns.wavering if turns else ())]
    if viewer.live and not session:
        now, planned = timezone.now(), table.campaign.game_sessions.planned()
        soon = planned.filter(scheduled_at__range=(now - _PLANNED_SOON, now + _PLANNED_SOON)).first()
        notices.insert(0, region("no_session", None, viewer, soon and soon.pk, soon and soon.name))
    for each in party if viewer.live else ():
        if each.shared_sheet.miracles and (
            prayer := table.state.remembered_rows(each, "prayer", partial(_open_prayer, each))
        ):
            notices.append(region("prayer", each.uid, each.pk, each.name, *prayer, MAX_GRADE))
    glances = []
    for each in party:
        points = each.fate_points, each.hero_points if has_hero_points else None, each.build.points_unspent
        defences = region("defences_and_saves", each.uid, each.uid, each.shared_sheet)
        glances.append(region("glance", each.uid, table.fighter(each), *points, defences))
    if not viewer.live:
        return {"notices": notices, "glances": glances}
    entry_id = last_turn(turns) if turns else None
    previous = region("previous_turn", None, viewer, entry_id) if entry_id else _NOTHING
    tools = region("tools", None, viewer, bool(session), bool(turns), previous, lives_at_stake(party))
    return {"notices": notices, "glances": glances, "tools": tools}
