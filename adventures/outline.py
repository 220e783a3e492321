"""An adventure as a value, apart from any campaign: what a file holds, and what an import makes.

Its parts name each other by ids of their own. The names here are the format of docs/adventure-file.md.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from adventures.actions.stocking import MAX_OF_A_SORT
from adventures.actions.writing import MAX_PLACES
from characters.advancement.forms import MAX_AWARD
from characters.gear.things import MAX_THINGS
from common.fields import MAX_TEXT
from journal.actions.pictures import MAX_PICTURES
from journal.models import MAX_CAPTION, MAX_TITLE, Kind
from maps.actions.marking import MAX_PINS
from maps.importers.pictures import MAX_SIDE
from maps.models import MAX_PIN_TEXT, MIN_SQUARE, Fog, Lighting
from monsters.actions.encounters import MAX_INDIVIDUALS
from monsters.faces import ALL_EMBLEMS
from rules.gear.hoards import Contents
from rules.gear.things import Thing
from rules.monsters.block import MAX_STATED, StatBlock
from rules.play.traps import TrapRule
from rules.space.layout import Layout, Metres
from rules.tables.entries import Row

MAX_PAGES = 500
MAX_ENCOUNTERS = 200
MAX_CREATURES = 2000
MAX_MAPS = 20


def _a_title(title: str) -> str:
    return " ".join(title.translate({ord("["): "(", ord("]"): ")", ord("|"): "/"}).split()) or "?"


def _an_emblem(name: str) -> str:
    return name if name in ALL_EMBLEMS else ""


Id = Annotated[str, Field(max_length=80)]
Title = Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(_a_title)]
Prose = Annotated[str, Field(max_length=MAX_TEXT)]
FileName = Annotated[str, Field(max_length=200)]
_Pixels = Annotated[int, Field(ge=0, le=MAX_SIDE)]
_Length = Annotated[Metres, Field(ge=0.001)]


class SpotRow(Row):
    map: Id
    x: Metres
    y: Metres


class PictureRow(Row):
    file: FileName
    caption: Annotated[str, Field(max_length=MAX_CAPTION)] = ""
    gm_only: bool = False


class PageRow(Row):
    id: Id = ""
    title: Title
    kind: Kind = Kind.NOTE
    text: Prose = ""
    gm_text: Prose = ""
    pictures: tuple[PictureRow, ...] = Field((), max_length=MAX_PICTURES)
    links: dict[str, Id] = {}
    """What a name in a link means, where it is not simply that thing's name."""
    reward: Annotated[int, Field(ge=0, le=MAX_AWARD)] = 0


class TrapRow(Row):
    id: Id = ""
    name: Title
    rule: TrapRule = TrapRule()
    spot: SpotRow | None = None


class HoardRow(Row):
    id: Id = ""
    name: Title
    contents: Contents


class PlaceRow(PageRow):
    kind: Kind = Kind.PLACE
    rest: Literal["", "short", "night"] = ""
    encounters: tuple[Id, ...] = Field((), max_length=MAX_OF_A_SORT)
    handouts: tuple[Id, ...] = Field((), max_length=MAX_OF_A_SORT)
    traps: tuple[TrapRow, ...] = Field((), max_length=MAX_OF_A_SORT)
    hoards: tuple[HoardRow, ...] = Field((), max_length=MAX_OF_A_SORT)
    spot: SpotRow | None = None


class CreatureRow(Row):
    id: Id = ""
    monster: Id
    """One of `Outline.monsters`, or a key of the bestiary."""
    name: Annotated[str, Field(max_length=MAX_TITLE)] = ""
    """Of an NPC."""
    notes: Prose = ""
    emblem: Annotated[Id, AfterValidator(_an_emblem)] = ""
    life: Annotated[int, Field(ge=1, le=MAX_STATED)] | None = None
    spot: SpotRow | None = None
    hidden: bool = False


class EncounterRow(Row):
    id: Id
    name: Title
    notes: Prose = ""
    creatures: tuple[CreatureRow, ...] = Field((), max_length=MAX_INDIVIDUALS)


class TileRow(Row):
    level: _Pixels
    column: _Pixels
    row: _Pixels
    file: FileName


class PinRow(Row):
    x: Metres
    y: Metres
    label: Title
    text: Annotated[str, Field(max_length=MAX_PIN_TEXT)] = ""
    secret: bool = True
    page: Id = ""
    leads_to: Id = ""


class MapRow(Row):
    id: Id
    name: Title
    width: _Length
    height: _Length
    square: Annotated[Metres, Field(ge=MIN_SQUARE)] = 1.5
    has_grid: bool = True
    grid_x: Metres = 0
    grid_y: Metres = 0
    pixels_across: _Pixels = 0
    pixels_down: _Pixels = 0
    tiles: tuple[TileRow, ...] = ()
    layout: Layout = Layout()
    fog: Fog = Fog.SIGHT
    light: Lighting = Lighting.BRIGHT
    open_doors: tuple[Id, ...] = ()
    pins: tuple[PinRow, ...] = Field((), max_length=MAX_PINS)


class Outline(Row):
    background: PageRow
    places: tuple[PlaceRow, ...] = Field((), max_length=MAX_PLACES)
    pages: tuple[PageRow, ...] = Field((), max_length=MAX_PAGES)
    encounters: tuple[EncounterRow, ...] = Field((), max_length=MAX_ENCOUNTERS)
    npcs: tuple[CreatureRow, ...] = Field((), max_length=MAX_ENCOUNTERS)
    """Those that are in no encounter."""
    hoards: tuple[HoardRow, ...] = Field((), max_length=MAX_ENCOUNTERS)
    """Those that are in no place."""
    maps: tuple[MapRow, ...] = Field((), max_length=MAX_MAPS)
    monsters: dict[Id, StatBlock] = Field({}, max_length=MAX_CREATURES)
    things: dict[Id, Thing] = Field({}, max_length=MAX_THINGS)
    house_rules: dict[str, dict[str, dict[str, Any]]] = {}
    """By table and key: those of the campaign's own entries that the rest needs."""

    @property
    def all_pages(self) -> tuple[PageRow, ...]:
        return self.background, *self.places, *self.pages
