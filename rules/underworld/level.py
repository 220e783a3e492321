"""A level as a value. Its texts are places in the tables, so it can be told in either language."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator, model_validator

from rules.space.layout import Spot
from rules.tables.entries import DiceNotation, Row
from rules.text import Text
from rules.underworld.tables import BEASTS, CALLED, DWELLERS, Dwellers

Size = Literal["small", "medium", "large"]
Danger = Literal["low", "middling", "high"]
Shape = Literal["chamber", "hall", "round", "cave", "pool"]
Role = Literal["entrance", "leader", "guards", "rival", "trap", "beast", "refuge", "oddity", "cache"]
Heading = Literal["north", "east", "south", "west"]
Index = Annotated[int, Field(ge=0, le=999)]

ROOMS: dict[Size, int] = {"small": 7, "medium": 10, "large": 14}
MOST_FOES = 9
LAST_SEED = 999_999


class Band(NamedTuple):
    """Of the risk that someone dies. The tuning stops within `leeway` of its `aim`."""

    name: Text
    least: float
    most: float
    aim: float
    leeway: float


BANDS: dict[Danger, Band] = {
    "low": Band(Text("Mild: under 10%", "Lindrig: under 10 %"), 0, 0.1, 0.04, 0.025),
    "middling": Band(Text("Dangerous: 10–30%", "Farlig: 10–30 %"), 0.1, 0.3, 0.2, 0.05),
    "high": Band(Text("Deadly: 30–60%", "Dödlig: 30–60 %"), 0.3, 0.6, 0.45, 0.08),
}


class Way(Row):
    to: Index
    heading: Heading
    kind: Literal["open", "door", "secret"] = "open"


class Site(Row):
    shape: Shape
    spots: tuple[Spot, ...] = Field(min_length=1, max_length=MOST_FOES + 2)
    """Where one can stand, from the middle outward."""
    ways: tuple[Way, ...] = Field((), max_length=ROOMS["large"])

    @property
    def neighbours(self) -> list[int]:
        """Not by secret ways."""
        return [each.to for each in self.ways if each.kind != "secret"]


class Room(Row):
    site: Site
    role: Role
    setting: Index
    detail: Index
    foes: tuple[str, ...] = Field((), max_length=MOST_FOES)
    """Keys of the bestiary. A leader stands first."""


class Order(Row):
    """What the GM asks for."""

    seed: Annotated[int, Field(ge=0, le=LAST_SEED)]
    size: Size = "medium"
    dwellers: str = "goblins"
    danger: Danger = "middling"
    depth: Annotated[int, Field(ge=1, le=999)] = 1

    @field_validator("dwellers")
    @classmethod
    def _is_known(cls, key: str) -> str:
        if key not in DWELLERS:
            raise ValueError(key)
        return key

    @property
    def folk(self) -> Dwellers:
        return DWELLERS[self.dwellers]


class Level(Row):
    order: Order
    story: Index
    rooms: tuple[Room, ...] = Field(min_length=2, max_length=ROOMS["large"])
    """In the order of play: the entrance first, and the leader last."""
    trap_damage: DiceNotation = "1t2"
    party_level: Index = 1
    risk: Annotated[float, Field(ge=0, le=1)] = 0

    @model_validator(mode="after")
    def _holds_together(self) -> "Level":
        """It may have come in an archive."""
        for room in self.rooms:
            known = BEASTS if room.role == "beast" else CALLED
            if any(each.to >= len(self.rooms) for each in room.site.ways) or not {*room.foes} <= known.keys():
                raise ValueError(room.role)
        return self

    def with_room(self, number: int, **changes: object) -> "Level":
        rooms = [*self.rooms]
        rooms[number] = rooms[number].model_copy(update=changes)
        return self.model_copy(update={"rooms": tuple(rooms)})


def in_order_of_play(sites: list[Site], entrance: int) -> list[Site]:
    """Nearest first, and last the farthest. Any that cannot be reached come before that."""
    order = [entrance]
    for number in order:
        order += [each for each in sites[number].neighbours if each not in order]
    order[max(1, len(order) - 1) : 0] = [each for each in range(len(sites)) if each not in order]

    def renumbered(site: Site) -> Site:
        ways = (each.model_copy(update={"to": order.index(each.to)}) for each in site.ways)
        return site.model_copy(update={"ways": tuple(sorted(ways, key=lambda each: each.to))})

    return [renumbered(sites[each]) for each in order]
