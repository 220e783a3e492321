"""A map's picture as its viewer may have it: black wherever the party has seen nothing."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil, log2
from typing import NamedTuple

import shapely
from django.http import Http404
from PIL import Image, ImageChops, ImageDraw

from maps import loaders
from maps.access import KnownMap
from maps.models import Map
from rules.space.shapes import Area, Point, ends, polygons_in

SIDE = 512
MARGIN = 0.28
"""How far beyond sight the picture goes, in metres, so that the walls themselves show."""
PIXELS_OF_BLUR = 3
"""Scaling and compression mix so many of a pixel's neighbours into it."""
_MOST_PIXELS_IN_ONE = 25_000_000
_SIDE_OF_A_DRAWING = 2048

Bounds = tuple[float, float, float, float]


class TileImage(NamedTuple):
    content: bytes
    content_type: str
    version: str


def top_level(row: Map) -> int:
    """At it the picture is one tile."""
    return max(0, ceil(log2(max(row.pixels_across, row.pixels_down, 1) / SIDE)))


def size_at(row: Map, level: int) -> tuple[int, int]:
    return ceil(row.pixels_across / 2**level), ceil(row.pixels_down / 2**level)


def places_at(row: Map, level: int) -> Iterator[tuple[int, int]]:
    across, down = size_at(row, level)
    return ((column, line) for column in range(ceil(across / SIDE)) for line in range(ceil(down / SIDE)))


def clear_version(row: Map) -> str:
    return f"all-{row.picture_key.hex[:12]}"


def _pixel(row: Map, level: int) -> Point:
    return 2**level * row.width / row.pixels_across, 2**level * row.height / row.pixels_down


def tile_of(known: KnownMap, level: int, column: int, line: int) -> TileImage:
    """Its version in fog is the sum of the nearby sectors' digests, which the browser also works out."""
    row, explored = known.map, known.state.explored
    [stored] = loaders.tile.get_or_404(row.pk, level, column, line)
    if known.is_clear:
        return TileImage(bytes(stored), "image/webp", clear_version(row))
    wide, high = pixel = _pixel(row, level)
    box = shapely.box(
        column * SIDE * wide, line * SIDE * high, (column + 1) * SIDE * wide, (line + 1) * SIDE * high
    )
    near = box.buffer(MARGIN + PIXELS_OF_BLUR * max(pixel), join_style="mitre")
    seen = _with_margin(explored.around(near).intersection(near), pixel)
    if not seen.intersects(box):
        raise Http404
    picture, content = Image.open(BytesIO(stored)), BytesIO()
    _masked(picture, seen, box.bounds[:2], pixel).save(content, "JPEG", quality=75)
    version = sum(explored.digests.get(each, 0) for each in explored.places_under(near.bounds))
    return TileImage(content.getvalue(), "image/jpeg", str(version))


def _with_margin(seen: Area, pixel: Point) -> Area:
    """Where pixels are large, less than is seen."""
    return seen.buffer(MARGIN - PIXELS_OF_BLUR * max(pixel), quad_segs=2)


def _paint(picture: Image.Image, area: Area, corner: Point, pixel: Point, colour: int | str) -> None:
    mask = Image.new("1", picture.size)
    pen = ImageDraw.Draw(mask)
    # The larger first, since an island may lie in a hole.
    for polygon in sorted(polygons_in(area), key=lambda each: -shapely.Polygon(each.exterior).area):
        for ring, ink in ((polygon.exterior, 1), *((hole, 0) for hole in polygon.interiors)):
            pen.polygon(
                ((shapely.get_coordinates(ring) - corner) / pixel - 0.5).round().ravel().tolist(), ink
            )
    picture.paste(colour, mask=mask)


def _masked(picture: Image.Image, seen: Area, corner: Point, pixel: Point) -> Image.Image:
    mask = Image.new("RGB", picture.size)
    _paint(mask, seen, corner, pixel, "white")
    return ImageChops.darker(picture.convert("RGB"), mask)


def whole_picture(known: KnownMap) -> bytes:
    """As PNG. A very large one comes at half its size or less, and a map without one is drawn plainly."""
    row, content = known.map, BytesIO()
    picture, pixel = _joined(row) if row.has_picture else _drawn(known)
    if not known.is_clear:
        picture = _masked(picture, _with_margin(known.state.explored.whole, pixel), (0, 0), pixel)
    picture.save(content, "PNG", compress_level=1)
    return content.getvalue()


def _joined(row: Map) -> tuple[Image.Image, Point]:
    level = max(0, ceil(log2(row.pixels_across * row.pixels_down / _MOST_PIXELS_IN_ONE) / 2))
    picture = Image.new("RGB", size_at(row, level))
    for tile in row.tiles.filter(level=level).iterator(20):
        picture.paste(Image.open(BytesIO(tile.image)), (tile.column * SIDE, tile.row * SIDE))
    return picture, _pixel(row, level)


def _drawn(known: KnownMap) -> tuple[Image.Image, Point]:
    row, scene = known.map, known.state.scene
    side = max(row.width, row.height) / _SIDE_OF_A_DRAWING
    picture, pixel = Image.new("RGB", (ceil(row.width / side), ceil(row.height / side))), (side, side)
    floor = scene.floor if known.for_gm else known.clipped(scene.apparent_floor)
    _paint(picture, floor, (0, 0), pixel, "#efdfb8")
    pen = ImageDraw.Draw(picture)
    for lines, colour in (known.walls, "#2a211a"), ([each.door.line for each in known.doors], "#a8642a"):
        for line in lines:
            pen.line([(x / side, y / side) for x, y in ends(line)], colour, ceil(row.square / 10 / side))
    return picture, pixel
