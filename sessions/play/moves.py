"""Moving pieces. A move is warned of when it is too long, and never stopped for that."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import dist
from typing import NamedTuple

from campaign.access import require_gm
from campaign.change import FormToken
from campaign.models import Member
from characters.models import Creature
from maps.access import KnownMap
from maps.actions import pieces
from maps.changing import MapChange, map_change
from maps.models import Piece
from rules.space import reach, ways
from rules.space.shapes import Point, length_of, metres_text
from rules.text import NO_TEXT, Refused, Text
from sessions.play.placing import place
from sessions.play.table_access import TableAccess, Uid

_SQUARES_BETWEEN_GLIMPSES = 2
_MOST_GLIMPSES = 10
_LEGS_OF_A_TRAIL = 10
_NO_WAY = Text("No known, open way leads there.", "Ingen känd, öppen väg leder dit.")
_NO_PIECE = Text("The GM has not put {name} on this map.", "SL har inte ställt ut {name} på den här kartan.")
_WAIT = Text("{name} stops short. Wait for the GM.", "{name} tvärstannar. Vänta på SL.")
_NOT_IN_A_FIGHT = Text("In a fight, each moves on their own.", "I strid flyttar var och en för sig.")


class Move(NamedTuple):
    way: list[Point]
    metres: float
    left: float | None = None
    """Of its speed, if the move counts against a turn."""
    warning: Text = NO_TEXT

    @property
    def in_words(self) -> Text:
        return told_as(self.metres, self.left)


Hazard = Callable[[MapChange, Creature, list[Point]], list[Point] | None]
"""Is told of a way that a character is about to walk, and may give a shorter one."""


def _nothing(edit: MapChange, mover: Creature, way: list[Point]) -> None:
    """A `Hazard` that stops nobody."""


def told_as(metres: float, left: float | None) -> Text:
    if left is None:
        return metres_text(metres)
    wording = Text("{metres} · {left} left", "{metres} · {left} kvar")
    if left < 0:
        wording = Text("{metres} · {left} too far", "{metres} · {left} för långt")
    return wording.format(metres=metres_text(metres), left=metres_text(abs(left)))


def turn_of(table: TableAccess, creature: Creature) -> str:
    """Names the turn that its moves count against. A GM who moves it at another time only sets it down."""
    fight, slot = table.fight, table.slot_of(creature)
    if not (fight and fight.has_begun and slot) or (table.member.is_gm and not _is_its_turn(table, creature)):
        return ""
    return f"{fight.pk}:{slot.turn}"


def _is_its_turn(table: TableAccess, creature: Creature) -> bool:
    slot = table.slot_of(creature)
    return bool(table.fight and slot and (slot.pk == table.fight.acting_id or slot.turns_owed))


def _way(known: KnownMap, start: Point, goal: Point) -> list[Point] | None:
    return ways.shortest_way(start, goal, known.state.scene.barriers(known.open_doors, False), known.ground)


def snapped(known: KnownMap, creature: Creature, goal: Point) -> Point:
    """Not into a wall, or through one."""
    row, piece = known.map, known.state.pieces.get(creature.pk)
    if not row.has_grid:
        return goal
    barriers = known.state.scene.barriers(known.open_doors, False)
    squares = piece.squares if piece else reach.usual_squares(creature.fighter.kind)
    spot = row.grid.middle(goal) if squares % 2 else row.grid.corner(goal)
    return spot if ways.is_open(goal, spot, barriers, known.ground) and not barriers.touch(spot) else goal


def planned(table: TableAccess, known: KnownMap, creature: Creature, goal: Point) -> Move:
    """By the doors as the mover knows them. A GM needs no way."""
    if not (piece := known.state.pieces.get(creature.pk)):
        raise Refused(_NO_PIECE.format(name=creature.name))
    turn = turn_of(table, creature) if known.map.shown else ""
    way = [piece.at, goal] if known.for_gm else _way(known, piece.at, goal)
    if known.for_gm and turn:
        with suppress(Refused):
            way = _way(known, piece.at, goal) or way
    if not way:
        raise Refused(_NO_WAY)
    return _counted(table, creature, piece, way, turn)


def _counted(table: TableAccess, creature: Creature, piece: Piece, way: list[Point], turn: str) -> Move:
    metres = length_of(way)
    if not turn:
        return Move(way, metres)
    left = reach.metres_left(creature.fighter, metres + piece.metres * (piece.turn == turn))
    warning = NO_TEXT
    if not _is_its_turn(table, creature):
        warning = Text("It is not {name}'s turn.", "Det är inte dags för {name}.")
    elif left < 0:
        warning = Text(
            "{name} has gone {over} too far this turn.", "{name} har gått {over} för långt i det här draget."
        )
    return Move(way, metres, left, warning.format(name=creature.name, over=metres_text(-left)))


def move(
    actor: Member,
    map_id: int,
    creature: Uid,
    goal: Point,
    token: FormToken = None,
    *,
    snaps: bool = False,
    hazard: Hazard = _nothing,
) -> Move:
    """A GM puts any creature anywhere."""
    with map_change(actor, map_id, token) as edit:
        table = TableAccess(edit.changing.actor)
        mover = table.commanded(creature)
        edit.check_holds(goal)
        goal = _footing(edit, mover, goal)
        goal = snapped(edit.known, mover, goal) if snaps else goal
        if table.member.is_gm and mover.pk not in edit.state.pieces:
            place(edit, table, [mover], goal, exactly=True)
            return Move([goal], 0)
        done = _walk(edit, table, mover, goal, hazard)
        _count(edit, table, mover, done)
        return done


def _footing(edit: MapChange, mover: Creature, goal: Point) -> Point:
    """A player's way never leads off the floor, and a monster may lurk anywhere."""
    return edit.state.footing(goal) if edit.changing.actor.is_gm and not mover.is_monster else goal


def _walk(edit: MapChange, table: TableAccess, mover: Creature, goal: Point, hazard: Hazard) -> Move:
    state = edit.state
    if not table.member.is_gm:
        pieces.check_players_may_move(edit)
        mover.fighter.check_can_act()
    done = planned(table, edit.known, mover, goal)
    if not table.member.is_gm:
        way = ways.until_stopped(done.way, state.scene.barriers(state.open_doors, False))
        if way != done.way:
            done = _counted(table, mover, state.pieces[mover.pk], way, turn_of(table, mover))
    if not mover.is_monster and (shorter := hazard(edit, mover, done.way)):
        turn = turn_of(table, mover) if done.left is not None else ""
        done = _counted(table, mover, state.pieces[mover.pk], shorter, turn)
        done = done if table.member.is_gm else done._replace(warning=_WAIT.format(name=mover.name))
    piece = pieces.put(edit, mover, done.way[-1])
    if not table.member.is_gm:
        spots = ways.glimpses_along(done.way, _SQUARES_BETWEEN_GLIMPSES * edit.map.square, _MOST_GLIMPSES)
        edit.glimpses += [(each, piece.at) for each in spots]
    return done


def _count(edit: MapChange, table: TableAccess, mover: Creature, done: Move) -> None:
    piece, turn = edit.state.pieces[mover.pk], turn_of(table, mover) if done.left is not None else ""
    if not turn:
        edit.set(piece, trail=[])
        return
    metres, trail = (piece.metres, piece.trail) if piece.turn == turn else (0, [])
    leg = [[round(x, 2), round(y, 2)] for x, y in done.way]
    edit.set(piece, turn=turn, metres=metres + done.metres, trail=[*trail, leg][-_LEGS_OF_A_TRAIL:])


def march(
    actor: Member,
    map_id: int,
    leader: Uid,
    goal: Point,
    token: FormToken = None,
    *,
    snaps: bool = False,
    hazard: Hazard = _nothing,
) -> Move:
    """The party follows the leader. Whoever has no way to the leader stays, and so do the dead."""
    with map_change(actor, map_id, token) as edit:
        table, state = TableAccess(edit.changing.actor), edit.state
        first = table.commanded(leader)
        edit.check_holds(goal)
        if table.fight:
            raise Refused(_NOT_IN_A_FIGHT)
        known, goal = edit.known, _footing(edit, first, goal)
        done = _walk(edit, table, first, snapped(known, first, goal) if snaps else goal, hazard)
        others = [
            each
            for each in table.party
            if each.pk in state.pieces and each != first and not each.vitals.is_dead
        ]
        others.sort(key=lambda each: dist(state.pieces[each.pk].at, done.way[0]))
        barriers = state.scene.barriers(state.open_doors, False)
        followers = [
            each
            for each in others
            if known.for_gm
            or ways.shortest_way(state.pieces[each.pk].at, done.way[0], barriers, known.ground)
        ]
        ids = {each.pk for each in followers}
        taken = [each.at for each in known.pieces if each.creature_id not in ids]
        # A GM's drop need not be in sight of anything, so the party keeps to the room that it lands in.
        barriers = state.scene.barriers(frozenset(), False) if known.for_gm else barriers
        spots = ways.room_around(
            done.way[-1], len(followers), edit.map.square, barriers, known.ground, taken, done.way[-2]
        )
        for each, spot in zip(followers, spots, strict=True):
            pieces.put(edit, each, spot)
        return done


def shift(
    actor: Member,
    map_id: int,
    creatures: Sequence[Uid],
    by: Point,
    token: FormToken = None,
    *,
    hazard: Hazard = _nothing,
) -> None:
    """For a GM: several pieces keep their formation."""
    with map_change(actor, map_id, token) as edit:
        table = TableAccess(require_gm(edit.changing.actor))
        for each in table.load(creatures):
            if not (piece := edit.state.pieces.get(each.pk)):
                raise Refused(_NO_PIECE.format(name=each.name))
            goal = _footing(edit, each, (piece.x + by[0], piece.y + by[1]))
            _count(edit, table, each, _walk(edit, table, each, goal, hazard))
