"""Universal VTT, as Dungeondraft, Dungeon Fog and Arkenforge write it."""

from base64 import b64decode
from itertools import pairwise
from typing import Annotated

import numpy as np
import shapely
from pydantic import Field

from maps.importers import pictures
from maps.importers.found import FoundMap
from maps.importers.shapes import MAX_SQUARES, XY, Part, Squares
from maps.models import Lighting
from rules.space.layout import Door, Layout, Light, check_count
from rules.space.shapes import SQUARE, Line, Point, line_between
from rules.text import Refused, Text

_WALLS, _DOORS, _LIGHTS = Text("walls:", "väggar:"), Text("doors:", "dörrar:"), Text("lights:", "ljuskällor:")
_OUTSIDE = Text(
    "Left out, since they lie outside the picture: {what}.",
    "Utelämnat, eftersom det ligger utanför bilden: {what}.",
)
_EMPTY = Text("Left out, since they have no size: {what}.", "Utelämnat, eftersom det saknar storlek: {what}.")
_NO_WALLS = Text(
    "The file has no walls on the picture, so the fog is off.",
    "Filen har inga väggar på bilden, så dimman är av.",
)
_COLOURS = Text("The lights' colours are left out.", "Ljuskällornas färger är utelämnade.")
_BAD_PICTURE = Text(
    "The picture in the file is missing or damaged. Export the map again.",
    "Bilden i filen saknas eller är skadad. Exportera kartan igen.",
)
_DARKER_THAN = 0x60
_ON_THE_EDGE = 0.02


class _Size(Part):
    x: Annotated[float, Field(ge=0.1, le=MAX_SQUARES)]
    y: Annotated[float, Field(ge=0.1, le=MAX_SQUARES)]


class _Resolution(Part):
    map_size: _Size
    map_origin: XY = XY(x=0, y=0)


class _Portal(Part):
    bounds: tuple[XY, XY]
    closed: bool = False


class _Light(Part):
    position: XY
    range: Squares = 0


class _Environment(Part):
    ambient_light: str = ""

    @property
    def is_dark(self) -> bool:
        try:
            return max(bytes.fromhex(self.ambient_light[-6:])) < _DARKER_THAN
        except ValueError:
            return False


class Uvtt(Part):
    resolution: _Resolution
    image: str = ""
    line_of_sight: list[list[XY]] = []
    objects_line_of_sight: list[list[XY]] = []
    portals: list[_Portal] = []
    lights: list[_Light] = []
    environment: _Environment = _Environment()

    def found(self) -> FoundMap:
        size = self.resolution.map_size
        found = FoundMap(size.x * SQUARE, size.y * SQUARE)
        polylines = (*self.line_of_sight, *self.objects_line_of_sight)
        drawn = [self._line(*pair) for each in polylines for pair in pairwise(each)]
        walls = _within(found, [each for each in drawn if each[:2] != each[2:]])
        portals = [
            (line, each) for each in self.portals if (line := self._line(*each.bounds))[:2] != line[2:]
        ]
        doors = _within(found, [line for line, _portal in portals])
        shining = [
            Light(at=self._point(each.position), radius=each.range * SQUARE / 2)
            for each in self.lights
            if each.range > 0
        ]
        lights = [
            each for each in shining if 0 <= each.at[0] <= found.width and 0 <= each.at[1] <= found.height
        ]
        check_count("walls", len(walls) - walls.count(None))
        made = [
            (Door(line=line), portal) for line, (_whole, portal) in zip(doors, portals, strict=True) if line
        ]
        found.layout = Layout(
            walls=tuple(dict.fromkeys(filter(None, walls))),
            doors=tuple(door for door, _portal in made),
            lights=tuple(lights),
        ).checked()
        found.open_doors = [door.id for door, portal in made if not portal.closed]
        found.light = Lighting.DARK if lights and self.environment.is_dark else Lighting.BRIGHT
        found.note_left_out(
            _OUTSIDE,
            {_WALLS: walls.count(None), _DOORS: doors.count(None), _LIGHTS: len(shining) - len(lights)},
        )
        found.note_left_out(
            _EMPTY, {_DOORS: len(self.portals) - len(portals), _LIGHTS: len(self.lights) - len(shining)}
        )
        found.warnings += [_NO_WALLS] * (not found.layout.walls) + [_COLOURS] * (found.light == Lighting.DARK)
        try:
            content, self.image = b64decode(self.image.rpartition(",")[2]), ""  # It may be a data: address.
            found.picture = pictures.cut(content)
        except (ValueError, pictures.UnreadablePicture) as error:
            raise Refused(_BAD_PICTURE) from error
        return found

    def _point(self, point: XY) -> Point:
        origin = self.resolution.map_origin
        return round((point.x - origin.x) * SQUARE, 3), round((point.y - origin.y) * SQUARE, 3)

    def _line(self, start: XY, end: XY) -> Line:
        return line_between(self._point(start), self._point(end))


def _within(found: FoundMap, lines: list[Line]) -> list[Line | None]:
    """What lies on the picture of each. One along its very edge does."""
    size, shapes = (found.width, found.height), shapely.linestrings(np.array(lines).reshape(-1, 2, 2))
    picture = shapely.box(0, 0, *size).buffer(_ON_THE_EDGE, join_style="mitre")
    parts = (
        shapely.get_coordinates(each).clip(0, size).tolist()
        for each in shapely.intersection(np.asarray(shapes), picture)
    )
    clipped = (line_between(each[0], each[-1]) if each else None for each in parts)
    return [each if each and each[:2] != each[2:] else None for each in clipped]
