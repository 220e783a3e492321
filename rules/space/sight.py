"""What can be seen from a point: in each direction, the ground up to the nearest wall."""

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.space.barriers import Barriers
from rules.space.shapes import MILLIMETRE, NOWHERE, Area, Point, part_at

Floats = NDArray[np.float64]

INSET = 0.01
"""Sight stops this short of its edge, so that rounding can never take it through a wall."""
_WALLS_AT_FIRST = 200
_LEAST_ANGLE = 1e-9


def in_view(eye: Point, barriers: Barriers, within: Area) -> Area:
    """An eye in a wall sees nothing. The nearest walls go first, since they hide most of the others."""
    if barriers.touch(eye) or not shapely.intersects_xy(within, *eye):
        return NOWHERE
    left, count = barriers.meeting(within, or_nearly=True), _WALLS_AT_FIRST
    spans = barriers.ends[left] - eye
    far = 2 * max(np.abs(spans).max(initial=1), np.abs(np.subtract(within.bounds, eye * 2)).max())
    corners = far * np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]])
    walls, crossings = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1), barriers.crossings - eye
    nearness, is_left = _nearness(spans), np.ones(len(left), bool)
    while True:
        [taken] = np.nonzero(is_left)
        if len(taken) > count:
            taken = taken[np.argpartition(nearness[taken], count)[:count]]
        walls, is_left[taken], count = np.concatenate([walls, spans[taken]]), False, 2 * count
        view = shapely.Polygon(_swept(walls, crossings) + eye)
        if is_left.any():
            is_left &= np.isin(left, barriers.meeting(view))
        if not is_left.any():
            break
    inside = part_at(view.buffer(-INSET, join_style="mitre"), eye)
    # A corner in a straight edge would tell where a secret door begins.
    return inside.simplify(2 * MILLIMETRE, preserve_topology=False).intersection(within)


def _nearness(walls: Floats) -> Floats:
    """Roughly: that of the boxes around them."""
    gaps = np.maximum(np.minimum(walls[:, 0], walls[:, 1]), -np.maximum(walls[:, 0], walls[:, 1]))
    return np.asarray(np.maximum(gaps[:, 0], gaps[:, 1]))


def _swept(walls: Floats, crossings: Floats) -> Floats:
    """The corners of what is seen from (0, 0), within walls that go all the way round.

    Between two neighbouring directions in which a wall ends or crosses another, one wall is the nearest.
    """
    turn = walls[:, 0, 0] * walls[:, 1, 1] - walls[:, 0, 1] * walls[:, 1, 0]
    walls, turn = walls[turn != 0], turn[turn != 0]
    walls = np.where((turn > 0)[:, None, None], walls, walls[:, ::-1])
    turn, along = np.abs(turn), walls[:, 1] - walls[:, 0]
    bearings = np.arctan2(walls[..., 1], walls[..., 0])
    angles = np.unique(np.concatenate([bearings.ravel(), np.arctan2(crossings[:, 1], crossings[:, 0])]))
    edges = np.append(angles, angles[0] + 2 * np.pi)
    first, last = np.searchsorted(angles, bearings).T
    # Seen edge on, a wall's ends may be rounded into the wrong order.
    widths = (last - first) % len(angles) * ((bearings[:, 1] - bearings[:, 0]) % (2 * np.pi) <= np.pi)
    wall = np.repeat(np.arange(len(walls)), widths)
    wedge = (np.arange(len(wall)) - np.repeat(np.cumsum(widths) - widths - first, widths)) % len(angles)

    def depth(of: NDArray[np.int64], x: Floats, y: Floats) -> Floats:
        return np.asarray(turn[of] / np.maximum(x * along[of, 1] - y * along[of, 0], 1e-300))

    middles = (edges[:-1] + edges[1:]) / 2
    depths, least = depth(wall, np.cos(middles)[wedge], np.sin(middles)[wedge]), np.full(len(angles), np.inf)
    np.minimum.at(least, wedge, depths)
    nearest, wins = np.zeros(len(angles), int), depths == least[wedge]
    nearest[wedge[wins]] = wall[wins]
    [wide] = np.nonzero(np.diff(edges) > _LEAST_ANGLE)
    [begins] = np.nonzero(np.diff(nearest[wide], prepend=-1))
    rays = np.stack([edges[wide[begins]], edges[wide[np.roll(begins, -1) - 1] + 1]], axis=1).ravel()
    x, y = np.cos(rays), np.sin(rays)
    lengths = depth(np.repeat(nearest[wide[begins]], 2), x, y)
    return np.stack([x * lengths, y * lengths], axis=1)
