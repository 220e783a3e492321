"""From any uploaded picture to one that is safe to serve: upright, and without its metadata."""

import warnings
from contextlib import suppress
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image, ImageOps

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

_ORIENTATION = ExifTags.Base.Orientation
_PIXELS_OF_A_STRIP = 1_000_000

# Pillow counts before it allocates anything. It warns above its limit, and refuses above twice that.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def decoded(content: bytes, side: int) -> Image.Image:
    """A large picture may come smaller, though with no side under `side`."""
    if len(content) > MAX_BYTES:
        reason = Text("The picture is larger than {limit} MB.", "Bilden är större än {limit} MB.")
        raise Refused(reason.format(limit=MAX_BYTES // 10**6))
    try:
        return _opened(content, side)
    except Image.DecompressionBombError as error:
        raise Refused(_TOO_MANY_PIXELS) from error
    except MemoryError:
        raise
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
    """Each step that copies the picture comes after it has been made small."""
    from pillow_heif import register_heif_opener  # Here, since only heavy work has use for it.

    register_heif_opener()
    original = Image.open(BytesIO(content), formats=_FORMATS)
    original.draft("RGB", (side, side))  # A JPEG is decoded at a fraction of its size.
    is_large_webp = original.format == "WEBP" and original.width * original.height > side**2
    picture = _small_webp(content, side / min(original.size)) if is_large_webp else _reduced(original, side)
    with suppress(SyntaxError):  # The metadata cannot be read at all, but the picture can.
        # Only this tag: Pillow writes the others anew, and fails on one of the wrong type.
        picture.getexif()[_ORIENTATION] = original.getexif().get(_ORIENTATION, 1)
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _small_webp(content: bytes, scale: float) -> Image.Image:
    """Pillow would hold four whole copies: 800 MB at the limit."""
    import pyvips  # Here, since a process that serves tables has no use for its 15 MB.

    pyvips.cache_set_max(0)
    small = pyvips.Image.webpload_buffer(content, scale=min(1, scale), access="sequential", fail_on="error")
    mode = "RGBA" if small.hasalpha() else "RGB"
    return Image.frombytes(mode, (small.width, small.height), bytes(small.write_to_memory()))


def _reduced(original: Image.Image, side: int) -> Image.Image:
    """A strip at a time, and with none of the metadata."""
    original.load()
    factor, (width, height) = max(1, min(original.size) // side), original.size
    mode = "RGBA" if original.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    rows = factor * ceil(_PIXELS_OF_A_STRIP / width / factor)
    for top in range(0, height, rows):
        strip = original.crop((0, top, width, min(height, top + rows)))
        if strip.mode == "I;16":  # Converting would clip 16-bit grey to white.
            strip = strip.point(lambda value: value / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small
