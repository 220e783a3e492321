"""From any picture to a portrait, which is square and small."""

from PIL import Image, ImageOps

from common.pictures import decoded, encoded

SIDE = 512
_FACE = (0.5, 0.3)  # In a tall picture the face is nearer the top.


def portrait_from(content: bytes) -> bytes:
    picture = decoded(content, 2 * SIDE)
    side = min(SIDE, *picture.size)
    return encoded(ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS, centering=_FACE))
