"""The places and traps that lie on a map."""

from typing import Any, NamedTuple

from adventures import loaders
from adventures.models import TrapState
from rules.play.traps import TrapRule
from rules.space.shapes import Point


class MapSpot(NamedTuple):
    x: float
    y: float
    place_id: int
    title: str
    is_running: bool
    current_id: int | None
    trap_id: int | None
    trap_name: str | None
    trap_state: str | None
    is_removed: bool | None
    stored_rule: Any

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def rule(self) -> TrapRule:
        return TrapRule.model_validate(self.stored_rule)

    @property
    def lies_in_wait(self) -> bool:
        return self.trap_state == TrapState.ARMED


def spots_on(map_id: int) -> list[MapSpot]:
    return [spot for spot in map(MapSpot._make, loaders.spots(map_id)) if not spot.is_removed]
