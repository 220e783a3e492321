"""Which maps a member may look at, and what they know of one. Frames, tiles and the API all ask here."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import shapely
from django.db.models import Q, QuerySet
from django.http import Http404

from campaign.models import Member
from maps import loaders
from maps.models import Fog, Map, Piece, Pin
from maps.state import MapState
from rules.space.layout import Door
from rules.space.scene import OpenDoors
from rules.space.shapes import Area, Line, Point, lines_in, strokes_in
from rules.space.sight import INSET


def maps_of(member: Member) -> QuerySet[Map]:
    maps = Map.objects.filter(campaign=member.campaign_id, deleted_at=None).defer("layout")
    return maps if member.is_gm else maps.filter(Q(shown=True) | Q(in_atlas=True))


def may_look_at(member: Member, row: Map) -> bool:
    return member.is_gm or row.is_open_to_players


def map_of(member: Member, map_id: int) -> MapState:
    row = loaders.map_by_id.first(member.campaign_id, map_id)
    if not (row and may_look_at(member, row)):
        raise Http404
    return MapState(row)


class KnownDoor(NamedTuple):
    door: Door
    is_open: bool


class KnownMap:
    """As the GM knows it, or else as the party does. Make a new one after a change."""

    def __init__(self, state: MapState, *, for_gm: bool) -> None:
        self.state, self.map, self.for_gm = state, state.map, for_gm
        self.is_clear = for_gm or state.map.fog == Fog.NONE
        """No fog lies over it."""

    @classmethod
    def by(cls, member: Member, map_id: int) -> "KnownMap":
        return cls(map_of(member, map_id), for_gm=member.is_gm)

    @cached_property
    def open_doors(self) -> OpenDoors:
        return frozenset(each.door.id for each in self.doors if each.is_open)

    @cached_property
    def doors(self) -> list[KnownDoor]:
        """For the party, each as it was last seen. Their order is by lot."""
        state, is_open = self.state, self.state.open_doors
        doors = state.scene.doors
        seen = {key: key in is_open for key in doors} if self.is_clear else self.map.seen_doors
        known = (key for key in sorted(seen) if key in doors and (self.for_gm or not doors[key].is_hidden))
        return [KnownDoor(doors[key], seen[key]) for key in known]

    @property
    def walls(self) -> list[Line]:
        scene = self.state.scene
        if self.for_gm:
            return scene.walls
        return lines_in(scene.walls_seen_from(scene.bounds if self.is_clear else self.state.explored.whole))

    @property
    def pieces(self) -> list[Piece]:
        is_shown = self.map.shown
        return [
            each
            for each in self.state.pieces.values()
            if self.for_gm or not each.is_monster or (is_shown and each.in_sight)
        ]

    @property
    def pins(self) -> list[Pin]:
        return [
            each
            for each in self.state.pins
            if self.for_gm or (not each.secret and self.knows((each.x, each.y)))
        ]

    def scribbles(self) -> Iterator[tuple[int, list[Point]]]:
        """Each with its author's id."""
        for author, by_gm, points in self.state.remembered(
            "scribbles", lambda: loaders.scribbles(self.map.pk)
        ):
            line = shapely.LineString(points)
            for stroke in strokes_in(self.clipped(line) if by_gm else line):
                yield author, stroke

    def trail_of(self, piece: Piece) -> list[list[Point]]:
        """Of a monster's, the party knows only what lies in sight."""
        trail = shapely.MultiLineString(piece.trail)
        is_by_sight = piece.is_monster and not self.is_clear and self.map.fog == Fog.SIGHT
        return strokes_in(trail.intersection(self.state.sight) if is_by_sight else self.clipped(trail))

    def knows(self, point: Point) -> bool:
        return self.is_clear or self.state.explored.covers(point)

    def clipped(self, shape: Area) -> Area:
        return shape if self.is_clear else shape.intersection(self.state.explored.around(shape))

    def ground(self, window: Area) -> Area:
        """What is known to walk on there. It spans the thin seam that a shut door leaves."""
        bounds = self.state.scene.bounds
        if self.is_clear:
            return bounds
        return self.state.explored.around(window).buffer(2 * INSET, join_style="mitre").intersection(bounds)
