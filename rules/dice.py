"""Dice notation: reading it, rolling it and writing it."""

import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from rules.text import Refused, Text

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 100

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""


def secure_roller(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seeded_roller(seed: int) -> Roller:
    generator = Random(seed)
    return lambda sides: generator.randint(1, sides)


@dataclass(frozen=True, slots=True)
class Group:
    count: int
    sides: int
    factor: int = 1


@dataclass(frozen=True, slots=True)
class Dice:
    """A sum of groups of dice and a constant. `str` gives the stored spelling, such as `1t6-1`."""

    groups: tuple[Group, ...] = ()
    modifier: int = 0

    @property
    def sides(self) -> list[int]:
        """The size of each die, in the order of their faces."""
        return [group.sides for group in self.groups for _ in range(group.count)]

    @property
    def minimum(self) -> int:
        return self.modifier + sum(g.count * min(g.factor, g.factor * g.sides) for g in self.groups)

    @property
    def maximum(self) -> int:
        return self.modifier + sum(g.count * max(g.factor, g.factor * g.sides) for g in self.groups)

    @property
    def mean(self) -> float:
        return (self.minimum + self.maximum) / 2

    def roll(self, roller: Roller) -> list[int]:
        return [roller(sides) for sides in self.sides]

    def total(self, faces: Sequence[int]) -> int:
        if len(faces) != len(self.sides) or not all(
            1 <= face <= sides for face, sides in zip(faces, self.sides, strict=True)
        ):
            raise Refused(
                Text("{dice} cannot show {faces}.", "{dice} kan inte visa {faces}.").format(
                    dice=self.text, faces=", ".join(map(str, faces))
                )
            )
        factors = [group.factor for group in self.groups for _ in range(group.count)]
        return self.modifier + sum(face * factor for face, factor in zip(faces, factors, strict=True))

    def plus(self, amount: int) -> "Dice":
        return replace(self, modifier=self.modifier + amount)

    def times(self, factor: int) -> "Dice":
        groups = tuple(replace(group, factor=group.factor * factor) for group in self.groups)
        return Dice(groups if factor else (), self.modifier * factor)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.groups + other.groups, self.modifier + other.modifier)

    @property
    def text(self) -> Text:
        swedish = str(self).replace("-", "−")
        return Text(swedish.replace("t", "d"), swedish)

    def __str__(self) -> str:
        match self.groups:
            case (group,) if group.factor > 1 and self.modifier and self.modifier % group.factor == 0:
                return f"({group.count}t{group.sides}{self.modifier // group.factor:+d})×{group.factor}"
        terms = [
            f"{'-' if g.factor < 0 else '+'}{g.count}t{g.sides}" + f"×{abs(g.factor)}" * (abs(g.factor) > 1)
            for g in self.groups
        ]
        if self.modifier or not terms:
            terms.append(f"{self.modifier:+d}")
        return "".join(terms).removeprefix("+")


_SPELLINGS = str.maketrans({"d": "t", "−": "-", "–": "-", "—": "-", "‐": "-", "×": "x", "*": "x", "·": "x"})
_TOKEN = re.compile(r"(?:[0-9]+\s*)?t\s*[0-9]+|[0-9]+|\S")


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read `2t6+1`, `d20 − 3` or `(2t6+3)x10`. Raises `Refused`."""
    if len(text) > MAX_LENGTH:
        raise _too_many(Text("characters", "tecken"), MAX_LENGTH)
    dice = _Parser(text).whole()
    if sum(group.count for group in dice.groups) > MAX_DICE:
        raise _too_many(Text("dice", "tärningar"), MAX_DICE)
    if any(group.sides > MAX_SIDES for group in dice.groups):
        raise _too_many(Text("sides to a die", "sidor per tärning"), MAX_SIDES)
    if max([abs(dice.modifier), *(abs(group.factor) for group in dice.groups)]) > MAX_NUMBER:
        raise _too_many(Text("as a number", "som tal"), MAX_NUMBER)
    if len(str(dice)) > MAX_LENGTH:  # What is stored must be readable again.
        raise _too_many(Text("characters when written out", "tecken när det skrivs ut"), MAX_LENGTH)
    return dice


def parse_leading(text: str) -> tuple[Dice, str]:
    """The dice that a line starts with, and the words after them."""
    words = text.split()
    for count in range(min(len(words), MAX_LENGTH), 1, -1):
        with suppress(Refused):
            return parse(" ".join(words[:count])), " ".join(words[count:])
    return parse("".join(words[:1])), " ".join(words[1:])


def _too_many(what: Text, limit: int) -> Refused:
    reason = Text("A roll may have at most {limit} {what}.", "Ett slag får ha högst {limit} {what}.")
    return Refused(reason.format(limit=limit, what=what))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.findall(text.lower().translate(_SPELLINGS))[::-1]

    def whole(self) -> Dice:
        dice = self.sum()
        if self.tokens:
            raise self.unreadable()
        return dice

    def sum(self) -> Dice:
        dice = self.product()
        while self.tokens and self.tokens[-1] in "+-":
            dice += self.product()
        return dice

    def product(self) -> Dice:
        dice = self.atom()
        while self.take("x"):
            other = self.atom()
            if dice.groups and other.groups:
                raise self.unreadable()
            dice = other.times(dice.modifier) if other.groups else dice.times(other.modifier)
        return dice

    def atom(self) -> Dice:
        if self.take("+"):
            return self.atom()
        if self.take("-"):
            return self.atom().times(-1)
        if self.take("("):
            dice = self.sum()
            if not self.take(")"):
                raise self.unreadable()
            return dice
        token = self.tokens.pop() if self.tokens else ""
        if not re.search("[0-9]", token):
            raise self.unreadable()
        count, is_dice, sides = token.partition("t")
        if not is_dice:
            return Dice(modifier=int(token))
        group = Group(int(count.strip() or 1), int(sides.strip()))
        if not (group.count and group.sides):
            raise self.unreadable()
        return Dice((group,))

    def take(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def unreadable(self) -> Refused:
        reason = Text(
            "“{text}” cannot be read as dice. Write it like 2d6+1.",
            "”{text}” går inte att läsa som tärningar. Skriv till exempel 2t6+1.",
        )
        return Refused(reason.format(text=self.text))


D6 = parse("1t6")
D20 = parse("1t20")
