"""Cutting a picture into tiles, a few rows of pixels at a time."""

import re
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from maps.importers.found import CutPicture
from maps.tiles import SIDE
from rules.text import Refused, Text

MAX_PIXELS = 110_000_000
MAX_WEBP_PIXELS = 50_000_000
"""WebP can only be decoded whole."""
MAX_SIDE = 32_000
_LOADERS = ("Jpeg", "Png", "Webp", "Nsgif", "Heif")
_TILE = re.compile(r"_files/(\d+)/(\d+)_(\d+)\.webp$")
_TOO_LARGE = Text(
    "The picture has {found} megapixels. A map may have at most {limit}, or {webp} as WebP or AVIF.",
    "Bilden har {found} megapixlar. En karta får ha högst {limit}, eller {webp} som WebP eller AVIF.",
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


def _check_size(picture: Any) -> None:
    pixels, is_whole = picture.width * picture.height, picture.get("vips-loader").startswith(("webp", "heif"))
    if pixels > (MAX_WEBP_PIXELS if is_whole else MAX_PIXELS):
        limits = {"limit": MAX_PIXELS // 10**6, "webp": MAX_WEBP_PIXELS // 10**6}
        raise Refused(_TOO_LARGE.format(found=-(-pixels // 10**6), **limits))
    if max(picture.width, picture.height) > MAX_SIDE:
        raise Refused(_TOO_LONG.format(limit=MAX_SIDE))
