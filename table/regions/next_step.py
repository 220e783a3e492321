"""What the large button does."""

from typing import NamedTuple

from markupsafe import Markup

from campaign.models import LogKind
from characters.models import Creature
from common.regions import Drawing, macro
from rules.numbers import Number
from rules.text import Text
from sessions.play.feed import Card, Feed, RollLine
from sessions.play.table_access import TableAccess, player_of
from table.regions.action_panel import ActionPanel
from table.regions.turn_order import TurnOrder
from table.regions.viewer import Viewer

_COMMONEST_TESTS = ("action.spot", "action.search", "action.hide")


class WaitingRoll(NamedTuple):
    line: RollLine
    event: Text
    reason: str
    is_requested: bool
    others: int
    """How many wait after it."""


class NextStep(NamedTuple):
    """The first of its kinds that there is. The end of the turn stands beside it."""

    kind: str
    creature_id: str = ""
    roll: WaitingRoll | None = None
    band_size: int = 1
    may_wake: bool = False
    may_stabilise: bool = False
    hindrance: Text | None = None
    turns_before: int = 0
    tests: tuple[Number, ...] = ()
    escapes: tuple[tuple[Number, int], ...] = ()


def draw_next_step(
    page: Drawing, table: TableAccess, feed: Feed, turns: TurnOrder | None, creature: Creature | None
) -> Markup:
    member = table.member
    if roll := _waiting_roll(feed, is_gm=member.is_gm, in_fight=bool(turns)):
        step = NextStep("roll", roll=roll)
    elif member.is_gm:
        step = _for_the_gm(table, turns, creature)
    else:
        step = _for_a_player(table, turns, creature) if creature else NextStep("lacks_character")
    mark = turns.turn_mark if turns and (member.is_gm or turns.is_mine) else ""
    template = macro("table/next_step.html", "next_step")
    has_acted = bool(turns and turns.acting and creature and creature.uid in turns.acting.have_acted)
    if has_acted and step.escapes:
        step = step._replace(escapes=())
    return page.region(
        "next", template, Viewer.of(member), step, mark, bool(turns and turns.has_begun), has_acted
    )


def _waiting_roll(feed: Feed, *, is_gm: bool, in_fight: bool) -> WaitingRoll | None:
    """A choice comes before a roll, and the newest event first.

    The GM answers in the feed for a player, and during a fight for anyone who was asked for a test.
    """

    def waits(line: RollLine) -> bool:
        if is_gm and any(each.has_asked for each in line.fated):
            return True
        return line.awaits_viewer and not (is_gm and line.has_player)

    found: list[tuple[Card, RollLine]] = [
        (card, line)
        for card in feed.waiting
        for line in card.lines
        if waits(line)
        if not (is_gm and in_fight and card.kind == LogKind.CHECK and line.is_unrolled)
    ]
    if not found:
        return None
    card, line = min(found, key=lambda each: each[1].is_unrolled)
    return WaitingRoll(line, card.text, card.reason, card.kind == LogKind.CHECK, len(found) - 1)


def _for_the_gm(table: TableAccess, turns: TurnOrder | None, creature: Creature | None) -> NextStep:
    if not turns:
        return NextStep("gm_between_fights")
    monsters = [slot for slot in turns.slots if slot.creatures[0].is_monster]
    if monsters and all(slot.is_passed_over for slot in monsters):
        return NextStep("end_fight")
    if creature and turns.has_begun and not player_of(creature):
        return _in_peril(table, creature) or _acting(table, creature)
    return NextStep("end_turn")


def _for_a_player(table: TableAccess, turns: TurnOrder | None, creature: Creature) -> NextStep:
    uid = str(creature.uid)
    if step := _in_peril(table, creature):
        return step
    if not turns:
        tests = table.fighter(creature).tests
        return NextStep("tests", uid, tests=tuple(tests[key] for key in _COMMONEST_TESTS if key in tests))
    if not (part := ActionPanel.of(table, creature).part_in_fight):
        return NextStep("join", uid)
    if part.is_acting:
        return _acting(table, creature)
    return NextStep("wait", turns_before=turns.turns_before(creature.uid))


def _in_peril(table: TableAccess, creature: Creature) -> NextStep | None:
    panel = ActionPanel.of(table, creature)
    fighter = panel.fighter
    if not fighter.hindrance:
        return None
    return NextStep(
        "hindered",
        fighter.who.uid,
        may_wake=fighter.vitals.may_try_waking,
        may_stabilise=fighter.vitals.is_dying and panel.has_hero_point,
        hindrance=fighter.hindrance,
        escapes=tuple(panel.escapes) if not panel.part_in_fight or panel.part_in_fight.is_acting else (),
    )


def _acting(table: TableAccess, creature: Creature) -> NextStep:
    panel = ActionPanel.of(table, creature)
    if panel.may_attack and panel.routines and panel.foes:
        return NextStep("attack", str(creature.uid), band_size=panel.band_size)
    return NextStep("end_turn")
