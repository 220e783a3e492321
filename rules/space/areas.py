"""What a breath or an effect covers."""

from math import dist
from typing import Literal, NamedTuple

import shapely

from rules.magic.casts import Cast
from rules.monsters.block import Breath
from rules.space.barriers import Barriers
from rules.space.reach import Stand
from rules.space.shapes import Area, Point, disc, heading, stepped
from rules.space.sight import in_view
from rules.space.ways import until_stopped


class Spread(NamedTuple):
    shape: Literal["disc", "cone", "ray"]
    size: float
    """The radius of a disc, or else the length."""
    reach: float = 0
    """How far away the middle of a disc may be."""


def spread_of_breath(breath: Breath) -> Spread:
    if breath.shape == "mist":
        return Spread("disc", breath.metres / 2, breath.metres / 2)
    return Spread(breath.shape, breath.metres)


def spread_of_cast(cast: Cast) -> Spread | None:
    way = cast.way
    if way.shape == "disc":
        return Spread("disc", way.radius, cast.metres or 0) if way.radius else None
    return Spread(way.shape, cast.metres) if way.shape and cast.metres else None


def covered(spread: Spread, source: Stand, aim: Point, barriers: Barriers) -> Area:
    """Walls stop it, and also the middle of a disc on its way to where it was aimed."""
    start, way = source.at, heading(source.at, aim)
    if spread.shape == "disc":
        wanted = stepped(start, way, min(dist(start, aim), spread.reach + source.bulk))
        centre = until_stopped([start, wanted], barriers)[-1] if wanted != start else start
        return in_view(centre, barriers, disc(centre, spread.size))
    mouth, length = source.bulk, source.bulk + spread.size
    near, far = (0.0, spread.size / 2) if spread.shape == "cone" else (source.square / 2,) * 2
    corners = (mouth, -near), (length, -far), (length, far), (mouth, near)
    whole = shapely.Polygon([stepped(start, way, *each) for each in corners]).buffer(0.02, join_style="mitre")
    return whole.intersection(in_view(start, barriers, disc(start, 2 * length)))


def catches(area: Area, who: Stand) -> bool:
    return not area.is_empty and area.dwithin(shapely.Point(who.at), who.bulk)
