"""Points, lines and areas in metres, with x to the right and y down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist, floor

import shapely
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from rules.text import Text

Point = tuple[float, float]
Line = tuple[float, float, float, float]
Area = BaseGeometry

SQUARE = 1.5
MILLIMETRE = 0.001
NOWHERE: Area = shapely.Polygon()
_CIRCLE = shapely.get_coordinates(shapely.Point(0, 0).buffer(1, quad_segs=16))


def ends(line: Line) -> tuple[Point, Point]:
    return line[:2], line[2:]


def line_between(start: Sequence[float], end: Sequence[float]) -> Line:
    return round(start[0], 3), round(start[1], 3), round(end[0], 3), round(end[1], 3)


def middle(line: Line) -> Point:
    return (line[0] + line[2]) / 2, (line[1] + line[3]) / 2


def shape_of(line: Line) -> shapely.LineString:
    return shapely.LineString(ends(line))


def heading(start: Point, end: Point) -> Point:
    """A step of one metre. It is to the right if the two are one."""
    length = dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)


def stepped(start: Point, way: Point, forward: float, aside: float = 0) -> Point:
    return start[0] + way[0] * forward - way[1] * aside, start[1] + way[1] * forward + way[0] * aside


def length_of(way: Sequence[Point]) -> float:
    return sum(dist(*each) for each in pairwise(way))


def disc(centre: Point, radius: float) -> Area:
    return shapely.Polygon(_CIRCLE * radius + centre)


def _parts(shape: Area) -> list[Area]:
    if isinstance(shape, BaseMultipartGeometry):
        return [part for each in shapely.get_parts(shape) for part in _parts(each)]
    return [] if shape.is_empty else [shape]


def polygons_in(area: Area) -> list[shapely.Polygon]:
    return [each for each in _parts(area) if isinstance(each, shapely.Polygon)]


def ground_of(shape: Area) -> Area:
    """Without the lines and points that are left where two areas only touch."""
    is_ground = isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
    return shape if is_ground else shapely.MultiPolygon(polygons_in(shape))


def joined(areas: Iterable[Area]) -> Area:
    some = [each for each in areas if not each.is_empty]
    return ground_of(some[0] if len(some) == 1 else shapely.disjoint_subset_union_all(some))


def part_at(area: Area, point: Point) -> Area:
    """The connected part that lies nearest."""
    parts = polygons_in(area)
    return parts[0] if len(parts) == 1 else min(parts, key=shapely.Point(point).distance, default=NOWHERE)


def strokes_in(shape: Area) -> list[list[Point]]:
    """Its lines, or the outlines of its areas."""
    parts = _parts(shape)
    rings = shapely.get_rings([each for each in parts if isinstance(each, shapely.Polygon)])
    lines = [each for each in parts if isinstance(each, shapely.LineString)]
    return [list(map(tuple, shapely.get_coordinates(each).tolist())) for each in (*rings, *lines)]


def lines_in(shape: Area) -> list[Line]:
    found = (line_between(*pair) for stroke in strokes_in(shape) for pair in pairwise(stroke))
    return [each for each in found if each[:2] != each[2:]]


def metres_text(metres: float) -> Text:
    amount, unit = (metres / 1000, "km") if metres >= 1000 else (metres, "m")
    figure = f"{amount:.1f}".removesuffix(".0")
    return Text(f"{figure} {unit}", f"{figure.replace('.', ',')} {unit}")


@dataclass(frozen=True, slots=True)
class Grid:
    square: float = SQUARE
    x: float = 0
    y: float = 0
    """One of its corners."""

    def _at(self, column: float, row: float) -> Point:
        return round(self.x + column * self.square, 3), round(self.y + row * self.square, 3)

    def _place(self, point: Point) -> Point:
        return (point[0] - self.x) / self.square, (point[1] - self.y) / self.square

    def corner(self, point: Point) -> Point:
        return self._at(*map(round, self._place(point)))

    def middle(self, point: Point) -> Point:
        return self._at(*(floor(each) + 0.5 for each in self._place(point)))

    def edge(self, point: Point) -> Line:
        """The nearest side of a square."""
        column, row = self._place(point)
        if abs(column - round(column)) < abs(row - round(row)):
            return (*self._at(round(column), floor(row)), *self._at(round(column), floor(row) + 1))
        return (*self._at(floor(column), round(row)), *self._at(floor(column) + 1, round(row)))

    def squares(self, one: Point, other: Point) -> Area:
        """The rectangle of whole squares that holds both."""
        columns, rows = zip(self._place(one), self._place(other), strict=True)
        left, top = floor(min(columns)), floor(min(rows))
        far = max(left + 1, ceil(max(columns))), max(top + 1, ceil(max(rows)))
        return shapely.box(*self._at(left, top), *self._at(*far))
