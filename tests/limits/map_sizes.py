"""A probe for each row of the table that is about maps."""

import json
from io import BytesIO

from PIL import Image

from journal.actions import pins
from maps.actions import library, marking
from maps.importers.files import read_map
from monsters.actions.encounters import create_npc
from sessions.play import moves
from tests.limits.probes import Scaled, acting, posting, repeating, text
from tests.maps import files
from tests.permissions.routes_maps import shown

_SMALL = files.picture(side=8)
_VALUES_OF_A_DUNGEON = files.saved(files.one_page()).count(b",")


def reading(make):
    return acting(
        lambda _cast, size: read_map(made if isinstance(made := make(size), bytes) else files.saved(made))
    )


def strip(kind):
    def make(size):
        content = BytesIO()
        Image.new("L", (size, 1)).save(content, kind)
        return content.getvalue()

    return reading(make)


def spot(number, count, down=0):
    return {"x": 20 * number / count, "y": 1 + down}


def lattice(crossings):
    """Whole rows of 100 crossings, and one wall that crosses the rest."""
    rows, rest = divmod(crossings, 100)
    down = [[{"x": 1 + each / 10, "y": y} for y in (0, 9)] for each in range(100)]
    ends = [12] * rows + [0.95 + rest / 10]
    return down + [[{"x": x, "y": 1 + row / 50} for x in (0, end)] for row, end in enumerate(ends)]


def on_a_map(action):
    def probe(cast, size):
        map_id = shown(cast)[1]
        return repeating(lambda cast, time: action(cast, map_id, time))(cast, size)

    return probe


MAP_SIZES = {
    "Bytes in a map's file": Scaled(
        "maps.importers.files.MAX_BYTES", reading(files.saved(files.one_page()).ljust), 2000
    ),
    "Values in a map's file": reading(lambda n: files.one_page(more=[0] * (n - _VALUES_OF_A_DUNGEON))),
    "Pixels in a map": Scaled("maps.importers.pictures.MAX_PIXELS", strip("PNG")),
    "Pixels in a map that is decoded whole": Scaled(
        "maps.importers.pictures.MAX_PIXELS_HELD_WHOLE", strip("WEBP")
    ),
    "Pixels along a side of a map": strip("PNG"),
    "Squares along a side of an imported map": reading(
        lambda n: files.uvtt(_SMALL, resolution={"map_size": {"x": n, "y": 10}})
    ),
    "Metres of a square": posting("table:set_up_map", "square"),
    "Walls of a map": reading(
        lambda n: files.uvtt(_SMALL, line_of_sight=[[spot(each, n, each % 2) for each in range(n + 1)]])
    ),
    "Crossings of a map's walls": reading(lambda n: files.uvtt(_SMALL, line_of_sight=lattice(n), portals=[])),
    "Doors of a map": reading(
        lambda n: files.uvtt(
            _SMALL, portals=[{"bounds": [spot(each, n), spot(each, n, 1)]} for each in range(n)]
        )
    ),
    "Lights of a map": reading(
        lambda n: files.uvtt(_SMALL, lights=[{"position": spot(1, n), "range": 1}] * n)
    ),
    "Stairs and pillars of a map": reading(lambda n: files.one_page(columns=[{"x": 0, "y": 0}] * (n - 1))),
    "Pieces on a map": Scaled(
        "maps.actions.pieces.MAX_PIECES",
        on_a_map(
            lambda cast, map_id, time: (
                time and moves.move(cast.gm, map_id, create_npc(cast.gm, "vatte", "Gubben").uid, (3, 3))
            )
        ),
    ),
    "Squares across a piece": posting("table:change_piece", "squares"),
    "Pins on a map": Scaled(
        "maps.actions.marking.MAX_PINS",
        on_a_map(
            lambda cast, map_id, _time: pins.put_pin(
                cast.gm, map_id, None, (3, 3), label="Hit", page_id=None, leads_to_id=None
            )
        ),
    ),
    "Characters in a pin's text": text("table:add_pin", "text"),
    "Scribbles of a member on a map": Scaled(
        "maps.actions.marking.MAX_SCRIBBLES",
        on_a_map(lambda cast, map_id, _time: marking.scribble(cast.owner, map_id, [(2, 2), (3, 3)])),
    ),
    "Points in a scribble or a stroke of the brush": posting(
        "table:scribble", "points", lambda n: json.dumps([[2, 2]] * n)
    ),
    "Times that a scribble or a stroke of the brush crosses itself": Scaled(
        "rules.space.strokes.MAX_CROSSINGS",
        # Out along a line, and back in a zigzag across it.
        posting(
            "table:scribble",
            "points",
            lambda n: json.dumps(
                [[1, 2], [9, 2], *([8 - each, 1 + 2 * (each % 2)] for each in range(n + 1))]
            ),
        ),
    ),
    "Maps of a campaign": Scaled(
        "maps.actions.library.MAX_MAPS", repeating(lambda cast, _time: library.begin_sketch(cast.gm))
    ),
}
