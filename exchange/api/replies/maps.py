from collections.abc import Sequence
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import Field

from campaign.models import Member
from exchange.api.fields import Shown, Words
from maps.access import KnownMap
from rules.space.layout import DoorKind
from rules.space.shapes import Line, Point
from sessions.play.table_access import TableAccess
from table.regions.map import pins_for


class Door(Shown):
    id: str
    line: Line
    kind: DoorKind
    open: bool = Field(description="For a player, as the party last saw it.")
    locked: bool | None = Field(description="This and `found` are null for a player.")
    found: bool | None


class Piece(Shown):
    creature_id: UUID
    name: str
    x: float
    y: float
    squares: int = Field(description="Its size across.")
    in_sight: bool
    hidden: bool


class Pin(Shown):
    id: int | None = Field(description="Null for a player.")
    x: float
    y: float
    label: str
    text: str
    public: bool
    page_id: int | None
    leads_to_id: int | None = Field(description="Another map.")


class Lamp(Shown):
    x: float
    y: float
    radius: float = Field(description="Of bright light.")


class Map(Shown):
    """As far as you may see. Lengths are metres from the top left corner."""

    id: int
    name: str
    width: float
    height: float
    square: float
    has_grid: bool
    has_picture: bool
    shown: bool
    in_atlas: bool
    locked: bool
    fog: Literal["sight", "hand", "none"]
    light: Literal["bright", "dark"]
    walls: Sequence[Line] = Field(description="Each is `[x1, y1, x2, y2]`.")
    doors: list[Door]
    pieces: list[Piece]
    pins: list[Pin]
    scribbles: list[list[Point]]
    lights: list[Lamp] = Field(description="For a GM.")
    warnings: list[Words] = Field(
        description="For a GM, what the import left out. After a move, if it was too long or out of turn."
    )

    @classmethod
    def of(cls, member: Member, known: KnownMap) -> Self:
        row, is_gm, pieces = known.map, known.for_gm, known.pieces
        creatures = TableAccess(member).state.creatures(each.creature_id for each in pieces)
        lights = known.state.scene.layout.lights if is_gm else ()
        worked_out = {
            "name": row.name_for(gm=is_gm),
            "walls": known.walls,
            "doors": [
                dict(door) | {"open": is_open} | ({} if is_gm else {"locked": None, "found": None})
                for door, is_open in known.doors
            ],
            "pieces": [
                vars(piece) | {"creature_id": piece.uid, "name": creature.name, "in_sight": piece.is_seen}
                for piece, creature in zip(pieces, creatures, strict=True)
            ],
            "pins": [
                each._asdict()
                | {
                    "public": not each.is_secret,
                    "page_id": each.page and each.page[0],
                    "leads_to_id": each.map and each.map[0],
                }
                for each in pins_for(member, known)
            ],
            "scribbles": sorted(stroke for _author, stroke in known.scribbles()),
            "lights": [Lamp(x=each.at[0], y=each.at[1], radius=each.radius) for each in lights],
            "warnings": row.warnings if is_gm else [],
        }
        plain = {name: getattr(row, name) for name in cls.model_fields if name not in worked_out}
        return cls.model_validate(plain | worked_out)


_Pair = Annotated[Sequence[float], Field(min_length=2, max_length=2, description="`[x, y]`")]


class Way(Shown):
    way: Sequence[_Pair]
    metres: float
    left: float | None = Field(description="Of its speed after the move, in a fight.")


class Caught(Shown):
    outlines: Sequence[Sequence[_Pair]]
    creature_ids: list[UUID]
