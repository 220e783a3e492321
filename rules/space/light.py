"""What the party sees, by the light that there is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import shapely

from rules.character.vitals import ROUNDS_PER_MINUTE
from rules.magic.workings import Workings
from rules.play.effect_states import EffectState
from rules.space.shapes import NOWHERE, Area, Point, disc, ground_of, joined
from rules.text import Text

TORCH = "torch"
BURNING_TORCH = EffectState(
    Text("Torch", "Fackla"), TORCH, rounds=60 * ROUNDS_PER_MINUTE, does=Workings(light=9)
)
UNSEEN_MISS_CHANCE = 50
_ARMS_LENGTH = 1.6
"""The middle of the next square. So far one feels the ground in the dark."""

View = Callable[[Point, float | None], Area]
"""What is in view of a point, within any radius."""


class Glow(NamedTuple):
    at: Point
    radius: float
    """Of its full strength. It has half of that as far again."""
    is_dark: bool = False


class Sight(NamedTuple):
    seen: Area = NOWHERE
    bright: Area = NOWHERE
    sensed: Area = NOWHERE
    """With the ground that is only felt."""


def glows_of(at: Point, effects: Sequence[EffectState]) -> list[Glow]:
    return [
        Glow(at, radius, is_dark)
        for each in effects
        for radius, is_dark in ((each.does.light, False), (each.does.darkness, True))
        if radius
    ]


def sight_of(eyes: Sequence[Point], glows: Sequence[Glow], view: View, *, is_dark: bool) -> Sight:
    """All that any of the eyes sees."""
    line_of_sight = joined(view(eye, None) for eye in eyes)
    near = [each for each in glows if line_of_sight.dwithin(shapely.Point(each.at), 2 * each.radius)]
    lights, shades = ([each for each in near if each.is_dark == kind] for kind in (False, True))
    if not (is_dark or shades):
        return Sight(line_of_sight, line_of_sight, line_of_sight)

    def reach(some: Sequence[Glow], times: int) -> Area:
        return joined(view(each.at, times * each.radius) for each in some)

    seen, bright = (
        ground_of(line_of_sight.intersection(reach(lights, times))) if is_dark else line_of_sight
        for times in (2, 1)
    )
    seen, bright = seen.difference(reach(shades, 1)), bright.difference(reach(shades, 2))
    felt = (view(eye, None).intersection(disc(eye, _ARMS_LENGTH)) for eye in eyes)
    return Sight(seen, bright, joined([seen, *felt]))
