"""Putting pieces on a map and taking them off. Call these inside a change to it."""

from collections.abc import Sequence

from django.utils import timezone

from characters.models import Creature
from maps.changing import MapChange
from maps.models import Piece
from rules.space.reach import usual_squares
from rules.space.shapes import Point
from rules.space.ways import room_around
from rules.text import Refused, Text

MAX_PIECES = 300
_LOCKED = Text("The GM has locked the map for now.", "SL har låst kartan för tillfället.")
_NOT_SHOWN = Text("The party is not on that map now.", "Sällskapet är inte på den kartan nu.")


def check_players_may_move(edit: MapChange) -> None:
    if not edit.map.shown or edit.map.locked:
        raise Refused(_LOCKED if edit.map.shown else _NOT_SHOWN)


def put(edit: MapChange, creature: Creature, at: Point) -> Piece:
    edit.check_holds(at)
    pieces, (x, y) = edit.state.pieces, (round(each, 3) for each in at)
    if not (piece := pieces.get(creature.pk)):
        if len(pieces) >= MAX_PIECES:
            reason = Text("A map holds at most {limit} pieces.", "En karta rymmer högst {limit} pjäser.")
            raise Refused(reason.format(limit=MAX_PIECES))
        piece = edit.map.pieces.filter(creature=creature).first()
        if not piece:
            piece = Piece(
                map=edit.map, creature=creature, x=x, y=y, squares=usual_squares(creature.fighter.kind)
            )
            edit.add(piece)
        piece.uid, piece.is_monster = creature.uid, creature.is_monster
        pieces[creature.pk] = piece
        if piece.is_seen:
            edit.tell_players()
    edit.set(
        piece, removed=False, **({"x": x, "y": y, "moved_at": timezone.now()} if piece.at != (x, y) else {})
    )
    return piece


def put_around(edit: MapChange, creatures: Sequence[Creature], centre: Point) -> list[Piece]:
    """On the nearest free squares."""
    edit.check_holds(centre)
    centre = edit.state.footing(centre)
    row, state, ids = edit.map, edit.state, {each.pk for each in creatures}
    taken = [each.at for each in state.pieces.values() if each.creature_id not in ids]
    # No one is put behind a door that happens to stand open.
    barriers, middle = state.scene.barriers(frozenset(), False), row.grid.middle(centre)
    if row.has_grid and row.holds(middle) and not barriers.part(centre, middle):
        centre = middle
    spots = room_around(centre, len(creatures), row.square, barriers, edit.known.ground, taken)
    return [put(edit, each, spot) for each, spot in zip(creatures, spots, strict=True)]


def take_off(edit: MapChange, piece: Piece) -> None:
    edit.set(piece, removed=True)
    edit.note(piece, in_sight=False)
    del edit.state.pieces[piece.creature_id]
