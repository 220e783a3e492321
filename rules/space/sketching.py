"""The tools that build a layout. Each takes the two ends of a drag, which are one for a tap."""

from collections.abc import Iterator
from itertools import combinations
from math import atan2, cos, dist, hypot, pi, sin
from typing import Literal, get_args

import shapely

from rules.space.layout import Door, DoorKind, Layout, Light, Mark, area_of, outlines_of
from rules.space.light import FLAMES
from rules.space.scene import Scene
from rules.space.shapes import (
    Area,
    Grid,
    Line,
    Point,
    ends,
    ground_of,
    heading,
    line_between,
    lines_in,
    middle,
    shape_of,
    stepped,
)
from rules.text import Refused, Text

Tool = Literal["room", "round", "water", "wall", DoorKind, "stairs", "pillar", "light", "erase"]
_FINGER = 0.35
"""In squares, as is the next."""
_WIDEST_DOORWAY = 2.5
_NOTHING_THERE = Text("There is nothing to erase there.", "Där finns inget att sudda.")
_TOO_SHORT = Text("Drag from one end of the wall to the other.", "Dra från väggens ena ände till den andra.")


def round_room(box: Area, square: float) -> Area:
    """It has a flat of one square at each side of the box, for a door to meet."""
    left, top, right, bottom = box.bounds
    half = min(right - left, bottom - top) / 2
    radius, flat = hypot(half, square / 2), atan2(square / 2, half)
    steps = max(1, round(2 * radius * (pi / 2 - 2 * flat) / square))
    angles = (
        quarter * pi / 2 + flat + (pi / 2 - 2 * flat) * step / steps
        for quarter in range(4)
        for step in range(steps + 1)
    )
    x, y = left + half, top + half
    corners = [(round(x + radius * cos(each), 3), round(y + radius * sin(each), 3)) for each in angles]
    return shapely.MultiPoint(corners).convex_hull


class Sketch:
    def __init__(self, scene: Scene, grid: Grid, *, has_grid: bool, is_picture: bool) -> None:
        self._scene, self._layout, self._grid = scene, scene.layout, grid
        self._has_grid, self._is_picture = has_grid, is_picture
        self._finger = _FINGER * grid.square

    def drawn(self, tool: Tool, start: Point, end: Point) -> Layout:
        layout, grid, is_tap = self._layout, self._grid, dist(start, end) < self._finger
        squares = ground_of(grid.squares(start, start if is_tap else end).intersection(self._scene.bounds))
        if not (self._has_grid or is_tap):
            squares = ground_of(shapely.LineString([start, end]).envelope)
        match tool:
            case "room" | "round":
                room = round_room(squares, grid.square) if tool == "round" and squares.area else squares
                if self._is_picture:
                    return layout.changed(walls=dict.fromkeys([*layout.walls, *lines_in(room)]))
                return layout.changed(floor=outlines_of(self._scene.floor.union(room)))
            case "water":
                return layout.changed(water=outlines_of(area_of(layout.water).union(squares)))
            case "wall" if is_tap and self._is_picture:
                raise Refused(_TOO_SHORT)
            case "wall":
                line = grid.edge(start) if is_tap else self._line(start, end)
                return layout.changed(walls=dict.fromkeys([*layout.walls, line]))
            case "stairs" | "pillar":
                return self._marked(tool, start)
            case "light":
                return layout.changed(lights=[*layout.lights, Light(at=start, radius=FLAMES[0].metres)])
            case "erase" if is_tap:
                return self._without_nearest(start) or self._without(squares)
            case "erase":
                return self._without(
                    shapely.LineString([start, end]).envelope if self._is_picture else squares
                )
        assert tool in get_args(DoorKind)
        if is_tap and (old := self._door_at(start)):
            return layout.with_door(old.model_copy(update={"kind": tool, "found": False}))
        return layout.with_door(
            Door(line=self._doorway(start) if is_tap else self._line(start, end), kind=tool)
        )

    def _line(self, start: Point, end: Point) -> Line:
        line = line_between(self._snapped(start), self._snapped(end))
        if line[:2] == line[2:]:
            raise Refused(_TOO_SHORT)
        return line

    def _ends_near(self, point: Point, metres: float) -> list[Point]:
        lines = (*self._scene.walls, *(each.line for each in self._layout.doors))
        found = {end for line in lines for end in ends(line) if dist(end, point) <= metres}
        return sorted(found, key=lambda each: (dist(each, point), each))

    def _snapped(self, point: Point) -> Point:
        """To the end of a wall, a corner of the grid or the side of a wall, so that no gap is left."""
        corner = self._grid.corner(point)
        is_on_grid = self._has_grid and (not self._is_picture or dist(corner, point) <= self._finger)
        on_wall = (spot for _wall, spot in self._walls_at(point))
        return next(
            iter([*self._ends_near(point, self._finger), *[corner] * bool(is_on_grid), *on_wall]), point
        )

    def _walls_at(self, point: Point) -> Iterator[tuple[Line, Point]]:
        """The nearest first, each with its nearest point."""
        spot = shapely.Point(point)
        near = (each for each in self._scene.walls if _may_be_near(each, point, self._finger))
        for wall in sorted(near, key=lambda each: shape_of(each).distance(spot)):
            x, y = shapely.shortest_line(shape_of(wall), spot).coords[0]
            if dist((x, y), point) <= self._finger:
                yield wall, (x, y)

    def _door_at(self, point: Point) -> Door | None:
        spot = shapely.Point(point)
        door = min(self._layout.doors, key=lambda each: dist(middle(each.line), point), default=None)
        return door if door and shape_of(door.line).distance(spot) <= self._finger else None

    def _doorway(self, point: Point) -> Line:
        """On a picture: in the wall that is tapped, or else across the gap."""
        square, spot = self._grid.square, shapely.Point(point)
        if not self._is_picture:
            return self._grid.edge(point)
        for wall, on_it in self._walls_at(point):
            first, last = ends(wall)
            if on_it not in (first, last):
                way, length = heading(first, last), dist(first, last)
                begins = max(0, min(dist(first, on_it) - square / 2, length - square))
                return line_between(
                    stepped(first, way, begins), stepped(first, way, min(length, begins + square))
                )
        pairs = combinations(self._ends_near(point, _WIDEST_DOORWAY * square)[:12], 2)
        gaps = [line_between(*each) for each in pairs if square / 3 < dist(*each) <= _WIDEST_DOORWAY * square]
        across = [each for each in gaps if shape_of(each).distance(spot) <= self._finger]
        return min(across, key=lambda each: dist(middle(each), point), default=self._grid.edge(point))

    def _marked(self, kind: Literal["stairs", "pillar"], point: Point) -> Layout:
        """A second tap turns the stairs."""
        spots = [self._grid.middle(point), *[self._grid.corner(point)] * (kind == "pillar")]
        at, marks = min(spots, key=lambda each: dist(each, point)), self._layout.marks
        if old := next((each for each in marks if each.at == at), None):
            way = -old.heading[1], old.heading[0]
        else:
            ways = (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)
            floor, step = self._scene.floor, self._grid.square
            way = max(ways, key=lambda each: floor.contains(shapely.Point(stepped(at, each, -step))))
        return self._layout.changed(
            marks=[*(each for each in marks if each != old), Mark(kind=kind, at=at, heading=way)]
        )

    def _without_nearest(self, point: Point) -> Layout | None:
        layout, spot = self._layout, shapely.Point(point)
        near = [
            *((shape_of(each.line).distance(spot), "doors", each) for each in layout.doors),
            *((dist(each.at, point) / 2, "lights", each) for each in layout.lights),
            *((dist(each.at, point) / 2, "marks", each) for each in layout.marks),
            # A door goes before the wall that it lies in.
            *(
                (shape_of(each).distance(spot) + 0.05, "walls", each)
                for each in layout.walls
                if _may_be_near(each, point, self._finger)
            ),
        ]
        metres, part, nearest = min(near, key=lambda each: each[0], default=(0, "", None))
        if part and metres <= self._finger:
            return layout.changed(**{part: (each for each in getattr(layout, part) if each != nearest)})
        if (water := area_of(layout.water)).contains(spot):
            return layout.changed(water=outlines_of(water.difference(self._grid.squares(point, point))))
        if not self._scene.floor.contains(spot):
            raise Refused(_NOTHING_THERE)
        return None

    def _without(self, area: Area) -> Layout:
        layout = self._layout
        left = layout.changed(
            floor=outlines_of(self._scene.floor.difference(area)),
            water=outlines_of(area_of(layout.water).difference(area)),
            walls=(line for each in layout.walls for line in lines_in(shape_of(each).difference(area))),
            doors=(each for each in layout.doors if not area.intersects(shapely.Point(middle(each.line)))),
            lights=(each for each in layout.lights if not area.intersects(shapely.Point(each.at))),
            marks=(each for each in layout.marks if not area.contains(shapely.Point(each.at))),
        )
        if left == layout:
            raise Refused(_NOTHING_THERE)
        return left


def _may_be_near(line: Line, point: Point, metres: float) -> bool:
    return all(
        min(line[axis], line[axis + 2]) - metres <= point[axis] <= max(line[axis], line[axis + 2]) + metres
        for axis in (0, 1)
    )


def fitted_grid(one: Point, other: Point, width: float, height: float) -> Grid:
    """From one marked square. A hand is unsure, so a near grid that fills the picture evenly wins."""
    side = (abs(one[0] - other[0]) + abs(one[1] - other[1])) / 2
    if not max(width, height) / 1000 <= side <= min(width, height):
        raise Refused(
            Text(
                "Drag from one corner of a square to the opposite one.",
                "Dra från ett hörn av en ruta till det motsatta.",
            )
        )
    corner, across = (min(one[0], other[0]), min(one[1], other[1])), width / side
    counts = range(max(1, round(across * 0.93)), round(across * 1.07) + 1)
    for count in sorted(counts, key=lambda each: abs(each - across)):
        even = Grid(width / count)
        rows = height / even.square
        if abs(rows - round(rows)) < 0.03 and dist(even.corner(corner), corner) < 0.12 * side:
            return even
    return Grid(side, corner[0] % side, corner[1] % side)
