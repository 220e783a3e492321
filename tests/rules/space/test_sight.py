"""Sight and ways, against plain ray casting and a plain search that know nothing of shapely."""

from itertools import combinations, pairwise
from math import dist, inf
from random import Random

import pytest
import shapely

from rules.space.barriers import Barriers, welds
from rules.space.shapes import length_of
from rules.space.sight import in_view
from rules.space.ways import shortest_way

SIDE = 30
FIELD = shapely.box(0, 0, SIDE, SIDE)


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def is_blocked(start, end, walls):
    return any(
        turn(start, end, wall[:2]) * turn(start, end, wall[2:]) <= 0
        and turn(wall[:2], wall[2:], start) * turn(wall[:2], wall[2:], end) <= 0
        for wall in walls
    )


def away_from(point, start, end):
    along = (point[0] - start[0]) * (end[0] - start[0]) + (point[1] - start[1]) * (end[1] - start[1])
    share = min(1, max(0, along / dist(start, end) ** 2))
    return dist(point, [a + share * (b - a) for a, b in zip(start, end, strict=True)])


def any_point(chance):
    return chance.uniform(0, SIDE), chance.uniform(0, SIDE)


def strewn(chance, count, longest=6):
    starts = (any_point(chance) for _ in range(count))
    return [(*each, *(axis + chance.uniform(-longest, longest) for axis in each)) for each in starts]


def maze(chance):
    """Walls that meet end to end and in line, as on real maps."""
    corners = [(x, y) for x in range(0, SIDE, 3) for y in range(0, SIDE, 3)]
    return [
        (x, y, x + dx, y + dy) for x, y in corners for dx, dy in ((3, 0), (0, 3)) if chance.random() < 0.4
    ]


@pytest.mark.parametrize("seed", range(24))
def test_a_point_is_seen_if_and_only_if_a_ray_reaches_it(seed):
    chance = Random(seed)
    walls = maze(chance) if seed % 2 else strewn(chance, chance.choice([1, 20, 150, 500]))
    eye = (13.5, 13.5) if seed % 4 == 1 else any_point(chance)
    view, clear = in_view(eye, Barriers(walls), FIELD), 0
    near = [tuple(min(SIDE, max(0, axis + chance.uniform(-4, 4))) for axis in eye) for _ in range(150)]
    for point in [*near, *(any_point(chance) for _ in range(150))]:
        is_seen = view.intersects(shapely.Point(point))
        if is_blocked(eye, point, walls):
            assert not is_seen, point
        # Sight stops 1 cm short of its edges.
        elif all(0.05 < axis < SIDE - 0.05 for axis in point) and all(
            min(
                away_from(wall[:2], eye, point),
                away_from(wall[2:], eye, point),
                away_from(point, wall[:2], wall[2:]),
            )
            > 0.02
            for wall in walls
        ):
            assert is_seen, point
            clear += 1
    assert clear


def test_an_eye_in_a_wall_sees_neither_side():
    assert in_view((10, 5), Barriers([(10, 0, 10, SIDE)]), FIELD).is_empty


def test_nothing_is_seen_through_the_hairline_between_two_walls():
    walls = [(10, 0, 10, 14.98), (10, 15.02, 10, SIDE)]
    view = in_view((5, 15), Barriers([*walls, *welds(walls)]), FIELD)
    assert view.bounds[2] < 10


def shortest_by_floyd(start, goal, walls, room):
    """By way of the points that lie `room` off each end of a wall, to both sides."""
    points = [start, goal]
    for wall in walls:
        for end, other in (wall[:2], wall[2:]), (wall[2:], wall[:2]):
            x, y = (room * (a - b) / dist(end, other) for a, b in zip(end, other, strict=True))
            points += [(end[0] + x - y, end[1] + y + x), (end[0] + x + y, end[1] + y - x)]
    points = [each for each in points if all(0 < axis < SIDE for axis in each)]
    far = [[0 if one == other else inf for other in points] for one in points]
    for (a, one), (b, other) in combinations(enumerate(points), 2):
        if not is_blocked(one, other, walls):
            far[a][b] = far[b][a] = dist(one, other)
    for via in range(len(points)):
        far = [[min(old, row[via] + rest) for old, rest in zip(row, far[via], strict=True)] for row in far]
    return far[0][1]


@pytest.mark.parametrize("seed", range(16))
def test_a_way_crosses_no_wall_and_is_as_short_as_any(seed):
    chance = Random(seed)
    walls, start, goal = strewn(chance, 12, 14), any_point(chance), any_point(chance)
    way = shortest_way(start, goal, Barriers(walls), lambda _window: FIELD)
    least = shortest_by_floyd(start, goal, walls, 0.001)
    if least == inf:
        assert way is None
        return
    assert (way[0], way[-1]) == (start, goal)
    assert not any(is_blocked(*leg, walls) for leg in pairwise(way))
    assert least - 0.01 <= length_of(way) <= shortest_by_floyd(start, goal, walls, 0.2) + 0.1


def test_a_way_may_be_far_longer_than_the_straight_line():
    way = shortest_way((14, 2), (16, 2), Barriers([(15, 0, 15, 28)]), lambda _window: FIELD)
    assert length_of(way) == pytest.approx(2 * dist((14, 2), (15, 28)), abs=0.5)
