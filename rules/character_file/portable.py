"""A character apart from any campaign."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.character.build import Build, Gear
from rules.character.sheet import Sheet
from rules.character_file.shape import Details
from rules.tables.book import BOOK, Rulebook


class Stack(NamedTuple):
    gear: Gear
    quantity: int = 1
    note: str = ""


@dataclass(frozen=True)
class Portable:
    name: str
    build: Build
    """Its gear is not looked at: `stacks` says what is carried."""
    stacks: tuple[Stack, ...] = ()
    book: Rulebook = BOOK
    details: Details = field(default_factory=Details)
    ignored: tuple[str, ...] = ()
    """The keys in the file that mean nothing to this version."""

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(replace(self.build, gear=tuple(stack.gear for stack in self.stacks)), self.book)
