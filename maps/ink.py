"""A map's ground as SVG paths, and no more of it than its viewer knows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.access import KnownMap
from maps.explored import Place
from maps.state import MapState
from rules.space.layout import Mark
from rules.space.shapes import NOWHERE, Area, Point, disc, ends, ground_of, joined, stepped, strokes_in

_PILLAR = 0.25
"""Its radius, in squares."""


class Ink(NamedTuple):
    explored: str = ""
    floor: str = ""
    water: str = ""
    walls: str = ""
    lines: str = ""
    pillars: str = ""


def path_through(strokes: Iterable[Sequence[Point]]) -> str:
    return "".join(_path(np.round(each, 2)) for each in strokes)


def _path(stroke: NDArray[np.float64]) -> str:
    is_ring = len(stroke) > 3 and (stroke[0] == stroke[-1]).all()
    figures = json.dumps(stroke[: -1 if is_ring else None].ravel().tolist(), separators=(" ", ""))
    return f"M{figures[1:-1]}{'Z' if is_ring else ''}".replace(".0 ", " ")


def path_of(shape: Area) -> str:
    return path_through(strokes_in(shape))


def whole_ink(known: KnownMap) -> Ink:
    """Nothing, if it lies in fog."""
    state = known.state

    def for_the_gm() -> Ink:
        scene = state.scene
        walls = shapely.line_merge(shapely.MultiLineString([ends(each) for each in scene.walls]))
        return _ink(state, scene.bounds)._replace(floor=path_of(scene.floor), walls=path_of(walls))

    if not known.is_clear:
        return Ink()
    draw = for_the_gm if known.for_gm else lambda: _ink(state, state.scene.bounds)
    return state.built.remembered(("whole", known.for_gm), draw)


def sector_inks(known: KnownMap) -> Iterator[tuple[Place, int, Ink]]:
    """Each explored sector with its digest. The GM has all the ground, and needs only their outlines."""
    state, explored = known.state, known.state.explored
    for place, digest in explored.digests.items():

        def outline(place: Place = place) -> Ink:
            return Ink(explored=path_of(explored.shapes([place])[0]))

        def inked(place: Place = place, digest: int = digest) -> Ink:
            edge = state.built.remembered((digest, True), outline).explored
            return _ink(state, explored.shapes([place])[0])._replace(explored=edge)

        yield (
            place,
            digest,
            state.built.remembered((digest, known.is_clear), outline if known.is_clear else inked),
        )


def _ink(state: MapState, seen: Area) -> Ink:
    scene, square = state.scene, state.map.square
    if state.map.has_picture and not (scene.layout.marks or scene.layout.water):
        return Ink()
    left, top, right, bottom = seen.envelope.buffer(square).bounds
    marks = [
        each for each in scene.layout.marks if left <= each.at[0] <= right and top <= each.at[1] <= bottom
    ]
    stairs = shapely.MultiLineString([step for each in marks for step in _steps(each, square)])
    pillars = joined(disc(each.at, _PILLAR * square) for each in marks if each.kind == "pillar")
    return Ink(
        floor=path_of(ground_of(scene.apparent_floor.intersection(seen)).simplify(0.005)),
        water=path_of(ground_of(scene.water.intersection(seen))),
        # A picture shows its own walls.
        walls=path_of(NOWHERE if state.map.has_picture else scene.walls_seen_from(seen)),
        # A pillar's outline goes apart from its top, or a sector's edge would be drawn across it.
        lines=path_of(stairs.intersection(seen)) + path_of(pillars.boundary.intersection(seen)),
        pillars=path_of(ground_of(pillars.intersection(seen))),
    )


def _steps(mark: Mark, square: float) -> Iterator[list[Point]]:
    """Stairs narrow as they go down."""
    count = {"stairs": 6, "steps": 4, "pillar": 0}[mark.kind]
    for step in range(count):
        forward = ((step + 0.5) / count - 0.5) * square
        half = square * (0.44 - (0.3 * step / count if mark.kind == "stairs" else 0))
        yield [stepped(mark.at, mark.heading, forward, each) for each in (-half, half)]
