"""A number on a sheet, with what it is made of."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules.character.build import Bonus
from rules.text import Text, signed, unsigned

BASE = Text("Base", "Grund")
IMPROVEMENTS = Text("Improvements", "Förbättringar")
_STATED = Text("As stated", "Angivet värde")
_RAISED = Text("Raised to the least possible", "Höjt till lägsta möjliga")


class Part(NamedTuple):
    label: Text
    amount: int


@dataclass(frozen=True, slots=True)
class Number:
    key: str
    label: Text
    parts: tuple[Part, ...]
    total: int
    is_modifier: bool = True
    notes: tuple[Text, ...] = ()

    @classmethod
    def of(cls, key: str, label: Text, *parts: Part) -> "Number":
        return cls(key, label, parts, sum(part.amount for part in parts))

    def plus(self, *parts: Part) -> "Number":
        added = tuple(part for part in parts if part.amount)
        total = self.total + sum(part.amount for part in added)
        return replace(self, parts=self.parts + added, total=total) if added else self

    @property
    def shown(self) -> str:
        return signed(self.total) if self.is_modifier else unsigned(self.total)

    @property
    def part(self) -> Part:
        """This number as a part of another."""
        return Part(self.label, self.total)


_one_for_all = lru_cache(maxsize=4096)(Number)
"""Most of a sheet's numbers are those of many other sheets."""


class Adder:
    """Sums parts into numbers, adding the bonuses that name each number or its family."""

    def __init__(self, names: Mapping[str, Text], bonuses: Iterable[Bonus], stated: Mapping[str, int]):
        self._names = names
        self._stated = stated
        self._bonuses: defaultdict[str, list[Part]] = defaultdict(list)
        for bonus in bonuses:
            self._bonuses[bonus.number].append(Part(bonus.label, bonus.amount))

    def __call__(
        self,
        key: str,
        *parts: Part,
        label: Text | None = None,
        is_modifier: bool = True,
        at_least: int | None = None,
        notes: tuple[Text, ...] = (),
    ) -> Number:
        # The first part is always shown, so that even a zero is explained.
        shown = [*parts[:1], *(part for part in parts[1:] if part.amount)]
        if key in self._stated:
            shown = [Part(_STATED, self._stated[key])]
        if self._bonuses:
            family, _, member = key.partition(".")
            shown += self._bonuses.get(family, ())
            shown += self._bonuses.get(key, ()) if member else ()
        total = sum(part.amount for part in shown)
        if at_least is not None and total < at_least:
            shown.append(Part(_RAISED, at_least - total))
            total = at_least
        return _one_for_all(key, label or self._names[key], tuple(shown), total, is_modifier, notes)
