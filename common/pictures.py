"""From any uploaded picture to one that is safe to serve: upright, and without its metadata."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageOps
from pillow_heif import register_heif_opener

from rules.text import Refused, Text

MAX_BYTES = 15_000_000
MAX_PIXELS = 50_000_000  # An iPhone's largest photos have 48.8 million.
CONTENT_TYPE = "image/webp"
ACCEPT = "image/*,.heic,.heif"
"""For a file field. Not every computer counts HEIC among its images."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_TOO_MANY_PIXELS = Text(
    "The picture has too many pixels. Make it smaller than {limit} megapixels.",
    "Bilden har för många bildpunkter. Gör den mindre än {limit} megapixlar.",
).format(limit=MAX_PIXELS // 10**6)

register_heif_opener()


def decoded(content: bytes, side: int) -> Image.Image:
    """A large picture may come smaller, though with no side under `side`."""
    if len(content) > MAX_BYTES:
        reason = Text("The picture is larger than {limit} MB.", "Bilden är större än {limit} MB.")
        raise Refused(reason.format(limit=MAX_BYTES // 10**6))
    try:
        return _opened(content, side)
    except Image.DecompressionBombError as error:
        raise Refused(_TOO_MANY_PIXELS) from error
    except Exception as error:  # A decoder may raise anything at a damaged file.
        reason = Text(
            "The picture cannot be read. Use a whole JPEG, HEIC, PNG, WebP, GIF or AVIF file.",
            "Bilden går inte att läsa. Använd en hel fil i JPEG, HEIC, PNG, WebP, GIF eller AVIF.",
        )
        raise Refused(reason) from error


def encoded(picture: Image.Image) -> bytes:
    picture.info.clear()
    content = BytesIO()
    picture.save(content, "WEBP", quality=85)
    return content.getvalue()


def _opened(content: bytes, side: int) -> Image.Image:
    picture: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
    picture.draft("RGB", (side, side))  # A JPEG is decoded at a fraction of its size.
    if picture.width * picture.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    picture.load()
    with suppress(SyntaxError):  # The metadata cannot be read at all, but the picture can.
        _turn_upright(picture)
    if picture.mode == "I;16":  # Converting would clip 16-bit grey to white.
        picture = picture.point(lambda value: value / 256)
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _turn_upright(picture: Image.Image) -> None:
    # Pillow writes the other tags anew when it turns a picture, and fails on one of the wrong type.
    tags = picture.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation}:
        del tags[tag]
    ImageOps.exif_transpose(picture, in_place=True)
