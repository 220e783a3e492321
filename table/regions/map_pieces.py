"""The pieces on a map, and in words where they stand."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from heapq import nsmallest
from math import dist
from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from characters.models import Creature
from common.regions import Drawing, macro
from maps.access import KnownDoor, KnownMap
from maps.ink import path_through
from maps.models import Piece
from rules.space import reach
from rules.space.shapes import metres_text, middle
from rules.text import NO_TEXT, Text
from sessions.play import moves
from sessions.play.spacing import spacing
from sessions.play.table_access import TableAccess
from table.regions.turn_order import CreatureView, turn_order_for, view_of

_TEMPLATE = "table/map.html"
_DOORS_TOLD, _CREATURES_TOLD = 3, 12


class PieceView(NamedTuple):
    view: CreatureView
    x: float
    y: float
    squares: int
    tap: str
    is_acting: bool
    is_in_hand: bool
    is_unseen: bool
    is_hidden: bool
    """These two are for the GM."""
    trail: str
    moved: Text


class Bearing(NamedTuple):
    name: str
    where: Text
    uid: UUID | None = None
    aim: str = ""
    """For the attack form, as JSON."""
    door: tuple[str, str, bool] | None = None
    """Its id and kind, and whether it is open."""


def draw_pieces(
    page: Drawing,
    table: TableAccess,
    known: KnownMap,
    in_hand: Creature | None,
    tap: Callable[[CreatureView], str],
    paired_to: int | None = None,
) -> list[Markup]:
    """The pieces, those in the fight who have none, the door beside the one in hand, and the bearings."""
    turns = turn_order_for(table) if known.map.shown else None
    fighting = {each.uid: each for slot in (turns.slots if turns else ()) for each in slot.creatures}
    acting = {each.uid for each in turns.acting.creatures} if turns and turns.acting else set()
    pieces = known.pieces
    creatures = table.state.creatures(each.creature_id for each in pieces)
    # The labels of a whole band would cover each other.
    latest = max(
        (each for each in pieces if each.uid in acting), key=lambda each: each.moved_at, default=None
    )

    def piece_view(piece: Piece, creature: Creature) -> PieceView:
        view = fighting.get(piece.uid) or view_of(table, creature)
        if table.member.is_gm and not known.for_gm and view.is_monster:
            view = replace(view, vitals=None)
        is_acting = piece.uid in acting and not view.is_down
        has_moved = is_acting and piece.trail and piece.turn == moves.turn_of(table, creature)
        left = reach.metres_left(table.fighter(creature), piece.metres) if has_moved else None
        return PieceView(
            view,
            *piece.at,
            piece.squares,
            tap(view),
            is_acting,
            creature == in_hand,
            not piece.is_seen,
            piece.hidden,
            path_through(known.trail_of(piece)) if has_moved else "",
            moves.told_as(piece.metres, left) if has_moved and view.vitals and piece is latest else NO_TEXT,
        )

    draw = macro(_TEMPLATE, "piece")
    stubs = [
        page.region(("piece", each.uid), draw, piece_view(each, creature), paired_to)
        for each, creature in zip(pieces, creatures, strict=True)
    ]
    placed = {each.uid for each in known.state.pieces.values()}
    lurking = {
        each.uid for slot in (turns.slots if turns else ()) if slot.is_hidden for each in slot.creatures
    }
    loose = [
        (each, tap(each))
        for uid, each in fighting.items()
        if uid not in placed and (known.for_gm or uid not in lurking)
    ]
    bearings = (
        list(_bearings(table, known, in_hand, dict(zip(pieces, creatures, strict=True)))) if in_hand else []
    )
    return [
        page.region("pieces", macro(_TEMPLATE, "pieces"), stubs),
        page.region("loose", macro(_TEMPLATE, "loose"), loose, paired_to),
        page.region("handle", macro(_TEMPLATE, "handle"), _door_beside(table, known, in_hand)),
        page.region("bearings", macro(_TEMPLATE, "bearings"), in_hand.name if in_hand else "", bearings),
    ]


def _doors_near(known: KnownMap, piece: Piece) -> list[KnownDoor]:
    def nearest() -> list[KnownDoor]:
        middles = known.state.scene.door_middles
        return nsmallest(_DOORS_TOLD, known.doors, lambda each: dist(middles[each.door.id], piece.at))

    return known.state.remembered(("doors", known.for_gm, piece.at), nearest)


def _door_beside(table: TableAccess, known: KnownMap, in_hand: Creature | None) -> tuple[str, bool] | None:
    """For a player: its id, and whether it is open."""
    state, piece = known.state, in_hand and known.state.pieces.get(in_hand.pk)
    if not piece or table.member.is_gm or not known.map.shown or known.map.locked:
        return None
    door = next(iter(_doors_near(known, piece)), None)
    is_beside = door and state.scene.is_beside(piece.stand(known.map.square), door.door, state.open_doors)
    return (door.door.id, door.is_open) if door and is_beside else None


def _bearings(
    table: TableAccess, known: KnownMap, in_hand: Creature, standing: dict[Piece, Creature]
) -> Iterator[Bearing]:
    """From the creature in hand, the nearest first."""
    if (own := known.state.pieces.get(in_hand.pk)) not in standing or not own:
        return
    square, routines = known.map.square, table.fighter(in_hand).routines
    others = sorted((each for each in standing if each is not own), key=lambda each: dist(each.at, own.at))
    is_fighting = known.map.shown and table.slot_of(in_hand)
    for place, piece in enumerate(others):
        other = standing[piece]
        between = spacing(table, in_hand, other) if is_fighting and table.slot_of(other) else None
        if not between and place >= _CREATURES_TOLD:
            continue
        metres = reach.distance(own.stand(square), piece.stand(square))
        aim = between and {
            "metres": reach.whole_metres(metres),
            "from": "behind" if between.is_behind else "",
            "attacks": {
                key: [between.penalty(each[0]), str(between.in_words(each)), bool(between.obstacle(each))]
                for key, each in routines.items()
            },
        }
        where = Text.join([metres_text(metres), reach.bearing(own.at, piece.at)], " ")
        yield Bearing(other.name, where, other.uid, json.dumps(aim) if aim else "")
    for door, is_open in _doors_near(known, own):
        spot = middle(door.line)
        where = Text.join([metres_text(dist(own.at, spot)), reach.bearing(own.at, spot)], " ")
        yield Bearing("", where, door=(door.id, door.kind, is_open))
