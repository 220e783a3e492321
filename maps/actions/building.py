"""The GM's tools for the ground and the fog."""

from collections.abc import Sequence
from typing import Literal

import shapely

from campaign.change import FormToken
from campaign.models import Member
from maps.changing import gm_map_change
from rules.space.shapes import Point
from rules.space.sketching import Sketch, Tool
from rules.space.strokes import painted
from rules.text import Refused, Text

Brush = Literal["room", "brush", "all"]
_NO_POINT = Text("Say where on the map.", "Ange var på kartan.")


def build(actor: Member, map_id: int, tool: Tool, start: Point, end: Point, token: FormToken = None) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        row, before = edit.map, edit.state.scene
        start, end = ((min(max(0, x), row.width), min(max(0, y), row.height)) for x, y in (start, end))
        sketch = Sketch(before, row.grid, has_grid=row.has_grid, is_picture=row.has_picture)
        edit.rebuild(sketch.drawn(tool, start, end))
        if tool != "light":  # What it lights up is told by itself.
            edit.tell_players(if_they_know=shapely.MultiPoint([start, end]).envelope.buffer(row.square / 2))


def change_fog(
    actor: Member,
    map_id: int,
    brush: Brush,
    points: Sequence[Point],
    token: FormToken = None,
    *,
    covers: bool = False,
    radius: float | None = None,
) -> None:
    """Uncover the ground, or with `covers` have the party forget it."""
    with gm_map_change(actor, map_id, token) as edit:
        scene = edit.state.scene
        if brush == "all":
            area = scene.bounds
        elif not points:
            raise Refused(_NO_POINT)
        elif brush == "room":
            edit.check_holds(points[0])
            area = scene.room_at(points[0])
        else:
            area = painted(points, radius or edit.map.square).intersection(scene.bounds)
        (edit.cover if covers else edit.uncover)(area)
