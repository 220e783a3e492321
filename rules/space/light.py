"""What the party sees, by the light that there is."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from rules.character.vitals import ROUNDS_PER_MINUTE
from rules.magic.workings import Workings
from rules.play.effect_states import EffectState
from rules.space.barriers import Barriers
from rules.space.shapes import Area, Point, disc, ground_of, joined
from rules.space.sight import in_view
from rules.text import Text

TORCH = "torch"
"""The key of any flame that is carried."""


class Flame(NamedTuple):
    name: Text
    one: Text
    metres: int
    minutes: int
    fuel: str
    holder: str = ""
    """These two are items."""

    @property
    def burning(self) -> EffectState:
        rounds = self.minutes * ROUNDS_PER_MINUTE
        return EffectState(self.name, TORCH, rounds=rounds, does=Workings(light=self.metres))


FLAMES = (
    Flame(Text("Torch", "Fackla"), Text("a torch", "en fackla"), 9, 60, "torch"),
    Flame(Text("Lantern", "Lykta"), Text("a lantern", "en lykta"), 9, 6 * 60, "lamp_oil", "lantern"),
    Flame(Text("Candle", "Talgljus"), Text("a candle", "ett talgljus"), 1, 60, "candle"),
)
UNSEEN_MISS_CHANCE = 50
_REMEMBERED = 64
_ARMS_LENGTH = 1.6
"""The middle of the next square. So far one feels the ground in the dark."""


class Glow(NamedTuple):
    at: Point
    radius: float
    """Of its full strength. It has half of that as far again."""
    is_dark: bool = False
    is_fixed: bool = False


class Sight(NamedTuple):
    seen: Area
    bright: Area


def flame_from(items: Collection[str]) -> Flame | None:
    """The first that can be lit with them."""
    return next((each for each in FLAMES if each.fuel in items and (each.holder or each.fuel) in items), None)


def glows_of(at: Point, effects: Sequence[EffectState]) -> list[Glow]:
    return [
        Glow(at, radius, is_dark)
        for each in effects
        for radius, is_dark in ((each.does.light, False), (each.does.darkness, True))
        if radius
    ]


class Vision:
    """Among walls and doors that stand still. It remembers, so a move costs only what it changes."""

    def __init__(self, barriers: Barriers, bounds: Area, fixed: Sequence[Glow] = ()) -> None:
        self._fixed = fixed
        self._fixed_discs = shapely.STRtree([_box_of(each) for each in fixed])
        self._view = lru_cache(_REMEMBERED)(lambda eye: in_view(eye, barriers, bounds))
        self._lamp = lru_cache(None)(lambda at, radius: in_view(at, barriers, disc(at, radius)))
        self._torch = lru_cache(_REMEMBERED)(lambda at, radius: self._view(at).intersection(disc(at, radius)))
        self._lights_seen = lru_cache(_REMEMBERED)(self._fixed_in_view)
        self._by_light = lru_cache(_REMEMBERED)(self._seen_by_light)

    def sight(self, eyes: Sequence[Point], carried: Sequence[Glow], *, is_dark: bool) -> Sight:
        """All that any of the eyes sees."""
        glows = [self._glows_in_view(each, carried, is_dark) for each in eyes]
        if not (is_dark or any(glows)):
            seen = joined(map(self._view, eyes))
            return Sight(seen, seen)
        seen, bright = (
            joined(self._by_light(eye, near, times, is_dark) for eye, near in zip(eyes, glows, strict=True))
            for times in (2, 1)
        )
        return Sight(seen, bright)

    def sensed(self, eye: Point, carried: Sequence[Glow], *, is_dark: bool) -> Area:
        """What it sees, and the ground that is felt."""
        near = self._glows_in_view(eye, carried, is_dark)
        if not (is_dark or near):
            return self._view(eye)
        seen = self._by_light(eye, near, 2, is_dark)
        is_in_own_light = any(each.at == eye for each in near) and not any(each.is_dark for each in near)
        return seen if is_in_own_light else joined([seen, self._torch(eye, _ARMS_LENGTH)])

    def _reach(self, glow: Glow, times: int) -> Area:
        return (self._lamp if glow.is_fixed else self._torch)(glow.at, times * glow.radius)

    def _fixed_in_view(self, eye: Point) -> list[Glow]:
        view = self._view(eye)
        near = (self._fixed[each] for each in sorted(self._fixed_discs.query(view, predicate="intersects")))
        return [each for each in near if view.intersects(self._reach(each, 2))]

    def _glows_in_view(self, eye: Point, carried: Sequence[Glow], is_dark: bool) -> tuple[Glow, ...]:
        view, moving = self._view(eye), (each for each in carried if is_dark or each.is_dark)
        near = (each for each in moving if each.at == eye or view.intersects(self._reach(each, 2)))
        return (*(self._lights_seen(eye) if is_dark else ()), *near)

    def _seen_by_light(self, eye: Point, glows: Sequence[Glow], times: int, is_dark: bool) -> Area:
        """With `times` 1 by bright light, and with 2 by any."""
        seen = self._view(eye)
        if is_dark:
            lit = joined(self._reach(each, times) for each in glows if not each.is_dark)
            is_own = all(each.at == eye for each in glows)
            seen = lit if is_own else ground_of(seen.intersection(lit))
        if shades := [self._reach(each, 3 - times) for each in glows if each.is_dark]:
            seen = ground_of(seen.difference(joined(shades)))
        return seen


def _box_of(glow: Glow) -> Area:
    return shapely.Point(glow.at).buffer(2 * glow.radius, cap_style="square")
