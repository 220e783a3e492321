"""The stage, at the table and on the TV: the shown page, and the faces of the fight or the party."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from characters.models import Creature
from common.regions import Drawing, macro
from journal.stage import Shown, shown_in
from sessions.play.feed import feed_for
from sessions.play.table_access import TableAccess, player_of
from table.regions.action_panel import ActionPanel
from table.regions.adventure import shown_loot
from table.regions.map import MapChoice, draw_map, draw_map_on_tv
from table.regions.telling import latest_roll
from table.regions.turn_order import CreatureView, turn_order_for, view_of
from table.regions.viewer import Viewer

_IN_THE_TV_STRIP = 8
_TEMPLATE = "table/stage.html"


class Figure(NamedTuple):
    view: CreatureView
    is_acting: bool
    is_hidden: bool
    tap: str
    """What a tap does: "aim", "take" it in hand, open its "sheet", or nothing."""


def shown_at(table: TableAccess) -> Shown | None:
    return table.state.remembered_of_journal("shown", lambda: shown_in(table.campaign.pk))


def draw_stage(
    page: Drawing, table: TableAccess, in_hand: Creature | None, looks_at: MapChoice, notices: list[Markup]
) -> Markup:
    viewer, panel = Viewer.of(table.member), ActionPanel.of(table, in_hand) if in_hand else None
    aims = bool(in_hand and panel and panel.may_attack and not (viewer.is_gm and player_of(in_hand)))
    foes = {each.view.uid for each in panel.foes} if aims and panel else ()

    def tap(view: CreatureView) -> str:
        if view.uid in foes:
            return "aim"
        if view.is_mine and viewer.live and (viewer.is_gm or not in_hand or view.uid != in_hand.uid):
            return "take"
        return "sheet" if view.vitals and not view.is_monster else ""

    on_top = Markup()
    if viewer.live and not (viewer.is_gm and looks_at.map_id) and (shown := shown_at(table)):
        on_top = page.region("shown", macro(_TEMPLATE, "shown_at_table"), viewer, shown)
    floor = draw_map(page, table, looks_at, in_hand, tap) or _faces(page, table, tap)
    return page.region("stage", macro(_TEMPLATE, "stage"), notices, on_top, floor)


def draw_tv(page: Drawing, table: TableAccess, *, is_paired: bool) -> None:
    campaign, _party, turns = table.campaign, table.party, turn_order_for(table)
    paired_to = campaign.pk if is_paired else None
    if shown := shown_at(table):
        stage = page.region("shown", macro(_TEMPLATE, "shown_on_tv"), campaign.pk, shown, is_paired)
    else:
        stage = draw_map_on_tv(page, table, paired_to) or _faces(page, table, lambda _view: "", paired_to)
    feed, told = feed_for(table), Markup()
    if not turns and (cards := shown_loot(table)):
        left = [each for card in cards for each in card.lines if each.quantity]
        told = page.region("telling", macro(_TEMPLATE, "loot_on_tv"), left)
    elif telling := latest_roll([*feed.waiting, *feed.cards]):
        told = page.region("telling", macro(_TEMPLATE, "telling"), telling)
    acting = turns and turns.acting
    shown_map = table.state.shown_map
    place = shown_map.map.name if shown_map and shown_map.map.in_atlas else campaign.name
    title = (turns.round_name, acting.name if acting else place) if turns else (None, place)
    strip = turns.strip(_IN_THE_TV_STRIP) if turns else ((), 0)
    clock = campaign.day, campaign.minutes_into_day
    head = page.region("head", macro(_TEMPLATE, "head"), *title, *clock, *strip, paired_to)
    page.region("all", macro(_TEMPLATE, "tv"), head, stage, told, None if is_paired else campaign.pk)


def _faces(
    page: Drawing, table: TableAccess, tap: Callable[[CreatureView], str], paired_to: int | None = None
) -> Markup:
    if turns := turn_order_for(table):
        # Not in the order of turns, which may change under a finger.
        figures = sorted(
            (
                Figure(each, slot.is_acting, slot.is_hidden, tap(each))
                for slot in turns.slots
                for each in slot.creatures
            ),
            key=lambda each: (each.view.name.rstrip("0123456789"), each.view.number or 0),
        )
    else:
        views = [view_of(table, each) for each in table.party]
        figures = [Figure(each, False, False, tap(each)) for each in views]
    figure = macro(_TEMPLATE, "figure")
    sides = [
        [
            page.region(each.view.uid, figure, each, paired_to)
            for each in figures
            if each.view.is_monster == side
        ]
        for side in (True, False)
    ]
    return page.region("faces", macro(_TEMPLATE, "faces"), *sides)
