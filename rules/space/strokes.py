"""What is drawn by hand. The work of clipping or widening a line grows with how often it meets itself."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import shapely

from rules.space.barriers import shapes_of
from rules.space.shapes import MILLIMETRE, Area, Point, joined
from rules.text import Refused, Text

MAX_POINTS = 1_000
MAX_CROSSINGS = 5_000
_TANGLED = Text(
    "The line crosses itself more than {limit} times. Draw it in parts.",
    "Strecket korsar sig självt fler än {limit} gånger. Rita det i delar.",
)


def _legs(points: Sequence[Point]) -> list[Area]:
    corners = [point for point, _repeats in groupby(points)]
    return list(shapes_of([(*start, *end) for start, end in pairwise(corners)])) or [
        shapely.Point(corners[0])
    ]


def check_untangled(points: Sequence[Point]) -> None:
    legs = _legs(points)
    tree, crossings = shapely.STRtree(legs), 0
    for place, leg in enumerate(legs):
        crossings += (tree.query(leg, predicate="intersects") > place + 1).sum()
        if crossings > MAX_CROSSINGS:
            raise Refused(_TANGLED.format(limit=MAX_CROSSINGS))


def smoothed(points: Sequence[Point], tolerance: float) -> list[Point]:
    """What is kept of a scribble. Smoothing and rounding can add crossings of their own."""
    check_untangled(points)
    line = shapely.LineString(points).simplify(tolerance)
    kept = [(x, y) for x, y in shapely.get_coordinates(line).round(2).tolist()]
    check_untangled(kept)
    return kept


def painted(points: Sequence[Point], radius: float) -> Area:
    """Leg by leg, since the outline of a whole stroke may cross itself far more often than it does."""
    check_untangled(points)
    return joined(shapely.buffer(_legs(points), max(radius, MILLIMETRE), quad_segs=6))
