"""Oleg Dolya's One Page Dungeon."""

from collections.abc import Iterator
from typing import Annotated

import shapely
from pydantic import Field

from maps.importers.found import FoundMap, Note
from maps.importers.shapes import MAX_SQUARES, XY, Part, Squares
from maps.models import MAX_NAME, MAX_PIN_TEXT
from rules.space.layout import MAX_DOORS, MAX_MARKS, MAX_WALLS, Door, DoorKind, Layout, Mark, outlines_of
from rules.space.shapes import SQUARE, Area, Line, Point, heading, joined, line_between, stepped
from rules.space.sketching import round_room
from rules.text import Refused, Text

_OPEN_WAY, _NARROW, _WAY_IN, _SECRET, _BARRED, _STAIRS, _STEPS = 0, 2, 3, 6, 7, 8, 9
_DOORS: dict[int, DoorKind] = {1: "door", 4: "portcullis", 5: "door", _SECRET: "secret", _BARRED: "door"}
_MOST_NOTES = 400
STORY = "★"
_TOO_WIDE = Text(
    "The dungeon is more than {limit} squares across.", "Grottan är mer än {limit} rutor tvärs över."
).format(limit=MAX_SQUARES)
_UNKNOWN = Text(
    "Left open, since their type is unknown: {what}.", "Lämnat öppet, eftersom typen är okänd: {what}."
)
_OUTSIDE = Text(
    "Left out, since they lie outside the map: {what}.",
    "Utelämnat, eftersom det ligger utanför kartan: {what}.",
)
_CUT = Text("Cut short, since they are too long: {what}.", "Avkortat, eftersom det är för långt: {what}.")
_OF_DOORS, _OF_NOTES = Text("doors:", "dörrar:"), Text("notes:", "anteckningar:")


class _Rect(Part):
    x: Squares
    y: Squares
    w: Annotated[Squares, Field(ge=0.1)]
    h: Annotated[Squares, Field(ge=0.1)]
    rotunda: bool = False


class _Door(Part):
    x: Squares
    y: Squares
    dir: XY
    type: int = _OPEN_WAY


class _Note(Part):
    pos: XY
    ref: str = ""
    text: str = ""


class OnePageDungeon(Part):
    rects: list[_Rect] = Field(min_length=1, max_length=MAX_WALLS // 4)
    doors: list[_Door] = Field([], max_length=2 * MAX_DOORS)
    columns: list[XY] = Field([], max_length=MAX_MARKS)
    water: list[XY] = Field([], max_length=MAX_WALLS)
    notes: list[_Note] = Field([], max_length=_MOST_NOTES)
    title: str = ""
    story: str = ""

    def found(self) -> FoundMap:
        left, top = min(each.x for each in self.rects), min(each.y for each in self.rects)
        across = max(each.x + each.w for each in self.rects) - left
        down = max(each.y + each.h for each in self.rects) - top
        if max(across, down) > MAX_SQUARES:
            raise Refused(_TOO_WIDE)

        def at(x: float, y: float) -> Point:
            return (x - left) * SQUARE, (y - top) * SQUARE

        def room(x: float, y: float, w: float = 1, h: float = 1, rotunda: bool = False) -> Area:
            box = shapely.box(*at(x, y), *at(x + w, y + h))
            return round_room(box, SQUARE) if rotunda else box

        found = FoundMap(across * SQUARE, down * SQUARE, title=self.title.strip())
        bounds = shapely.box(0, 0, found.width, found.height)
        ways = [
            _Way(each.type, at(each.x + 0.5, each.y + 0.5), heading((0, 0), (each.dir.x, each.dir.y)))
            for each in self.doors
        ]
        ways = [each for each in ways if bounds.contains(shapely.Point(each.at))]
        floor = joined(room(**dict(each)) for each in self.rects)
        found.layout = Layout(
            floor=outlines_of(floor),
            water=outlines_of(joined(room(each.x, each.y) for each in self.water).intersection(floor)),
            walls=tuple(wall for each in ways for wall in each.walls()),
            doors=tuple(each.door() for each in ways if each.type in _DOORS),
            marks=(
                *(each.stairs() for each in ways if each.type in (_WAY_IN, _STAIRS, _STEPS)),
                *(Mark(kind="pillar", at=at(each.x, each.y)) for each in self.columns),
            ),
        ).checked()
        first = self.rects[0]
        way_in = next((each.at for each in ways if each.type == _WAY_IN), at(first.x + 0.5, first.y + 0.5))
        found.way_in = way_in
        notes = [
            Note(at(each.pos.x, each.pos.y), each.ref.strip() or "?", each.text.strip())
            for each in self.notes
        ]
        notes += [Note(way_in, STORY, self.story.strip())] * bool(self.story.strip())
        kept = [each for each in notes if bounds.intersects(shapely.Point(each.at))]
        found.notes = [Note(each.at, each.label[:MAX_NAME], each.text[:MAX_PIN_TEXT]) for each in kept]
        found.note_left_out(_UNKNOWN, {_OF_DOORS: sum(not 0 <= each.type <= _STEPS for each in ways)})
        found.note_left_out(
            _OUTSIDE, {_OF_DOORS: len(self.doors) - len(ways), _OF_NOTES: len(notes) - len(kept)}
        )
        found.note_left_out(_CUT, {_OF_NOTES: sum(each not in found.notes for each in kept)})
        return found


class _Way:
    """A square between two rooms, which is passed through along its heading."""

    def __init__(self, kind: int, at: Point, way: Point) -> None:
        self.type, self.at, self._way = kind, at, way

    def _across(self, forward: float = 0, start: float = -0.5, end: float = 0.5) -> Line:
        return line_between(
            *(stepped(self.at, self._way, forward * SQUARE, each * SQUARE) for each in (start, end))
        )

    def door(self) -> Door:
        """A secret one fills its square, and so is flush with the wall of both rooms."""
        if self.type == _SECRET:
            return Door(line=self._across(-0.5), back=self._across(0.5), kind="secret")
        return Door(line=self._across(), kind=_DOORS[self.type], locked=self.type == _BARRED)

    def walls(self) -> Iterator[Line]:
        if self.type == _NARROW:
            yield from (self._across(0, 0.5 * side, 0.3 * side) for side in (-1, 1))

    def stairs(self) -> Mark:
        return Mark(kind="steps" if self.type == _STEPS else "stairs", at=self.at, heading=self._way)
