from dataclasses import dataclass, field
from typing import NamedTuple

from maps.models import Fog, Lighting
from rules.space.layout import Layout
from rules.space.shapes import Point
from rules.text import Text


class Note(NamedTuple):
    at: Point
    label: str
    text: str


class CutPicture(NamedTuple):
    across: int
    down: int
    tiles: dict[tuple[int, int, int], bytes]
    """By level, column and row."""


@dataclass
class FoundMap:
    """What a file holds, in metres."""

    width: float
    height: float
    layout: Layout = field(default_factory=Layout)
    picture: CutPicture | None = None
    title: str = ""
    has_grid: bool = True
    light: Lighting = Lighting.BRIGHT
    open_doors: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    way_in: Point | None = None
    warnings: list[Text] = field(default_factory=list)

    @property
    def fog(self) -> Fog:
        """Sight needs walls, and without them the players would get all or nothing."""
        return Fog.SIGHT if self.layout.walls or self.layout.floor else Fog.NONE

    def note_left_out(self, why: Text, counts: dict[Text, int]) -> None:
        if named := [
            Text.join([what, Text.same(str(count))], " ") for what, count in counts.items() if count
        ]:
            self.warnings.append(why.format(what=Text.join(named)))
