"""Arrows and bolts, where a campaign counts them."""

from typing import NamedTuple

SCORE = 20


class Ammunition(NamedTuple):
    loose: str
    bundle: str
    """The keys of one, and of a score."""


_ARROWS, _BOLTS = Ammunition("arrow", "arrows"), Ammunition("bolt", "bolts")
BY_WEAPON = {"shortbow": _ARROWS, "longbow": _ARROWS, "light_crossbow": _BOLTS, "heavy_crossbow": _BOLTS}
