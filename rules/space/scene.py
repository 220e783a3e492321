"""A layout, worked out for sight and moves."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache
from math import cos, dist, pi, sin

import numpy as np
import shapely

from rules.space.barriers import Barriers, shapes_of, welds
from rules.space.layout import Door, Layout, area_of
from rules.space.light import Glow, Vision
from rules.space.reach import Stand
from rules.space.shapes import (
    NOWHERE,
    Area,
    Line,
    Point,
    ends,
    heading,
    joined,
    lines_in,
    middle,
    part_at,
    polygons_in,
    shape_of,
    stepped,
)
from rules.space.sight import INSET

OpenDoors = frozenset[str]

SECRET_DOOR_DC = 20
SEARCHED_SQUARES = 3
_IN_LINE = 0.03
_SEEN_OF_A_WALL = 0.1
"""Less than this may be only the end of one that runs on behind the wall in sight."""
_BESIDE = 3 * INSET
_GAP_IN_A_ROOM = 0.15


class Scene:
    def __init__(self, layout: Layout, width: float, height: float) -> None:
        self.layout = layout
        self.bounds: Area = shapely.box(0, 0, width, height)
        self.doors = {each.id: each for each in layout.doors}
        self.door_middles = {each.id: middle(each.line) for each in layout.doors}
        self.glows = [Glow(each.at, each.radius, is_fixed=True) for each in layout.lights]
        self.barriers = lru_cache(4)(self._barriers)
        self._doors_beside = lru_cache(32)(self._find_doors_beside)
        self.is_beside = lru_cache(32)(self._is_beside)
        self.vision = lru_cache(1)(self._vision)

    @cached_property
    def floor(self) -> Area:
        return area_of(self.layout.floor)

    @cached_property
    def water(self) -> Area:
        return area_of(self.layout.water).intersection(self.floor if self.layout.floor else self.bounds)

    @cached_property
    def apparent_floor(self) -> Area:
        """Without what lies within secret doors."""
        thick = (each.faces for each in self.layout.doors if each.faces[1:])
        plugs = (shapely.MultiLineString([ends(face) for face in each]).convex_hull for each in thick)
        return self.floor.difference(joined(plugs))

    @cached_property
    def walls(self) -> list[Line]:
        """With a gap for each door that lies along one."""
        walls = [*self.layout.walls, *lines_in(self.floor)]
        if not (walls and self.doors):
            return walls
        shapes = shapes_of(walls)
        gaps = shapely.buffer(
            shapes_of([each.line for each in self.layout.doors]), _IN_LINE, cap_style="flat"
        )
        cut: dict[int, Area] = {}
        for gap, wall in shapely.STRtree(shapes).query(gaps, predicate="intersects").T.tolist():
            if shapes[wall].intersection(gaps[gap]).length > 3 * _IN_LINE:
                cut[wall] = cut.get(wall, shapes[wall]).difference(gaps[gap])
        kept = [each for place, each in enumerate(walls) if place not in cut]
        return kept + [line for rest in cut.values() for line in lines_in(rest)]

    @cached_property
    def _all_shut(self) -> Barriers:
        """The doors' faces come first."""
        lines = [*(face for each in self.layout.doors for face in each.faces), *self.walls]
        return Barriers([*lines, *welds(lines)])

    def _barriers(self, open_doors: OpenDoors, for_sight: bool) -> Barriers:
        doors = enumerate(each for each in self.layout.doors for _face in each.faces)
        return self._all_shut.without(
            [place for place, each in doors if each.id in open_doors or (for_sight and not each.stops_sight)]
        )

    def _vision(self, open_doors: OpenDoors) -> Vision:
        return Vision(self.barriers(open_doors, True), self.bounds, self.glows)

    @cached_property
    def _apparent_walls(self) -> shapely.STRtree:
        secret = (face for each in self.layout.doors if each.is_hidden for face in each.faces)
        return shapely.STRtree(shapes_of([*self.walls, *secret]))

    def walls_seen_from(self, seen: Area) -> Area:
        """Merged anew, so that nothing tells a secret door from the wall around it."""
        near = seen.buffer(_BESIDE, join_style="mitre", mitre_limit=2)
        whole = self._apparent_walls.geometries[self._apparent_walls.query(near, predicate="intersects")]
        parts, of = shapely.get_parts(shapely.intersection(whole, near), return_index=True)
        enough = np.minimum(_SEEN_OF_A_WALL, 0.99 * shapely.length(whole)[of])
        lines = shapely.union_all(parts[shapely.length(parts) >= enough], grid_size=0.001)
        return shapely.normalize(shapely.line_merge(lines).simplify(0.02)) if lines.length else NOWHERE

    @cached_property
    def _door_tree(self) -> shapely.STRtree:
        return shapely.STRtree(shapes_of([each.line for each in self.layout.doors]))

    def _find_doors_beside(self, seen: Area) -> list[int]:
        return sorted(self._door_tree.query(seen, predicate="dwithin", distance=_BESIDE).tolist())

    def doors_seen_from(self, seen: Area, matters: Callable[[Door], bool] = bool) -> list[Door]:
        """The hidden too."""
        doors = self.layout.doors
        if not (places := [each for each in self._doors_beside(seen) if matters(doors[each])]):
            return []
        near = seen.buffer(_BESIDE, join_style="bevel")
        lengths = shapely.length(shapely.intersection(self._door_tree.geometries[places], near))
        return [
            doors[each] for each, length in zip(places, lengths, strict=True) if length >= _SEEN_OF_A_WALL
        ]

    def room_at(self, point: Point) -> Area:
        """As far as walls and doors."""
        barriers = self.barriers(OpenDoors(), False)
        walls = shapely.union_all(shapely.buffer(barriers.shapes, _GAP_IN_A_ROOM, cap_style="square"))
        room = part_at(self.bounds.difference(walls), point)
        grown = room.buffer(_GAP_IN_A_ROOM - INSET, join_style="mitre", mitre_limit=2)
        thin = shapely.union_all(shapely.buffer(barriers.shapes[barriers.meeting(grown)], INSET / 2))
        return max(polygons_in(grown.difference(thin)), key=lambda each: each.area, default=NOWHERE)

    def _is_beside(self, who: Stand, door: Door, open_doors: OpenDoors, squares: int = 1) -> bool:
        reach = who.bulk + (squares + 0.5) * who.square
        return any(
            dist(middle(face), who.at) - dist(*ends(face)) <= reach
            and shape_of(face).distance(shapely.Point(who.at)) <= reach
            and any(not self.barriers(open_doors, True).part(who.at, each) for each in _handles(face, who.at))
            for face in door.faces
        )

    def spots_of(self, who: Stand, open_doors: OpenDoors) -> list[Point]:
        """It is seen if any of these is. What of a large piece lies through a wall does not count."""
        if not who.bulk:
            return [who.at]
        rim = (stepped(who.at, (cos(each * pi / 4), sin(each * pi / 4)), who.bulk) for each in range(8))
        return [who.at, *(each for each in rim if not self.barriers(open_doors, True).part(who.at, each))]

    def footing(self, point: Point, square: float) -> Point:
        """The nearest place on the floor, for one in the rock."""
        if self.floor.is_empty or shapely.contains_xy(self.apparent_floor, *point):
            return point
        inner = self.apparent_floor.buffer(-0.49 * square, join_style="mitre")
        way = shapely.shortest_line(shapely.Point(point), self.floor if inner.is_empty else inner)
        return way.coords[-1][0], way.coords[-1][1]

    def is_blocked(self, door: Door, stands: Collection[Point]) -> bool:
        return any(shape_of(door.line).distance(shapely.Point(each)) < _SEEN_OF_A_WALL for each in stands)


def _handles(face: Line, hand: Point) -> Iterator[Point]:
    for end in middle(face), *ends(face):
        spot = stepped(end, heading(end, middle(face)), 0.1 * dist(end, middle(face)))
        yield stepped(spot, heading(spot, hand), _BESIDE)
