"""The stage, which fills the TV: the shown page, or else the faces of the fight or the party."""

from collections.abc import Sequence

from markupsafe import Markup

from common.regions import Drawing, macro
from journal.stage import Shown, shown_in
from sessions.play.feed import feed_for
from sessions.play.table_access import TableAccess
from table.regions.telling import latest_roll
from table.regions.turn_order import CreatureView, TurnOrder, TurnSlot, turn_order_for, view_of

_IN_THE_STRIP = 8
_TEMPLATE = "table/stage.html"


def shown_at(table: TableAccess) -> Shown | None:
    return table.state.remembered_of_journal(lambda: shown_in(table.campaign.pk))


def draw_tv(page: Drawing, table: TableAccess, *, is_paired: bool) -> None:
    campaign, party, turns = table.campaign, table.party, turn_order_for(table)
    paired_to = campaign.pk if is_paired else None
    everyone = (
        [each for slot in turns.slots for each in slot.creatures]
        if turns
        else [view_of(table, each) for each in party]
    )
    if shown := shown_at(table):
        stage = page.region("shown", macro(_TEMPLATE, "shown_on_tv"), campaign.pk, shown, is_paired)
    else:
        stage = _faces(page, everyone, turns, paired_to)
    feed, told = feed_for(table), Markup()
    if telling := latest_roll([*feed.waiting, *feed.cards], {str(each.uid): each for each in everyone}):
        told = page.region("telling", macro(_TEMPLATE, "telling"), telling)
    acting = turns and turns.acting
    title = (turns.round_name, acting.name if acting else campaign.name) if turns else (None, campaign.name)
    strip, left_out = _around_the_turn(turns.slots) if turns else ((), 0)
    clock = campaign.day, campaign.minutes_into_day
    head = page.region("head", macro(_TEMPLATE, "head"), *title, *clock, strip, left_out, paired_to)
    page.region("all", macro(_TEMPLATE, "tv"), head, stage, told, None if is_paired else campaign.pk)


def _faces(
    page: Drawing, everyone: Sequence[CreatureView], turns: TurnOrder | None, paired_to: int | None
) -> Markup:
    acting = turns.acting.creatures if turns and turns.acting else ()
    sides = [
        [
            page.region(each.uid, macro(_TEMPLATE, "figure"), each, each in acting, paired_to)
            for each in everyone
            if each.is_monster == are_monsters
        ]
        for are_monsters in (True, False)
    ]
    return page.region("faces", macro(_TEMPLATE, "faces"), *sides)


def _around_the_turn(slots: Sequence[TurnSlot]) -> tuple[tuple[TurnSlot, ...], int]:
    """A long order is shown from the one before the turn, and on into the next round."""
    if len(slots) <= _IN_THE_STRIP:
        return tuple(slots), 0
    start = next((place - 1 for place, slot in enumerate(slots) if slot.is_acting), 0)
    shown = _IN_THE_STRIP - 1
    return tuple(slots[(start + step) % len(slots)] for step in range(shown)), len(slots) - shown
