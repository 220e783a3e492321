"""The rooms of a map that someone else has drawn, and the ways between them."""

from itertools import permutations
from math import dist

import shapely

from rules.space.barriers import shapes_of
from rules.space.scene import Scene
from rules.space.shapes import Area, Grid, joined, polygons_in
from rules.text import Refused, Text
from rules.underworld.digging import standing_room
from rules.underworld.level import ROOMS, Heading, Site, Way, in_order_of_play

_NARROWEST = 1.7
"""Of a room, in squares, as is the next. What is less is a passage or a closet."""
_SMALLEST = 7
_WALL = 0.06
_NO_ROOM = Text(
    "No room large enough for a fight was found on that map. Draw its rooms or walls first.",
    "Inget rum som räcker till en strid hittades på den kartan. Rita dess rum eller väggar först.",
)


def survey(scene: Scene, grid: Grid) -> list[Site]:
    """Its largest rooms. One enters by the stairs, or else from the west."""
    layout, margin = scene.layout, _NARROWEST * grid.square / 2
    ground = (scene.floor if layout.floor else scene.bounds).difference(_thick(scene.walls))
    shut = ground.difference(_thick([each.line for each in layout.doors]))
    cores = polygons_in(shut.buffer(-margin, join_style="mitre"))
    rooms = [each.buffer(margin, join_style="mitre").intersection(shut) for each in cores]
    rooms = [each for each in rooms if each.area >= _SMALLEST * grid.square**2]
    if not layout.floor:  # What lies round the walls of a picture is rock.
        outside = joined(each for each in polygons_in(shut) if each.intersects(scene.bounds.boundary))
        rooms = [each for each in rooms if not outside.contains(each.point_on_surface())] or rooms
    rooms = sorted(_without_the_sealed(rooms, ground), key=lambda each: -each.area)[: ROOMS["large"]]
    if not (rooms and scene.walls):
        raise Refused(_NO_ROOM)
    rooms = rooms if rooms[1:] else _halves(rooms[0])
    spots = [standing_room(each, grid.square, (grid.x, grid.y)) for each in rooms]
    between = ground.difference(joined(rooms))
    secret = _thick([each.line for each in layout.doors if each.kind == "secret"])
    linked, openly = _links(rooms, between), _links(rooms, between.difference(secret.buffer(_WALL)))
    sites = [
        Site(
            shape="pool" if room.intersection(scene.water).area > grid.square**2 else "chamber",
            spots=spots[here],
            ways=tuple(
                Way(
                    to=there,
                    heading=_heading(room, rooms[there]),
                    kind="open" if (here, there) in openly else "secret",
                )
                for there in range(len(rooms))
                if (here, there) in linked
            ),
        )
        for here, room in enumerate(rooms)
    ]
    start = next((each.at for each in layout.marks if each.kind == "stairs"), (0, scene.bounds.centroid.y))
    joined_up = [each for each in range(len(rooms)) if sites[each].neighbours] or range(len(rooms))
    return in_order_of_play(sites, min(joined_up, key=lambda each: dist(spots[each][0], start)))


def _without_the_sealed(rooms: list[Area], ground: Area) -> list[Area]:
    """Walls may also enclose rock or water. If no rooms hang together, the ways lie off the map."""
    parts = shapely.STRtree(polygons_in(ground))
    part_of = parts.nearest([each.point_on_surface() for each in rooms]).tolist() if rooms else []
    together = [each for each, part in zip(rooms, part_of, strict=True) if part_of.count(part) > 1]
    # One that is larger than all the rest is what the map shows, and they are the corners round it.
    return together or [each for each in rooms if 2 * each.area > sum(shapely.area(rooms))] or rooms


def _halves(room: Area) -> list[Area]:
    """A lone room is a lair: one enters at one end, and the dwellers keep to the other."""
    left, top, right, bottom = room.bounds
    x, y = room.centroid.coords[0]
    first = shapely.box(left, top, *((x, bottom) if right - left > bottom - top else (right, y)))
    sides = room.intersection(first), room.difference(first)
    return [max(polygons_in(side), key=lambda each: each.area) for side in sides]


def _thick(lines: list[tuple[float, float, float, float]]) -> Area:
    return joined(shapely.buffer(shapes_of(lines), _WALL, cap_style="square") if lines else [])


def _links(rooms: list[Area], between: Area) -> set[tuple[int, int]]:
    tree = shapely.STRtree(rooms)
    groups = (tree.query(each, "dwithin", _WALL / 4).tolist() for each in polygons_in(between))
    touching = {(one, other) for one, other in tree.query(rooms, "intersects").T.tolist() if one != other}
    return touching | {pair for group in groups for pair in permutations(group, 2)}


def _heading(here: Area, there: Area) -> Heading:
    across, down = there.centroid.x - here.centroid.x, there.centroid.y - here.centroid.y
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"
