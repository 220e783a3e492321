"""Bringing what the party sees up to date. Here alone it is decided who is in sight on a map."""

from hashlib import blake2b
from typing import TYPE_CHECKING

import shapely
from django.dispatch import Signal

from characters.models import Creature
from maps import loaders
from maps.explored import as_text, is_same
from maps.models import Fog, Lighting, Piece
from maps.state import MapState
from rules.space.layout import Door
from rules.space.light import Glow, glows_of
from rules.space.shapes import Area

if TYPE_CHECKING:
    from maps.changing import MapChange

_ONLY_DIM = "POLYGON EMPTY"

came_into_sight = Signal()
"""Sent with `changing` and the monsters' `creature_ids`, before their pieces are marked as seen."""


def look(edit: "MapChange") -> None:
    row, state = edit.map, edit.state
    effects = loaders.effects_on_sight(list(state.pieces)) if row.shown and state.pieces else []
    borne = [(state.pieces[each.creature_id], each.lasting) for each in effects]
    if row.shown and row.fog == Fog.SIGHT:
        _look_by_sight(edit, sorted(glow for piece, each in borne for glow in glows_of(piece.at, [each])))
    elif row.fog == Fog.HAND:
        if _is_new(edit, sorted(state.explored.digests.items())):
            edit.note(row, sight="", bright="")
            _note_doors(edit, state.explored.whole)
    else:
        edit.note(row, sight="", bright="", sight_key="")
    sees_all = any(each.does.sees_invisible and not piece.is_monster for piece, each in borne)
    _note_creatures(edit, {piece for piece, each in borne if each.does.miss_chance and not sees_all})


def _is_new(edit: "MapChange", *causes: object) -> bool:
    row = edit.map
    all_causes = row.fog, row.light, row.layout_key, sorted(row.open_doors), *causes
    key, old = blake2b(repr(all_causes).encode(), digest_size=16).hexdigest(), row.sight_key
    edit.note(row, sight_key=key)
    return key != old


def _look_by_sight(edit: "MapChange", carried: list[Glow]) -> None:
    row, state = edit.map, edit.state
    eyes = sorted({each.at for each in state.pieces.values() if not each.is_monster})
    if not (_is_new(edit, eyes, carried) or edit.glimpses):
        return
    vision, is_dark = state.scene.vision(state.open_doors), row.light == Lighting.DARK
    now = vision.sight(eyes, carried, is_dark=is_dark)
    sight = as_text(now.seen)
    bright = "" if now.bright is now.seen else as_text(now.bright) or _ONLY_DIM
    # Walls that change out of sight may move the rounding, and that must not be sent.
    if edit.is_seen or not (is_same(sight, row.sight) and is_same(bright, row.bright)):
        edit.note(row, sight=sight, bright=bright)
        edit.tell_players()
    state.__dict__.pop("sight", None)
    sensed = [vision.sensed(each, carried, is_dark=is_dark) for each in eyes]
    for spot, mover in edit.glimpses:
        brought = [each._replace(at=spot) if each.at == mover else each for each in carried]
        sensed.append(vision.sensed(spot, brought, is_dark=is_dark))
    edit.uncover(*sensed)
    _note_doors(edit, *sensed)


def _note_doors(edit: "MapChange", *seen: Area) -> None:
    """A secret door that is seen open is found."""
    state, known = edit.state, dict(edit.map.seen_doors)

    def is_news(door: Door) -> bool:
        is_open = door.id in state.open_doors
        return is_open if door.is_hidden else known.get(door.id) != is_open

    for door in (door for each in seen for door in state.scene.doors_seen_from(each, is_news)):
        if door.is_hidden:
            edit.rebuild(state.scene.layout.with_door(door.model_copy(update={"found": True})))
        known[door.id] = door.id in state.open_doors
    if known != edit.map.seen_doors:
        edit.note(edit.map, seen_doors=known)
        edit.tell_players()


def forget_covered_doors(edit: "MapChange") -> None:
    left = {each.id for each in edit.state.scene.doors_seen_from(edit.state.explored.whole)}
    known = {key: is_open for key, is_open in edit.map.seen_doors.items() if key in left}
    edit.note(edit.map, seen_doors=known, sight_key="")


def is_in_view(state: MapState, piece: Piece) -> bool:
    """Whether or not the GM hides it."""
    if not state.map.shown:
        return False
    if state.map.fog == Fog.NONE:
        return True
    spots = state.scene.spots_of(piece.stand(state.map.square), state.open_doors)
    if state.map.fog == Fog.SIGHT:
        return any(shapely.intersects_xy(state.sight, *each) for each in spots)
    return any(map(state.explored.covers, spots))


def _note_creatures(edit: "MapChange", invisible: set[Piece]) -> None:
    state = edit.state
    monsters = [each for each in state.pieces.values() if each.is_monster]
    seen = {each for each in monsters if not (each.hidden or each in invisible) and is_in_view(state, each)}
    turned = [each for each in monsters if each.in_sight != (each in seen)]
    if not turned:
        return
    edit.tell_players()
    leaving = {each.creature_id: each for each in turned if each.in_sight}
    for creature in Creature.objects.filter(pk__in=leaving).only("cached_vitals"):
        edit.note(leaving[creature.pk], in_sight=False, was_down=not creature.vitals.can_act)
    if coming := [each for each in turned if each.creature_id not in leaving]:
        edit.save()
        came_into_sight.send(
            Piece, changing=edit.changing, creature_ids=[each.creature_id for each in coming]
        )
        for each in coming:
            edit.note(each, in_sight=True)
            edit.set(each, was_seen=True)
