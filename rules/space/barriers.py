"""Lines that stop sight, or moves."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.space.shapes import Area, Line, Point

_HAIRLINE = 0.06
_TOUCH = 0.005
_AT_A_TIME = 50


def shapes_of(lines: Sequence[Line]) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(np.array(lines, dtype=float).reshape(-1, 2, 2)))


def welds(lines: Sequence[Line]) -> list[Line]:
    """Short lines over the hairlines that are left where drawn walls do not quite meet.

    To make each wall a little longer would not do: one would then show through the wall that it ends at.
    """
    shapes = shapes_of(lines)
    ends = np.asarray(shapely.points(shapely.get_coordinates(shapes)))
    end, other = shapely.STRtree(shapes).query(ends, predicate="dwithin", distance=_HAIRLINE)
    end, other = end[end // 2 != other], other[end // 2 != other]
    is_loose = ~np.isin(end, end[shapely.intersects(ends[end], shapes[other])])
    spans = shapely.get_coordinates(shapely.shortest_line(ends[end[is_loose]], shapes[other[is_loose]]))
    return [(x1, y1, x2, y2) for x1, y1, x2, y2 in spans.reshape(-1, 4).tolist()]


def crossings(lines: Sequence[Line]) -> Iterator[NDArray[np.float64]]:
    """The points where two run through each other, a few lines at a time."""
    shapes = shapes_of(lines)
    tree = shapely.STRtree(shapes)
    for first in range(0, len(shapes), _AT_A_TIME):
        one, other = tree.query(shapes[first : first + _AT_A_TIME], predicate="crosses")
        one, other = (first + one)[first + one < other], other[first + one < other]
        yield shapely.get_coordinates(shapely.intersection(shapes[one], shapes[other]))


class Barriers:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.shapes = shapes_of(lines)
        self.ends: NDArray[np.float64] = shapely.get_coordinates(self.shapes).reshape(-1, 2, 2)
        self.crossings = np.concatenate([np.empty((0, 2)), *crossings(lines)])
        self._tree, self._stands = shapely.STRtree(self.shapes), np.ones(len(lines), bool)

    def without(self, places: Sequence[int]) -> "Barriers":
        rest = copy(self)
        rest._stands = self._stands.copy()
        rest._stands[list(places)] = False
        return rest

    def meeting(self, shape: Area, *, or_nearly: bool = False) -> NDArray[np.int64]:
        """Their places in `shapes`. `or_nearly` is quicker, and goes by the boxes around them."""
        found = self._tree.query(shape, predicate=None if or_nearly else "intersects")
        return np.asarray(found[self._stands[found]])

    def touch(self, point: Point) -> bool:
        return bool(
            self._stands[self._tree.query(shapely.Point(point), predicate="dwithin", distance=_TOUCH)].any()
        )

    def part(self, one: Point, other: Point) -> bool:
        """One of them stands between the two."""
        return one != other and bool(len(self.meeting(shapely.LineString([one, other]))))
