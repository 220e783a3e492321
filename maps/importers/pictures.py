"""Cutting a picture into tiles, a few rows of pixels at a time."""

import re
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from maps.importers.found import CutPicture
from maps.tiles import SIDE
from rules.text import Refused, Text

MAX_PIXELS = 110_000_000
MAX_PIXELS_HELD_WHOLE = 50_000_000
MAX_SIDE = 32_000
_LOADERS = ("Jpeg", "Png", "Webp", "Nsgif", "Heif")
_TILE = re.compile(r"_files/(\d+)/(\d+)_(\d+)\.webp$")
_TOO_LARGE = Text(
    "The picture has {found} megapixels. A map may have at most {limit}.",
    "Bilden har {found} megapixlar. En karta får ha högst {limit}.",
)
_TOO_LARGE_TO_HOLD = Text(
    "The picture has {found} megapixels. Above {limit}, save it as a JPEG or PNG "
    "that is neither progressive nor interlaced.",
    "Bilden har {found} megapixlar. Över {limit} behöver den sparas som JPEG eller PNG, "
    "utan att vara progressiv eller sammanflätad.",
)
_TOO_LONG = Text(
    "A side of the picture has more than {limit} pixels.",
    "En sida av bilden har fler än {limit} bildpunkter.",
)


class UnreadablePicture(Exception):
    pass


def cut(content: bytes) -> CutPicture:
    import pyvips  # Here, since a process that serves tables has no use for its 15 MB.

    pyvips.cache_set_max(0)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for each in _LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{each}Buffer", False)
    try:
        picture = pyvips.Image.new_from_buffer(content, "", access="sequential", fail_on="truncated")
        _check_size(picture)
        if picture.get_typeof("orientation") and picture.get("orientation") > 1:  # It cannot turn in passing.
            picture = pyvips.Image.new_from_buffer(content, "", fail_on="truncated").autorot()
        picture = picture.colourspace("srgb")
        picture = picture.flatten() if picture.hasalpha() else picture
        packed = picture.dzsave_buffer(
            tile_size=SIDE, overlap=0, depth="onetile", suffix=".webp[Q=78,effort=2,keep=none]", keep="none"
        )
    except pyvips.Error as error:
        raise UnreadablePicture from error
    with ZipFile(BytesIO(packed)) as archive:
        names = {
            tuple(map(int, found.groups())): name
            for name in archive.namelist()
            if (found := _TILE.search(name))
        }
        finest = max(level for level, _column, _row in names)
        tiles = {
            (finest - level, column, row): archive.read(name) for (level, column, row), name in names.items()
        }
    return CutPicture(picture.width, picture.height, tiles)


def _is_held_whole(picture: Any) -> bool:
    """A progressive JPEG with subsampled colour is too, but in half the memory."""
    field = "jpeg-chroma-subsample"
    is_subsampled = picture.get_typeof(field) and picture.get(field) == "4:2:0"
    is_in_passes = picture.get_typeof("interlaced") and not is_subsampled
    return bool(is_in_passes or picture.get("vips-loader").startswith(("webp", "heif")))


def _check_size(picture: Any) -> None:
    pixels = picture.width * picture.height
    found = -(-pixels // 10**6)
    if pixels > MAX_PIXELS:
        raise Refused(_TOO_LARGE.format(found=found, limit=MAX_PIXELS // 10**6))
    if pixels > MAX_PIXELS_HELD_WHOLE and _is_held_whole(picture):
        raise Refused(_TOO_LARGE_TO_HOLD.format(found=found, limit=MAX_PIXELS_HELD_WHOLE // 10**6))
    if max(picture.width, picture.height) > MAX_SIDE:
        raise Refused(_TOO_LONG.format(limit=MAX_SIDE))
