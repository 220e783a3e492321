"""Map files of our own. Places are in squares.

  1      7   10       18
1 +------+   +--------+
  | hall +---+        |
3 |      D     lair   |
4 |      +---+        |
7 +--+---+   |        |
  |vault     |        |
9 +--+       +--------+
"""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageDraw

ACROSS, DOWN = 20, 10
ROCK, STONE, UNSEEN = (60, 56, 52), (176, 160, 128), (255, 0, 255)
HALL, PASSAGE, LAIR, VAULT = (1, 1, 7, 7), (7, 3, 10, 4), (10, 1, 18, 9), (1, 7, 4, 9)
WALLS = [
    [(7, 3), (7, 1), (1, 1), (1, 7), (7, 7), (7, 4)],
    [(7, 3), (10, 3), (10, 1), (18, 1), (18, 9), (10, 9), (10, 4), (7, 4)],
    [(1, 7), (1, 9), (4, 9), (4, 7)],
]
DOOR = [(7, 3), (7, 4)]


def picture(kind="PNG", side=64, secret_colour=STONE, **options):
    """All but the hall has `secret_colour`, to within 0.3 m of the hall's walls."""
    image = Image.new("RGB", (ACROSS * side, DOWN * side), ROCK)
    pen = ImageDraw.Draw(image)
    for room in PASSAGE, LAIR, VAULT:
        pen.rectangle([each * side for each in room], secret_colour)
    pen.rectangle([(each + by) * side for each, by in zip(HALL, (-0.2, -0.2, 0.2, 0.2), strict=True)], STONE)
    for wall in WALLS:
        pen.line([(x * side, y * side) for x, y in wall], (20, 16, 12), side // 8)
    content = BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def uvtt(image=None, origin=(0, 0), walls=WALLS, **more):
    def point(x, y):
        return {"x": x + origin[0], "y": y + origin[1]}

    return {
        "format": 0.3,
        "resolution": {
            "map_origin": point(0, 0),
            "map_size": {"x": ACROSS, "y": DOWN},
            "pixels_per_grid": 64,
        },
        "line_of_sight": [[point(*each) for each in wall] for wall in walls],
        "portals": [{"position": point(7, 3.5), "bounds": [point(*each) for each in DOOR], "closed": True}],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": b64encode(image or picture()).decode(),
    } | more


def one_page(middle_door=1, **more):
    """A way in, a room of 3 by 3, a door, and a round room. Its top left corner is at (-4, -1)."""
    rects = [(-4, 0, 1, 1), (-3, -1, 3, 3), (0, 0, 1, 1)]
    return {
        "version": "1.2.4b",
        "title": "Gråmunkens håla",
        "story": "Ingen har kommit ut.",
        "rects": [
            *(dict(zip("xywh", each, strict=True)) for each in rects),
            {"x": 1, "y": -1, "w": 3, "h": 3, "rotunda": True},
        ],
        "doors": [
            {"x": -4, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3},
            {"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": middle_door},
        ],
        "notes": [{"text": "En kista med silver.", "ref": "1", "pos": {"x": 2.5, "y": 0.5}}],
        "columns": [{"x": -2, "y": 0}],
        "water": [{"x": -3, "y": 1}],
    } | more


def saved(document):
    return json.dumps(document, ensure_ascii=False).encode()
