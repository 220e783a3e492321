"""What is done on a map. In the API each replies with the map, and its address begins with its method."""

from functools import partial
from typing import Annotated, Any, Literal
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from adventures.actions import mapping
from campaign.change import FormToken
from campaign.models import Member
from campaign.receipts import Receipt
from common.fields import refusal_as_error
from common.inputs import Ask, Flag, Given, Id, PathId, text, whole
from journal.access import pages_of
from journal.actions import pins, sharing
from journal.models import PagePin
from journal.stage import shown_in
from maps.access import map_of, maps_of
from maps.actions import building, doors, library, marking, settings, undoing
from maps.models import MAX_NAME, MAX_PIN_TEXT, MAX_SQUARE, MIN_SQUARE, Map
from rules.reading.json_text import read_json
from rules.space.layout import DoorKind
from rules.space.reach import MAX_SQUARES
from rules.space.shapes import Point
from rules.space.sketching import Tool
from rules.space.strokes import MAX_POINTS
from sessions.play import moves, placing
from sessions.play.table_access import TableAccess
from table.actions.declaring import Actions, OwnPage
from table.actions.fields import Choices, Metres, SomeCreatures

actions = Actions()
_MAP, _PIECE = "maps/<int:map_id>/", "maps/<int:map_id>/pieces/<uuid:creature_id>/"
_API = "/maps/{map_id}"
_API_PIECE = _API + "/pieces/{creature_id}"
_NONE = None, "–"
_AS_LONG_AS_A_NOTE = text(MAX_PIN_TEXT)


class _PointsField(forms.CharField):
    widget = forms.HiddenInput

    def clean(self, value: Any) -> Any:
        with refusal_as_error():
            return read_json(typed.encode(), max_depth=2) if (typed := super().clean(value)) else None


Points = Annotated[
    list[tuple[Metres, Metres]],
    Field(max_length=MAX_POINTS, description="Each is `[x, y]`."),
    Ask(field=_PointsField),
]
MapName = Annotated[str, text(MAX_NAME, 1), Ask(_("Name"))]
Square = Annotated[
    float, Field(strict=True, ge=MIN_SQUARE, le=MAX_SQUARE), Ask(_("A square is so many metres"))
]
DoorId = Annotated[str, text(40, 1)]


class Spot(Given):
    x: Metres
    y: Metres

    @property
    def at(self) -> Point:
        return self.x, self.y


class Drag(Given):
    points: Annotated[Points, Field(min_length=1, max_length=2)]


def _given(given: Given) -> dict[str, Any]:
    return given.model_dump(exclude_none=True)


def _clear_the_stage(gm: Member) -> None:
    if shown_in(gm.campaign_id):
        sharing.take_down(gm)  # It would hide the map.


@actions.add("maps/sketch/", "POST /maps/sketch", for_gm=True, then=Map.get_absolute_url)
def begin_sketch(by: Member, token: FormToken) -> Map:
    """For a GM: an empty map to build on."""
    return library.begin_sketch(by, token=token)


@actions.add("maps/field/", "POST /maps/field", for_gm=True, then=Map.get_absolute_url)
def open_field(by: Member, token: FormToken) -> Map:
    """For a GM: a blank field is shown, with the party and any fight on it."""
    row = placing.open_field(by, token)
    _clear_the_stage(by)
    return row


class MapChanges(Given):
    """Only what is given changes."""

    name: MapName | None = None
    shown: Flag | None = Field(None, description="It takes the place of any other on the stage.")
    fog: Literal["sight", "hand", "none"] | None = None
    light: Literal["bright", "dark"] | None = None
    locked: Flag | None = Field(None, description="Players move nothing.")
    in_atlas: Flag | None = Field(None, description="Players may look at it while it is not shown.")
    square: Square | None = Field(None, description="All that is on the map is scaled with it.")
    has_grid: Flag | None = None


@actions.add(_MAP + "change/", "PATCH " + _API, for_gm=True)
def change_map(by: Member, token: FormToken, map_id: PathId, given: MapChanges) -> None:
    """For a GM."""
    settings.change_map(by, map_id, token, **_given(given))
    if given.shown:
        _clear_the_stage(by)


class MapSettings(Given):
    name: MapName
    square: Square
    has_grid: Annotated[Flag, Ask(_("Pieces keep to the squares"))] = False
    in_atlas: Annotated[Flag, Ask(_("Players may look at it while it is not shown"))] = False


def _settings_of(table: TableAccess, map_id: int) -> dict[str, Any]:
    row = map_of(table.member, map_id).map
    return {name: getattr(row, name) for name in MapSettings.model_fields}


@actions.add(
    _MAP + "settings/", for_gm=True, own_page=OwnPage(_("Name and scale"), _("Save"), initial=_settings_of)
)
def set_up_map(by: Member, token: FormToken, map_id: PathId, given: MapSettings) -> None:
    settings.change_map(by, map_id, token, **_given(given))


@actions.add(_MAP + "grid/", f"POST {_API}/grid", for_gm=True)
def align_grid(by: Member, token: FormToken, map_id: PathId, given: Drag) -> None:
    """For a GM: the points are opposite corners of one square on the picture."""
    settings.align_grid(by, map_id, given.points[0], given.points[-1], token)


class Building(Drag):
    tool: Tool


@actions.add(_MAP + "build/", f"POST {_API}/build", for_gm=True)
def build_on_map(by: Member, token: FormToken, map_id: PathId, given: Building) -> None:
    """For a GM. One point is a tap, and two are the ends of a drag."""
    building.build(by, map_id, given.tool, given.points[0], given.points[-1], token)


class FogChange(Given):
    brush: building.Brush
    points: Points = []
    radius: Annotated[Metres, Field(gt=0)] | None = Field(
        None, description="Of the brush. One square, if left out."
    )
    covers: Flag = Field(False, description="The party forgets the ground instead.")


@actions.add(_MAP + "fog/", f"POST {_API}/fog", for_gm=True)
def change_fog(by: Member, token: FormToken, map_id: PathId, given: FogChange) -> None:
    """For a GM: uncover the room at a point, a stroke of the brush, or all."""
    building.change_fog(
        by, map_id, given.brush, given.points, token, covers=given.covers, radius=given.radius
    )


class DoorChanges(Given):
    """Players may give only `open`."""

    open: Flag | None = None
    locked: Flag | None = None
    found: Flag | None = Field(None, description="Of a secret door.")
    kind: DoorKind | None = None


@actions.add(_MAP + "doors/<str:door_id>/", f"PATCH {_API}/doors/{{door_id}}")
def change_door(by: Member, token: FormToken, map_id: PathId, door_id: DoorId, given: DoorChanges) -> None:
    """A player needs a piece beside it."""
    built = given.model_dump(exclude_none=True, exclude={"open"})
    doors.change_door(by, map_id, door_id, token, is_open=given.open, **built)


class Destination(Spot):
    snap: Flag = Field(False, description="It ends in the middle of the square, if that is open.")


def _warned(done: moves.Move) -> Receipt | None:
    return Receipt(done.warning) if done.warning else None


@actions.add(_PIECE + "move/", "PUT " + _API_PIECE, has_receipt=True)
def move_piece(
    by: Member, token: FormToken, map_id: PathId, creature_id: UUID, given: Destination
) -> Receipt | None:
    """A GM puts any creature anywhere. A player moves their own, by a known and open way."""
    return _warned(
        moves.move(by, map_id, creature_id, given.at, token, snaps=given.snap, hazard=mapping.walk)
    )


@actions.add(_PIECE + "lead/", f"POST {_API_PIECE}/lead", has_receipt=True)
def lead_party(
    by: Member, token: FormToken, map_id: PathId, creature_id: UUID, given: Destination
) -> Receipt | None:
    """Outside a fight: it moves, and the party follows."""
    return _warned(
        moves.march(by, map_id, creature_id, given.at, token, snaps=given.snap, hazard=mapping.walk)
    )


class Shift(Spot):
    """`x` and `y` are how far."""

    creature_ids: SomeCreatures


@actions.add(_MAP + "shift/", f"POST {_API}/shift", for_gm=True)
def shift_pieces(by: Member, token: FormToken, map_id: PathId, given: Shift) -> None:
    """For a GM: move several at once."""
    moves.shift(by, map_id, given.creature_ids, given.at, token, hazard=mapping.walk)


class PieceChanges(Given):
    squares: Annotated[int, whole(1, MAX_SQUARES)] | None = Field(None, description="Its size across.")
    hidden: Flag | None = Field(None, description="A monster stays unseen even in plain view.")


@actions.add(_PIECE + "change/", "PATCH " + _API_PIECE, for_gm=True)
def change_piece(
    by: Member, token: FormToken, map_id: PathId, creature_id: UUID, given: PieceChanges
) -> None:
    """For a GM."""
    placing.change_piece(by, map_id, creature_id, token, **_given(given))


@actions.add(_PIECE + "remove/", "DELETE " + _API_PIECE, for_gm=True)
def remove_piece(by: Member, token: FormToken, map_id: PathId, creature_id: UUID) -> None:
    """For a GM."""
    placing.remove_piece(by, map_id, creature_id, token)


@actions.add(_MAP + "party/", f"POST {_API}/party", for_gm=True)
def bring_party(by: Member, token: FormToken, map_id: PathId, given: Spot) -> None:
    """For a GM: the party is put around the spot, and the map is shown."""
    mapping.bring_party(by, map_id, given.at, token)
    _clear_the_stage(by)


class EncounterSpot(Spot):
    encounter_id: Id


@actions.add(_MAP + "encounter/", f"POST {_API}/encounter", for_gm=True)
def place_encounter(by: Member, token: FormToken, map_id: PathId, given: EncounterSpot) -> None:
    """For a GM: its creatures are put around the spot."""
    placing.place_encounter(by, map_id, given.encounter_id, given.at, token)


class AdventureSpot(Spot):
    """With neither id, the running adventure's next place that lies nowhere."""

    place_id: Id | None = None
    trap_id: Id | None = None


@actions.add(_MAP + "spots/", f"POST {_API}/spots", for_gm=True)
def put_spot(by: Member, token: FormToken, map_id: PathId, given: AdventureSpot) -> None:
    """For a GM: a place or a trap of an adventure lies there."""
    mapping.put_spot(by, map_id, given.at, token, place_id=given.place_id, trap_id=given.trap_id)


class SpotChoice(Given):
    place_id: Id
    trap_id: Id | None = None


@actions.add(_MAP + "spots/remove/", for_gm=True)
def remove_spot(by: Member, token: FormToken, map_id: PathId, given: SpotChoice) -> None:
    mapping.remove_spot(by, map_id, given.place_id, given.trap_id, token)


def _pages(table: TableAccess) -> Choices:
    return [_NONE, *pages_of(table.member).order_by("title").values_list("pk", "title")]


def _maps(table: TableAccess) -> Choices:
    return [_NONE, *maps_of(table.member).values_list("pk", "name")]


class NewPin(Spot):
    label: MapName
    text: Annotated[
        str,
        _AS_LONG_AS_A_NOTE,
        Ask(
            _("Text (optional)"),
            field=partial(forms.CharField, max_length=MAX_PIN_TEXT, widget=forms.Textarea({"rows": 3})),
        ),
    ] = ""
    page_id: Annotated[Id | None, Ask(_("Leads to the page"), choices=_pages)] = None
    leads_to_id: Annotated[Id | None, Ask(_("Leads to the map"), choices=_maps)] = None
    public: Annotated[Flag, Ask(_("The players see it"))] = Field(
        False, description="Once they have seen its ground."
    )

    def save(self, gm: Member, token: FormToken, map_id: int, pin_id: int | None) -> None:
        fields = self.model_dump(exclude={"x", "y", "public"})
        pins.put_pin(gm, map_id, pin_id, self.at, token, secret=not self.public, **fields)


def _pin_as_it_is(table: TableAccess, map_id: int, pin_id: int) -> dict[str, Any]:
    pin = marking.pin_of(map_of(table.member, map_id).map.pk, pin_id)
    page_id = PagePin.objects.filter(pin=pin).values_list("page", flat=True).first()
    own = {name: getattr(pin, name) for name in ("x", "y", "label", "text", "leads_to_id")}
    return own | {"page_id": page_id, "public": not pin.secret}


@actions.add(_MAP + "pins/", f"POST {_API}/pins", for_gm=True, own_page=OwnPage(_("New pin"), _("Save")))
def add_pin(by: Member, token: FormToken, map_id: PathId, given: NewPin) -> None:
    """For a GM."""
    given.save(by, token, map_id, None)


@actions.add(
    _MAP + "pins/<int:pin_id>/",
    f"PUT {_API}/pins/{{pin_id}}",
    for_gm=True,
    own_page=OwnPage(_("Change the pin"), _("Save"), initial=_pin_as_it_is),
)
def change_pin(by: Member, token: FormToken, map_id: PathId, pin_id: PathId, given: NewPin) -> None:
    """For a GM."""
    given.save(by, token, map_id, pin_id)


@actions.add(_MAP + "pins/<int:pin_id>/remove/", f"DELETE {_API}/pins/{{pin_id}}", for_gm=True)
def remove_pin(by: Member, token: FormToken, map_id: PathId, pin_id: PathId) -> None:
    """For a GM."""
    marking.remove_pin(by, map_id, pin_id, token)


class Stroke(Given):
    points: Annotated[Points, Field(min_length=2)]


@actions.add(_MAP + "scribble/", f"POST {_API}/scribbles")
def scribble(by: Member, token: FormToken, map_id: PathId, given: Stroke) -> None:
    marking.scribble(by, map_id, given.points, token)


@actions.add(_MAP + "wipe/", f"DELETE {_API}/scribbles")
def wipe_scribbles(by: Member, token: FormToken, map_id: PathId) -> None:
    """Your own, or as a GM everyone's."""
    marking.wipe_scribbles(by, map_id, token)


class NewPing(Spot):
    gathers: Flag = Field(False, description="For a GM: all screens go there.")


@actions.add(_MAP + "ping/", f"POST {_API}/ping")
def ping(by: Member, token: FormToken, map_id: PathId, given: NewPing) -> None:
    """Point at a spot on all open screens."""
    marking.ping(by, map_id, given.at, token, gathers=given.gathers)


@actions.add(_MAP + "undo/", f"POST {_API}/undo")
def undo_on_map(by: Member, token: FormToken, map_id: PathId) -> None:
    """Your latest step, or as a GM anyone's. What it uncovered is covered again."""
    undoing.undo_step(by, map_id, token)
