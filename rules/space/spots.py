"""Which place someone stands in, and where a way treads on a trap."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

import shapely

from rules.space.barriers import Barriers
from rules.space.shapes import Point

SQUARES_OF_A_PLACE = 6
_SQUARES_TO_AN_ENTRANCE = 4
_JUST_WITHIN = 0.02


def place_at(point: Point, places: Sequence[Point], square: float, barriers: Barriers) -> int | None:
    """Of those that are near, and not behind a wall or a door, the nearest."""
    near = sorted((dist(point, each), number) for number, each in enumerate(places))
    within = (number for metres, number in near if metres <= SQUARES_OF_A_PLACE * square)
    return next((number for number in within if not barriers.part(point, places[number])), None)


def until_trodden_on(way: Sequence[Point], middle: Point, side: float) -> list[Point] | None:
    """The way as far as its first step into the trap's square. One that starts there leads out of it."""
    (x, y), half = middle, side / 2 - _JUST_WITHIN
    trap = shapely.box(x - half, y - half, x + half, y + half)
    if trap.intersects(shapely.Point(way[0])):
        return None
    for count, leg in enumerate(pairwise(way), 1):
        if not (inside := shapely.LineString(leg).intersection(trap)).is_empty:
            first, *rest = sorted(
                map(tuple, shapely.get_coordinates(inside)), key=lambda each: dist(each, leg[0])
            )
            last = rest[-1] if rest else first
            halfway = float(first[0] + last[0]) / 2, float(first[1] + last[1]) / 2
            return [*way[:count], leg[1] if dist(last, leg[1]) < _JUST_WITHIN else halfway]
    return None


def entrance(way: Sequence[Point], square: float, barriers: Barriers) -> Point:
    """Where a way comes into the place that it ends in."""
    back, spot = shapely.LineString(way[::-1]), way[-1]
    for squares in range(1, _SQUARES_TO_AN_ENTRANCE + 1):
        further = back.interpolate(squares * square)
        if barriers.part(way[-1], (further.x, further.y)):
            break
        spot = further.x, further.y
    return spot
