"""The ground that the party has seen, kept sector by sector."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, floor
from threading import Lock

import shapely
from cachetools import LRUCache

from maps import loaders
from maps.models import Map
from rules.space.shapes import MILLIMETRE, NOWHERE, Area, Point, ground_of, joined

Place = tuple[int, int]

MOST_SECTORS_ACROSS = 16
_SQUARES_OF_A_SECTOR = 8
_LEAST_NEWS = 0.005
"""In square metres. Less is only rounding."""
_shapes: LRUCache[tuple[int, int], Area] = LRUCache(
    200_000, lambda area: 20 + int(shapely.get_num_coordinates(area))
)
_covered: LRUCache[int, bool] = LRUCache(5_000)
_lock = Lock()


def as_text(area: Area) -> str:
    """To the millimetre."""
    rounded = ground_of(shapely.set_precision(area, MILLIMETRE, "pointwise"))
    if not rounded.is_valid:  # The way that mends it takes seven times as long.
        rounded = ground_of(shapely.set_precision(area, MILLIMETRE))
    return "" if rounded.is_empty else shapely.to_wkt(shapely.normalize(rounded), rounding_precision=3)


def is_same(one: str, other: str) -> bool:
    """But for rounding."""
    return (
        one == other or from_text(one).symmetric_difference(from_text(other)).buffer(-4 * MILLIMETRE).is_empty
    )


def from_text(text: str) -> Area:
    return shapely.from_wkt(text) if text else NOWHERE


def sector_side(row: Map) -> int:
    return ceil(max(_SQUARES_OF_A_SECTOR * row.square, max(row.width, row.height) / MOST_SECTORS_ACROSS))


class Explored:
    def __init__(self, row: Map) -> None:
        self._map, self.side = row, sector_side(row)

    @cached_property
    def digests(self) -> dict[Place, int]:
        return {(column, row): digest for column, row, digest in sorted(loaders.sector_digests(self._map.pk))}

    def place_of(self, point: Point) -> Place:
        return floor(point[0] / self.side), floor(point[1] / self.side)

    def places_under(self, bounds: Sequence[float]) -> Iterator[Place]:
        left, top = self.place_of((max(0, bounds[0]), max(0, bounds[1])))
        right, bottom = self.place_of((min(self._map.width, bounds[2]), min(self._map.height, bounds[3])))
        return ((column, row) for column in range(left, right + 1) for row in range(top, bottom + 1))

    def shapes(self, places: Sequence[Place]) -> list[Area]:
        pk, wanted = self._map.pk, [self.digests[each] for each in places if each in self.digests]
        with _lock:
            found = {each: _shapes[pk, each] for each in wanted if (pk, each) in _shapes}
        if missing := [each for each in wanted if each not in found]:
            for digest, text in loaders.sectors(pk, missing):
                found[digest] = self._kept(digest, text)
        return [found.get(self.digests.get(each, -1), NOWHERE) for each in places]

    def _kept(self, digest: int, text: str) -> Area:
        area = from_text(text)
        with _lock:
            if _shapes.getsizeof(area) <= _shapes.maxsize:
                _shapes[self._map.pk, digest] = area
        return area

    def around(self, area: Area) -> Area:
        """At least all that lies within it."""
        return NOWHERE if area.is_empty else joined(self.shapes(list(self.places_under(area.bounds))))

    @property
    def whole(self) -> Area:
        return joined(self.shapes(list(self.digests)))

    def covers(self, point: Point) -> bool:
        return self.shapes([self.place_of(point)])[0].intersects(shapely.Point(point))

    def add(self, *areas: Area) -> Area:
        """Gives what is new. The same area again, as from one who stands still, is passed over."""
        stamps = [(self._stamp(each), each) for each in areas if not each.is_empty]
        with _lock:
            fresh = [each for stamp, each in stamps if stamp not in _covered]
        news, grown = [], {}
        for place, old, part in self._parts(joined(fresh)):
            if (new := part.difference(old)).area > _LEAST_NEWS:
                news.append(new)
                grown[place] = old.union(part)
        self._save(grown)
        with _lock:
            _covered.update({self._stamp(each): True for each in fresh})
        return joined(news)

    def _stamp(self, area: Area) -> int:
        return hash((area.wkb, *(self.digests.get(each) for each in self.places_under(area.bounds))))

    def remove(self, area: Area) -> Area:
        """Gives what is lost."""
        losses, shrunk = [], {}
        # A little more, or rounding would leave a hairline along its edge.
        for place, old, part in self._parts(area.buffer(4 * MILLIMETRE, join_style="mitre")):
            if (lost := old.intersection(part)).area:
                losses.append(lost)
                shrunk[place] = old.difference(part)
        self._save(shrunk)
        return joined(losses)

    def _parts(self, area: Area) -> Iterator[tuple[Place, Area, Area]]:
        places, side = [] if area.is_empty else list(self.places_under(area.bounds)), self.side
        for (column, row), old in zip(places, self.shapes(places), strict=True):
            box = shapely.box(column * side, row * side, (column + 1) * side, (row + 1) * side)
            if (part := ground_of(area.intersection(box))).area:
                yield (column, row), old, part

    def _save(self, areas: dict[Place, Area]) -> None:
        """Sight stops further short of a wall than simplifying can move an edge."""
        texts = {place: as_text(ground_of(each).simplify(2 * MILLIMETRE)) for place, each in areas.items()}
        for column, row, digest in loaders.save_sectors(self._map.pk, texts) if texts else ():
            self.digests[column, row] = digest
            self._kept(digest, texts[column, row])
            if not texts[column, row]:
                del self.digests[column, row]
