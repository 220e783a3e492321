"""How far apart two creatures stand, and what follows for an attack."""

from collections.abc import Iterable
from math import atan2, ceil, cos, dist, pi, radians
from typing import NamedTuple

from rules.play.fighters import Fighter
from rules.space.shapes import Point, heading
from rules.text import Text

MAX_SQUARES = 6
_LARGE_KINDS = {"dragon": 3, "giant": 2}
_OPPOSITE = cos(radians(150))
_COMPASS = (
    Text("east", "österut"),
    Text("south-east", "åt sydost"),
    Text("south", "söderut"),
    Text("south-west", "åt sydväst"),
    Text("west", "västerut"),
    Text("north-west", "åt nordväst"),
    Text("north", "norrut"),
    Text("north-east", "åt nordost"),
)


class Stand(NamedTuple):
    at: Point
    squares: int
    """Across."""
    square: float

    @property
    def bulk(self) -> float:
        """What it reaches beyond one square."""
        return (self.squares - 1) * self.square / 2


def usual_squares(kind: str) -> int:
    return _LARGE_KINDS.get(kind, 1)


def distance(one: Stand, other: Stand) -> float:
    return max(0, dist(one.at, other.at) - one.bulk - other.bulk)


def whole_metres(metres: float) -> int:
    """An increment is exceeded by any part of a metre."""
    return ceil(round(metres, 2))


def is_within(squares: int, one: Stand, other: Stand) -> bool:
    """Diagonals too."""
    gap = max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1])) - one.bulk - other.bulk
    return gap < (squares + 0.5) * one.square


def is_flanked(target: Stand, attacker: Stand, earlier_allies: Iterable[Stand]) -> bool:
    x, y = heading(target.at, attacker.at)
    facing = (heading(target.at, each.at) for each in earlier_allies if is_within(1, each, target))
    return any(x * other_x + y * other_y <= _OPPOSITE for other_x, other_y in facing)


def bearing(start: Point, end: Point) -> Text:
    return _COMPASS[round(atan2(end[1] - start[1], end[0] - start[0]) / (pi / 4)) % len(_COMPASS)]


def speed_of(fighter: Fighter) -> float:
    """By its fastest way of moving."""
    others = (
        [metres for way, metres in fighter.block.speeds.items() if way != "foot"] if fighter.block else []
    )
    return max([fighter.sheet.speed.total, *others])


def metres_left(fighter: Fighter, moved: float) -> float:
    """Below 0 if it has gone too far. A part of a decimetre is not counted."""
    return round(speed_of(fighter) - moved, 1)
