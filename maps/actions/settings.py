"""Whether a map is shown, its fog and light, and its scale."""

from typing import Any

import shapely
from django.db.models import F
from django.dispatch import Signal

from campaign.change import FormToken
from campaign.models import Member
from maps import loaders
from maps.changing import MapChange, editing, gm_map_change
from maps.explored import Explored
from maps.state import MapState
from rules.space.layout import MAX_METRES
from rules.space.shapes import Point
from rules.space.sketching import fitted_grid
from rules.text import Refused, Text

_TOO_WIDE = Text("A map may be at most {limit} km across.", "En karta får vara högst {limit} km tvärs över.")
_NO_PICTURE = Text("Only a picture needs its grid lined up.", "Bara en bild behöver passas in mot rutnätet.")


rescaled = Signal()
"""Sent with `edit` and `by`, for the apps above to move what they have on the map."""


def change_map(
    actor: Member,
    map_id: int,
    token: FormToken = None,
    *,
    shown: bool | None = None,
    square: float | None = None,
    **plain: Any,
) -> None:
    """`plain` are other fields of the map."""
    with gm_map_change(actor, map_id, token) as edit:
        if square and square != edit.map.square:
            _rescale(edit, square / edit.map.square, square=square)
        edit.set(edit.map, **plain)
        if shown is not None:
            set_shown(edit, shown)
        edit.tell_players()


def set_shown(edit: MapChange, shown: bool) -> None:
    """It takes the place of any other."""
    changing, campaign = edit.changing, edit.changing.campaign
    if shown == edit.map.shown:
        return
    if shown and (other := loaders.shown_map.first(campaign.pk)):
        with editing(changing, MapState(other), can_be_undone=False) as leaving:
            set_shown(leaving, False)
    edit.note(edit.map, shown=shown)
    edit.tell_players()
    campaign.shows_map = shown
    campaign.save(update_fields=["shows_map"])


def align_grid(actor: Member, map_id: int, one: Point, other: Point, token: FormToken = None) -> None:
    """The two are opposite corners of one square on the picture."""
    with gm_map_change(actor, map_id, token) as edit:
        row = edit.map
        if not row.has_picture:
            raise Refused(_NO_PICTURE)
        edit.check_holds(one, other)
        grid = fitted_grid(one, other, row.width, row.height)
        edit.note(row, has_grid=True, grid_x=grid.x, grid_y=grid.y)
        _rescale(edit, row.square / grid.square, square=row.square)
        edit.tell_players()


def _rescale(edit: MapChange, by: float, *, square: float) -> None:
    """All that is on it keeps its place on the picture. Earlier steps no longer fit, and are dropped."""
    row, state = edit.map, edit.state
    if max(row.width, row.height) * by > MAX_METRES:
        raise Refused(_TOO_WIDE.format(limit=MAX_METRES // 1000))
    edit.can_be_undone = False
    layout, explored = (
        state.scene.layout.scaled(by),
        shapely.transform(state.explored.whole, lambda xy: xy * by),
    )
    lengths = {name: round(getattr(row, name) * by, 6) for name in ("width", "height", "grid_x", "grid_y")}
    edit.note(row, square=square, **lengths)
    edit.rebuild(layout)
    row.steps.all().delete()
    row.sectors.all().delete()
    state.explored = Explored(row)
    edit.uncover(explored)
    row.pieces.update(x=F("x") * by, y=F("y") * by, turn="", trail=[])
    row.pins.update(x=F("x") * by, y=F("y") * by)
    rescaled.send(MapChange, edit=edit, by=by)
    state.__dict__.pop("pieces", None)
    for each in row.scribbles.all():
        edit.note(each, points=[[x * by, y * by] for x, y in each.points])
