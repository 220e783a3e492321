"""The shortest open way, and room for a group at its end."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.space.barriers import Barriers
from rules.space.shapes import Area, Point, heading, length_of, polygons_in, stepped
from rules.text import Refused, Text

Ground = Callable[[Area], Area]
"""Gives what may be walked on within an area."""

_CLEARANCE = 0.1
_SHORT_OF_A_DOOR = 0.5
_MOST_SIGHT_LINES = 60_000
_MOST_SQUARES_TRIED = 400
_TOO_WINDING = Text(
    "The way there is too long and winding. Go a part of it first.",
    "Vägen dit är för lång och krokig. Gå en bit i taget.",
)
_NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


def is_open(start: Point, goal: Point, barriers: Barriers, ground: Ground) -> bool:
    """In a straight line."""
    line = shapely.LineString([start, goal]) if start != goal else shapely.Point(start)
    return not len(barriers.meeting(line)) and ground(line.buffer(1).envelope).covers(line)


def shortest_way(start: Point, goal: Point, barriers: Barriers, ground: Ground) -> list[Point] | None:
    """It looks in ever larger squares, each of which holds all ways up to a length."""
    if is_open(start, goal, barriers, ground):
        return [start, goal]
    if barriers.touch(start) or not is_open(goal, goal, barriers, ground):
        return None
    centre, longest = shapely.MultiPoint([start, goal]).centroid, 1.5 * dist(start, goal) + 6
    while True:
        window = centre.buffer(longest / 2, cap_style="square")
        walls = shapely.buffer(barriers.shapes[barriers.meeting(window)], _CLEARANCE, cap_style="square")
        rooms = polygons_in(ground(window).intersection(window).difference(shapely.union_all(walls)))
        first, last = (_way_in(each, rooms, barriers) for each in (start, goal))
        if not (first and last):
            return None
        if first[0] is last[0]:
            way = list(dict.fromkeys([start, *_through(first[0], first[1], last[1]), goal]))
            if length_of(way) <= longest:
                return way
            longest = length_of(way) + _CLEARANCE
        elif all(room.dwithin(window.exterior, _CLEARANCE) for room, _point in (first, last)):
            longest *= 2
        else:
            return None


def _way_in(
    point: Point, rooms: Sequence[shapely.Polygon], barriers: Barriers
) -> tuple[shapely.Polygon, Point] | None:
    """For one who may stand closer to a wall than a way goes."""
    spot = shapely.Point(point)
    for room in sorted((each for each in rooms if each.dwithin(spot, 3 * _CLEARANCE)), key=spot.distance):
        x, y = shapely.shortest_line(room, spot).coords[0]
        if not barriers.part(point, (x, y)):
            return room, (x, y)
    return None


def _through(room: shapely.Polygon, start: Point, goal: Point) -> list[Point]:
    """A*, from corner to corner of what juts into the room."""
    [room] = polygons_in(shapely.orient_polygons(room.simplify(0.01)))
    inside = room.buffer(0.02, join_style="mitre")
    shapely.prepare(inside)
    rings = [shapely.get_coordinates(each)[:-1] for each in (room.exterior, *room.interiors)]
    before, points, after = (
        np.concatenate([np.roll(ring, by, axis=0) for ring in rings]) for by in (1, 0, -1)
    )
    juts = _cross(points - before, after - points) < 0
    before, points, after = (np.vstack([start, goal, each[juts]]) for each in (before, points, after))
    ahead, walked = np.hypot(*(points - goal).T), np.full(len(points), np.inf)
    came_from, is_done = np.zeros(len(points), int), np.zeros(len(points), bool)
    walked[0], tried = 0, 0
    while (here := int(np.argmin(np.where(is_done, np.inf, walked + ahead)))) != 1:
        if is_done[here] or tried > _MOST_SIGHT_LINES:
            raise Refused(_TOO_WINDING)
        is_done[here] = True
        rays = points - points[here]
        then = walked[here] + np.hypot(*rays.T)
        # A taut way only grazes a corner.
        grazes = _cross(rays, before - points) * _cross(rays, after - points) >= -1e-6
        grazes &= (
            _cross(rays, before[here] - points[here]) * _cross(rays, after[here] - points[here]) >= -1e-6
        )
        [worth] = np.nonzero(~is_done & grazes & (then < walked))
        lines = np.stack([np.broadcast_to(points[here], (len(worth), 2)), points[worth]], axis=1)
        reached = worth[shapely.contains_properly(inside, shapely.linestrings(lines))]
        walked[reached], came_from[reached], tried = then[reached], here, tried + len(worth)
    way = [1]
    while way[-1]:
        way.append(int(came_from[way[-1]]))
    return [(x, y) for x, y in points[way[::-1]].tolist()]


def _cross(one: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.float64]:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def until_stopped(way: Sequence[Point], barriers: Barriers) -> list[Point]:
    """For a way through a door that has been shut unseen."""
    for place, (start, end) in enumerate(pairwise(way)):
        if len(met := barriers.meeting(leg := shapely.LineString([start, end]))):
            free = shapely.distance(
                shapely.Point(start), shapely.intersection(leg, barriers.shapes[met])
            ).min()
            return [*way[: place + 1], stepped(start, heading(start, end), max(0, free - _SHORT_OF_A_DOOR))]
    return list(way)


def glimpses_along(way: Sequence[Point], every: float, at_most: int) -> list[Point]:
    """Where one looks about on the way, its ends not counted."""
    count = min(at_most, round(length_of(way) / every) - 1)
    line = shapely.LineString(way)
    spots = (line.interpolate(place / (count + 1), normalized=True) for place in range(1, count + 1))
    return [(each.x, each.y) for each in spots]


def room_around(
    centre: Point,
    count: int,
    step: float,
    barriers: Barriers,
    ground: Ground,
    taken: Collection[Point] = (),
    towards: Point | None = None,
) -> list[Point]:
    """The nearest free squares that can be walked to, first those `towards` a point. The rest share one."""
    found: list[Point] = []
    waiting, tried = deque([centre]), {(0, 0)}
    while waiting and len(found) < count and len(tried) < _MOST_SQUARES_TRIED:
        here = waiting.popleft()
        if all(dist(here, each) > step / 2 for each in taken):
            found.append(here)
        around = [(here[0] + x * step, here[1] + y * step) for x, y in _NEIGHBOURS]
        for spot in sorted(around, key=lambda each: dist(each, towards)) if towards else around:
            place = round((spot[0] - centre[0]) / step), round((spot[1] - centre[1]) / step)
            if place not in tried and is_open(here, spot, barriers, ground) and not barriers.touch(spot):
                tried.add(place)
                waiting.append(spot)
    return found + [centre] * (count - len(found))
