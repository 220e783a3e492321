"""A map and all that is on it, read when it is first asked for and with no regard to secrecy."""

from collections.abc import Callable, Hashable
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar, cast
from uuid import UUID

from cachetools import LRUCache

from maps import loaders
from maps.explored import Explored, from_text
from maps.models import Map, Piece, Pin
from rules.space.layout import Layout
from rules.space.scene import OpenDoors, Scene
from rules.space.shapes import Area, Point

Value = TypeVar("Value")

_WALLS_REMEMBERED = 60_000
_LEAST_WEIGHT = 2_000
"""Of a small map, for what is remembered of it besides its walls."""
_DRAWINGS_OF_A_MAP = 600


class Built:
    """What follows from one layout."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._drawings: LRUCache[Hashable, Any] = LRUCache(_DRAWINGS_OF_A_MAP)

    def remembered(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        with _lock:
            found = self._drawings.get(key)
        if found is None:
            found = work_out()
            with _lock:
                self._drawings[key] = found
        return cast(Value, found)


_built: LRUCache[tuple[int, UUID], Built] = LRUCache(
    _WALLS_REMEMBERED, lambda each: _LEAST_WEIGHT + len(each.scene.layout.walls)
)
_lock = Lock()


class MapState:
    def __init__(self, row: Map) -> None:
        self.map, self.explored = row, Explored(row)
        self._known: dict[Hashable, Any] = {}

    @cached_property
    def built(self) -> Built:
        with _lock:
            found = _built.get((self.map.pk, self.map.layout_key))
        return found or self.build(Layout.model_validate(self.map.layout))

    def build(self, layout: Layout) -> Built:
        """Of the layout that the map's key now stands for."""
        row = self.map
        self.built = Built(Scene(layout, row.width, row.height))
        with _lock:
            for older in [key for key in _built if key[0] == row.pk]:
                del _built[older]
            _built[row.pk, row.layout_key] = self.built
        return self.built

    @property
    def scene(self) -> Scene:
        return self.built.scene

    @property
    def open_doors(self) -> OpenDoors:
        return frozenset(self.map.open_doors)

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        """By creature, in an order that tells nothing of which was made first."""
        return {
            each.creature_id: each for each in sorted(loaders.pieces(self.map.pk), key=lambda each: each.uid)
        }

    @cached_property
    def pins(self) -> list[Pin]:
        return sorted(loaders.pins(self.map.pk), key=lambda each: each.pk)

    @cached_property
    def sight(self) -> Area:
        return from_text(self.map.sight)

    def footing(self, point: Point) -> Point:
        """An eye in the rock of a drawn map would see the outside of every room."""
        return point if self.map.has_picture else self.scene.footing(point, self.map.square)

    def forget(self) -> None:
        self._known = {}

    def remembered(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """For what several viewers get of a state that does not change."""
        if key not in self._known:
            self._known[key] = work_out()
        return cast(Value, self._known[key])
