"""Searching and ordering the bestiary, whose two halves are rows and tables."""

import unicodedata
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Q, QuerySet

from characters.faces import Face
from common.inflection import stem_of
from monsters.faces import face_of_sort
from monsters.models import MAX_STORED_POINTS, Monster, points_of
from rules.character.build import level_of
from rules.gear.shopping import alphabetical
from rules.monsters.bestiary import bestiary
from rules.monsters.terms import KINDS
from rules.tables.book import BOOK, Rulebook
from rules.terms import POINTS_PER_LEVEL
from rules.text import Text, reader_language

LEVELS: dict[str, tuple[int, int | None]] = {
    "0": (0, 0),
    "1": (1, 1),
    "2-3": (2, 3),
    "4-6": (4, 6),
    "7-10": (7, 10),
    "11": (11, None),
}


@dataclass(frozen=True)
class ListedMonster:
    """A monster as a list shows it."""

    ref: str
    name: Text
    kind: str
    points: int
    from_book: bool = False
    has_remarks: bool = False

    @classmethod
    def of(cls, row: Monster) -> "ListedMonster":
        return cls(str(row.pk), row.name, row.kind, row.points, has_remarks=bool(row.stored_remarks))

    @property
    def level(self) -> int:
        return level_of(self.points)

    @property
    def face(self) -> Face:
        return face_of_sort(self.ref, str(self.name), self.kind)

    @property
    def kind_name(self) -> Text:
        return KINDS[self.kind]


@cached(LRUCache(16), key=lambda book: id(book), lock=Lock())
def _included(book: Rulebook) -> tuple[Rulebook, list[ListedMonster]]:
    """With the book, so that no other gets its id meanwhile."""
    return book, [
        ListedMonster(key, entry.block.name, entry.block.kind, points_of(entry.block, book), entry.from_book)
        for key, entry in bestiary().items()
    ]


@dataclass(frozen=True)
class Search:
    words: str = ""
    kind: str = ""
    levels: str = ""
    by_strength: bool = False

    @property
    def _stems(self) -> list[str]:
        """So that "vättar" finds "Vätte"."""
        return [stem_of(word).upper() for word in unicodedata.normalize("NFC", self.words).lower().split()]

    @property
    def _points(self) -> range:
        lowest, highest = LEVELS.get(self.levels, (0, None))
        return range(
            lowest * POINTS_PER_LEVEL,
            MAX_STORED_POINTS + 1 if highest is None else (highest + 1) * POINTS_PER_LEVEL,
        )

    def narrow(self, rows: QuerySet[Monster]) -> QuerySet[Monster]:
        # Upper case here, since the database folds a parameter by its own locale, which may not know Ä.
        for word in self._stems:
            rows = rows.filter(Q(name_sv__icontains=word) | Q(name_en__icontains=word))
        if self.kind:
            rows = rows.filter(kind=self.kind)
        return rows.filter(points__range=(self._points[0], self._points[-1]))

    def own(self, rows: QuerySet[Monster]) -> QuerySet[Monster]:
        name = "name_sv" if reader_language.get().startswith("sv") else "name_en"
        return self.narrow(rows).order_by(*["points"] * self.by_strength, name, "id")

    def included(self, book: Rulebook = BOOK) -> list[ListedMonster]:
        found = [
            line
            for line in _included(book)[1]
            if self.kind in ("", line.kind) and line.points in self._points
            if all(word in f"{line.name.sv} {line.name.en}".upper() for word in self._stems)
        ]
        found.sort(key=lambda line: alphabetical(line.name))
        return sorted(found, key=lambda line: line.points) if self.by_strength else found

    def best(self, rows: QuerySet[Monster], count: int, book: Rulebook) -> list[ListedMonster]:
        """A few to pick from: those whose name begins with the words first, and the campaign's own."""
        lines = [
            *map(ListedMonster.of, self.own(rows).defer("stored_block", "original")[:count]),
            *self.included(book),
        ]
        start = self.words.upper()
        return sorted(lines, key=lambda line: not str(line.name).upper().startswith(start))[:count]
