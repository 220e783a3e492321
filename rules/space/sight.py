"""What can be seen from a point: the ground less the shadows of the walls."""

from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.space.barriers import Barriers
from rules.space.shapes import MILLIMETRE, NOWHERE, Area, Point, part_at

INSET = 0.01
"""Sight stops this short of its edge, so that rounding can never take it through a wall."""
_WALLS_AT_FIRST = 24


def in_view(eye: Point, barriers: Barriers, within: Area) -> Area:
    """An eye in a wall sees nothing. The nearest walls go first, since they hide most of the others."""
    spot = shapely.Point(eye)
    if barriers.touch(eye) or not within.intersects(spot):
        return NOWHERE
    far = 2 * dist(within.bounds[:2], within.bounds[2:])
    view, is_used, count = within, np.zeros(len(barriers.shapes), bool), _WALLS_AT_FIRST
    while len(left := (found := barriers.meeting(view))[~is_used[found]]):
        nearest = left[np.argsort(shapely.distance(spot, barriers.shapes[left]))[:count]]
        is_used[nearest], count = True, 2 * count
        view = part_at(view.difference(_shadows(eye, barriers.ends[nearest], far)), eye)
    # A corner in a straight edge would tell where a secret door begins.
    return view.buffer(-INSET, join_style="mitre").simplify(2 * MILLIMETRE)


def _shadows(eye: Point, walls: NDArray[np.float64], far: float) -> Area:
    def unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(vectors / np.hypot(*vectors.T)[:, None])

    one, other = unit(walls[:, 0] - eye), unit(walls[:, 1] - eye)
    has_width = np.abs(one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) > 1e-9
    walls, one, other = walls[has_width], one[has_width], other[has_width]
    # Beyond the wall's farther end too, and with a corner in the middle: a near wall's shadow is wide.
    reach = far + 2 * np.hypot(*(walls - eye).T).max(axis=0, initial=0)[:, None]
    rim = [eye + reach * each for each in (other, unit(one + other), one)]
    return shapely.union_all(shapely.polygons(np.stack([walls[:, 0], walls[:, 1], *rim], axis=1)))
