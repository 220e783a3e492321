"""What is built on a map: its floor, walls, doors, lights and marks."""

import secrets
from collections.abc import Iterable
from itertools import accumulate
from typing import Annotated, Literal, Self

import shapely
from pydantic import AfterValidator, Field

from rules.space.barriers import crossings
from rules.space.shapes import Area, joined, polygons_in
from rules.tables.entries import Row
from rules.text import Refused, Text

MAX_METRES = 10_000_000
MAX_WALLS = 20_000
MAX_DOORS = 2_000
MAX_LIGHTS = 1_000
MAX_MARKS = 5_000

Metres = Annotated[
    float,
    Field(ge=-MAX_METRES, le=MAX_METRES, allow_inf_nan=False),
    AfterValidator(lambda metres: round(metres, 6)),
]
"""Rounded, since GEOS takes all the memory there is to simplify a line of 1e-320 m."""
Spot = tuple[Metres, Metres]
Span = tuple[Metres, Metres, Metres, Metres]
Outline = Annotated[tuple[Annotated[tuple[Spot, ...], Field(min_length=4)], ...], Field(min_length=1)]
"""A ring, and then those of its holes."""
DoorKind = Literal["door", "portcullis", "window", "secret"]

_TOO_MANY = Text("A map may have at most {limit} {what}.", "En karta får ha högst {limit} {what}.")
_LIMITS = {
    "walls": (MAX_WALLS, Text("walls", "väggar")),
    "crossings": (MAX_WALLS, Text("places where walls cross", "ställen där väggar korsas")),
    "doors": (MAX_DOORS, Text("doors", "dörrar")),
    "lights": (MAX_LIGHTS, Text("lights", "ljuskällor")),
    "marks": (MAX_MARKS, Text("stairs and pillars", "trappor och pelare")),
}


class Door(Row):
    id: str = Field(default_factory=lambda: secrets.token_hex(6), pattern=r"^[0-9a-f]{12}$")
    """By lot, so that one door tells nothing of the others."""
    line: Span
    kind: DoorKind = "door"
    locked: bool = False
    found: bool = False
    back: Span | None = None
    """The other face of a secret door that is as thick as the wall."""

    @property
    def is_hidden(self) -> bool:
        return self.kind == "secret" and not self.found

    @property
    def stops_sight(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def faces(self) -> list[Span]:
        return [self.line, self.back] if self.back and self.is_hidden else [self.line]


class Light(Row):
    at: Spot
    radius: Annotated[Metres, Field(gt=0)]
    """Of bright light."""


class Mark(Row):
    kind: Literal["stairs", "steps", "pillar"]
    at: Spot
    heading: Spot = (1, 0)
    """Stairs lead down this way."""


class Layout(Row):
    floor: tuple[Outline, ...] = ()
    """Its outline is wall too."""
    water: tuple[Outline, ...] = ()
    walls: tuple[Span, ...] = ()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    marks: tuple[Mark, ...] = ()

    def changed(self, **parts: Iterable[object]) -> Self:
        return self.model_copy(update={name: tuple(each) for name, each in parts.items()})

    def with_door(self, door: Door) -> Self:
        return self.changed(doors=[*(each for each in self.doors if each.id != door.id), door])

    def checked(self) -> Self:
        corners = sum(len(ring) - 1 for outline in (*self.floor, *self.water) for ring in outline)
        for name in "walls", "doors", "lights", "marks":
            check_count(name, len(getattr(self, name)) + corners * (name == "walls"))
        for count in accumulate(map(len, crossings([*self.walls, *(each.line for each in self.doors)]))):
            check_count("crossings", count)
        return self

    def scaled(self, by: float) -> Self:
        def times(value: object) -> object:
            if isinstance(value, dict):
                return {key: each if key == "heading" else times(each) for key, each in value.items()}
            if isinstance(value, tuple):
                return tuple(map(times, value))
            return round(value * by, 4) if type(value) in (int, float) else value  # type: ignore[operator]

        return self.model_validate(times(self.model_dump(warnings=False)))


def check_count(name: str, count: int) -> None:
    limit, what = _LIMITS[name]
    if count > limit:
        raise Refused(_TOO_MANY.format(limit=limit, what=what))


def area_of(outlines: Iterable[Outline]) -> Area:
    return joined(shapely.make_valid(shapely.Polygon(ring, holes)) for ring, *holes in outlines)


def outlines_of(area: Area) -> tuple[Outline, ...]:
    tidy = shapely.normalize(shapely.set_precision(area, 0.001).simplify(0.001))
    return tuple(
        tuple(tuple((x, y) for x, y in ring.coords) for ring in (each.exterior, *each.interiors))
        for each in polygons_in(tidy)
    )
