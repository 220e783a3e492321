"""A level's map. Each room has a cell of a lattice, and the passages keep to the lanes between the cells."""

from dataclasses import dataclass
from math import cos, dist, pi, sin
from random import Random
from typing import Literal, NamedTuple

import shapely

from rules.space.layout import Door, Layout, Mark, outlines_of
from rules.space.shapes import SQUARE, Area, Point, joined
from rules.space.sketching import round_room
from rules.underworld.level import MOST_FOES, ROOMS, Heading, Shape, Site, Size, Way, in_order_of_play

Cell = tuple[int, int]
Link = tuple[Cell, Cell]

# Lengths are in squares until the end.
_CELL = (12, 11)
_LATTICES: dict[Size, Cell] = {"small": (3, 3), "medium": (4, 3), "large": (5, 4)}
_SHAPES: list[Shape] = [*["chamber"] * 8, *["cave"] * 5, *["hall", "round", "pool"] * 2]  # type: ignore[list-item]
_HEADINGS: dict[Cell, Heading] = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_CORNERS_OF_A_CAVE = 18


class Dug(NamedTuple):
    width: float
    height: float
    layout: Layout
    sites: list[Site]


@dataclass(frozen=True)
class _Pit:
    shape: Shape
    hub: Cell
    """The square from which its passages start."""
    area: Area

    @property
    def is_built(self) -> bool:
        return self.shape not in ("cave", "pool")

    def threshold(self, step: Cell) -> tuple[float, float, float, float]:
        """Across a passage, where it leaves the room's bounds."""
        (x, y), (left, top, right, bottom) = self.hub, self.area.bounds
        if step[0]:
            edge = right if step[0] > 0 else left
            return edge, y, edge, y + 1
        edge = bottom if step[1] > 0 else top
        return x, edge, x + 1, edge


def dig(size: Size, lot: Random) -> Dug:
    cells, links, secret = _network(size, lot)
    shapes = lot.sample(_SHAPES, len(cells))
    pits = {
        cell: _pit(cell, "chamber" if cell in secret and shape not in ("hall", "round") else shape, lot)
        for cell, shape in zip(cells, shapes, strict=True)
    }
    ways: dict[Cell, list[Way]] = {cell: [] for cell in cells}
    doors = []
    for link in *links, secret:
        for here, there in link, link[::-1]:
            step, has_door = (
                (there[0] - here[0], there[1] - here[1]),
                pits[here].is_built and lot.random() < 0.55,
            )
            kind: Literal["open", "door", "secret"] = (
                "secret" if link == secret else "door" if has_door else "open"
            )
            ways[here].append(Way(to=cells.index(there), heading=_HEADINGS[step], kind=kind))
            if kind != "open":
                doors.append(
                    Door(id=f"{lot.getrandbits(48):012x}", line=pits[here].threshold(step), kind=kind)
                )
    sites = [
        Site(shape=pits[cell].shape, spots=standing_room(pits[cell].area, 1), ways=tuple(ways[cell]))
        for cell in cells
    ]
    sites = in_order_of_play(sites, 0)
    floor = joined(
        [*(each.area for each in pits.values()), *(_passage(each, pits) for each in (*links, secret))]
    )
    stairs = [Mark(kind="stairs", at=each.spots[-1]) for each in (sites[0], sites[-1])]
    pillars = (mark for each in pits.values() if each.shape == "hall" for mark in _pillars(each))
    layout = Layout(
        floor=outlines_of(floor),
        water=outlines_of(joined(_water(each, lot) for each in pits.values() if each.shape == "pool")),
        doors=tuple(doors),
        marks=(*(each for each in pillars if all(dist(each.at, way.at) > 1 for way in stairs)), *stairs),
    )
    width, height = (SQUARE * (_CELL[axis] * (1 + max(each[axis] for each in cells)) + 1) for axis in (0, 1))
    return Dug(width, height, layout.scaled(SQUARE), [_in_metres(each) for each in sites])


def standing_room(area: Area, square: float, corner: Point = (0, 0)) -> tuple[Point, ...]:
    """The middles of its squares, from its own middle outward."""
    inner, centre = (
        area.buffer(-0.4 * square),
        area.centroid if area.contains(area.centroid) else area.point_on_surface(),
    )
    column, row = ((each - start) // square for each, start in zip(centre.coords[0], corner, strict=True))
    middles = (
        (
            round(corner[0] + (column + across + 0.5) * square, 3),
            round(corner[1] + (row + down + 0.5) * square, 3),
        )
        for across in range(-4, 5)
        for down in range(-4, 5)
    )
    inside = sorted(
        (each for each in middles if shapely.contains_xy(inner, *each)),
        key=lambda each: dist(each, centre.coords[0]),
    )
    return tuple(inside[: MOST_FOES + 2]) or ((centre.x, centre.y),)


def _in_metres(site: Site) -> Site:
    return site.model_copy(update={"spots": tuple((x * SQUARE, y * SQUARE) for x, y in site.spots)})


def _network(size: Size, lot: Random) -> tuple[list[Cell], list[Link], Link]:
    """The entrance comes first. There is a loop even without the secret way, which is the best short cut."""
    columns, rows = _LATTICES[size]
    while True:
        cells, tree = [(0, lot.randrange(rows))], list[Link]()
        while len(cells) < ROOMS[size]:
            here, (across, down) = (
                lot.choice(cells[-3:] if lot.random() < 0.7 else cells),
                lot.choice(list(_HEADINGS)),
            )
            there = here[0] + across, here[1] + down
            if there not in cells and 0 <= there[0] < columns and 0 <= there[1] < rows:
                cells.append(there)
                tree.append((min(here, there), max(here, there)))
        spare = [(one, other) for one in cells for other in cells if one < other and dist(one, other) == 1]
        spare = [each for each in spare if each not in tree]
        lot.shuffle(spare)
        loops = ROOMS[size] // 5
        links, steps = tree + spare[:loops], _steps_from(cells[0], tree + spare[:loops])
        if spare[loops:] and max(steps.values()) >= 3 and min(each[1] for each in cells) == 0:
            return cells, links, max(spare[loops:], key=lambda each: abs(steps[each[0]] - steps[each[1]]))


def _steps_from(start: Cell, links: list[Link]) -> dict[Cell, int]:
    steps, queue = {start: 0}, [start]
    for here in queue:
        for there in (each for link in links if here in link for each in link if each not in steps):
            steps[there] = steps[here] + 1
            queue.append(there)
    return steps


def _pit(cell: Cell, shape: Shape, lot: Random) -> _Pit:
    if shape == "chamber":
        across, down = lot.randint(4, 7), lot.randint(4, 6)
    elif shape == "round":
        across = down = lot.choice((5, 7))
    else:
        across, down = lot.choice(((9, 7), (7, 7), (9, 5)) if shape == "hall" else ((9, 7), (7, 7), (9, 8)))
    left = cell[0] * _CELL[0] + lot.randint(2, _CELL[0] - 1 - across)
    top = cell[1] * _CELL[1] + lot.randint(2, _CELL[1] - 1 - down)
    box, hub = shapely.box(left, top, left + across, top + down), (left + across // 2, top + down // 2)
    if shape == "chamber":
        return _Pit(shape, (left + lot.randint(1, across - 2), top + lot.randint(1, down - 2)), box)
    if shape in ("hall", "round"):
        return _Pit(shape, hub, round_room(box, 1) if shape == "round" else box)
    reaches = [
        (2 * pi * each / _CORNERS_OF_A_CAVE, lot.uniform(0.72, 1.08) / 2)
        for each in range(_CORNERS_OF_A_CAVE)
    ]
    corners = [
        (box.centroid.x + across * far * cos(turn), box.centroid.y + down * far * sin(turn))
        for turn, far in reaches
    ]
    return _Pit(shape, hub, shapely.Polygon(corners))


def _passage(link: Link, pits: dict[Cell, _Pit]) -> Area:
    first, second = link
    start, end = pits[first].hub, pits[second].hub
    if first[1] == second[1]:
        lane = second[0] * _CELL[0]
        bends = [(lane, start[1]), (lane, end[1])]
    else:
        lane = second[1] * _CELL[1]
        bends = [(start[0], lane), (end[0], lane)]
    line = shapely.LineString([(x + 0.5, y + 0.5) for x, y in (start, *bends, end)])
    return line.buffer(0.5, cap_style="square", join_style="mitre")


def _pillars(hall: _Pit) -> list[Mark]:
    left, top, right, bottom = map(int, hall.area.bounds)
    inset, columns = 1 + (bottom - top > 5), (left + 1, left + 3, right - 3, right - 1)
    return [Mark(kind="pillar", at=(x, y)) for x in columns for y in (top + inset, bottom - inset)]


def _water(pool: _Pit, lot: Random) -> Area:
    centre = shapely.Point(pool.hub[0] + lot.choice((-1.5, 2.5)), pool.hub[1] + lot.choice((-1, 2)))
    return centre.buffer(2.2, quad_segs=3).intersection(pool.area)
