"""From any uploaded picture to one that is safe to serve: upright, and without its metadata."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.text import Refused, Text

MAX_BYTES = 15_000_000
MAX_PIXELS = 30_000_000
CONTENT_TYPE = "image/webp"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_TOO_MANY_PIXELS = Text(
    "The picture has too many pixels. Make it smaller than {limit} megapixels.",
    "Bilden har för många bildpunkter. Gör den mindre än {limit} megapixlar.",
).format(limit=MAX_PIXELS // 10**6)


def decoded(content: bytes, side: int) -> Image.Image:
    """A large picture may come smaller, though with no side under `side`."""
    if len(content) > MAX_BYTES:
        reason = Text("The picture is larger than {limit} MB.", "Bilden är större än {limit} MB.")
        raise Refused(reason.format(limit=MAX_BYTES // 10**6))
    try:
        return _opened(content, side)
    except Image.DecompressionBombError as error:
        raise Refused(_TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:
        reason = Text(
            "The picture cannot be read. Use a whole JPEG, PNG, WebP, GIF or AVIF file.",
            "Bilden går inte att läsa. Använd en hel fil i JPEG, PNG, WebP, GIF eller AVIF.",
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
        raise Refused(_TOO_MANY_PIXELS)
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # Converting would clip 16-bit grey to white.
        picture = picture.point(lambda value: value / 256)
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
