"""The archive's tables for maps."""

from dataclasses import replace
from typing import Annotated

import shapely
from pydantic import Field, StrictBool

from exchange.archive import columns
from exchange.archive.columns import checked, shaped
from exchange.archive.format import MAX_ROW_BYTES
from exchange.archive.table import Table
from journal.models import PagePin
from maps import models
from maps.explored import from_text
from maps.importers.pictures import MAX_SIDE
from rules.space.layout import MAX_METRES, Layout, Metres, Spot
from rules.space.reach import MAX_SQUARES
from rules.space.shapes import MILLIMETRE
from rules.space.strokes import MAX_POINTS, check_untangled


def _check_area(text: str) -> None:
    try:
        area = from_text(text)
    except (shapely.errors.GEOSException, NotImplementedError) as error:
        raise ValueError from error
    is_ground = isinstance(area, shapely.Polygon | shapely.MultiPolygon)
    sizes = abs(shapely.get_coordinates(area))
    is_in_range = (sizes == 0) | ((sizes >= MILLIMETRE / 2) & (sizes <= 2 * MAX_METRES))
    if not (is_ground and is_in_range.all() and area.is_valid):
        raise ValueError


_AREA = replace(checked(_check_area, str), longest=MAX_ROW_BYTES)
_LENGTH = shaped(Annotated[Metres, Field(ge=0.001)])
_PIXELS = shaped(Annotated[int, Field(strict=True, ge=0, le=MAX_SIDE)])
_Stroke = Annotated[list[Spot], Field(min_length=2, max_length=MAX_POINTS)]
_A_CACHES_KEY = "The key of a cache."

MAP_TABLES = (
    Table(
        "maps",
        models.Map,
        "campaign",
        "name width height square has_grid grid_x grid_y pixels_across pixels_down layout "
        "warnings=stored_warnings fog light shown in_atlas locked open_doors seen_doors sight bright "
        "deleted_at",
        {
            "width": _LENGTH,
            "height": _LENGTH,
            "square": shaped(Annotated[Metres, Field(ge=models.MIN_SQUARE)]),
            "pixels_across": _PIXELS,
            "pixels_down": _PIXELS,
            "layout": replace(
                checked(lambda each: Layout.model_validate(each).checked()), longest=MAX_ROW_BYTES
            ),
            "warnings": shaped(list[tuple[str, str]]),
            "open_doors": shaped(list[str]),
            "seen_doors": shaped(dict[str, StrictBool]),
            "sight": _AREA,
            "bright": _AREA,
        },
        dict.fromkeys(("layout_key", "picture_key", "sight_key"), _A_CACHES_KEY),
    ),
    Table("map_tiles", models.Tile, "map__campaign", "map level column row image", {"image": columns.TILE}),
    Table("map_sectors", models.Sector, "map__campaign", "map column row explored", {"explored": _AREA}),
    Table(
        "pieces",
        models.Piece,
        "map__campaign",
        "map creature x y squares moved_at hidden in_sight was_seen was_down removed",
        {"squares": shaped(Annotated[int, Field(strict=True, ge=1, le=MAX_SQUARES)])},
        dict.fromkeys(("turn", "metres", "trail"), "Only warns of a long move in this turn.")
        | {"at_peace": "Only quiets the offer of a fight."},
    ),
    Table("pins", models.Pin, "map__campaign", "map x y label text secret leads_to removed"),
    Table("page_pins", PagePin, "page__campaign", "pin page"),
    Table(
        "scribbles",
        models.Scribble,
        "map__campaign",
        "map author by_gm points removed",
        {"points": checked(check_untangled, _Stroke)},
    ),
)
