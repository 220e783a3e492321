"""Dice notation: reading it, rolling it and writing it."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb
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
    dropped: int = 0
    """How many of the dice do not count: the lowest, unless it `keeps_lowest`."""
    keeps_lowest: bool = False

    @property
    def kept(self) -> int:
        return self.count - self.dropped

    def counted(self, faces: Sequence[int]) -> list[int]:
        """The places of the faces that count."""
        return sorted(range(self.count), key=faces.__getitem__, reverse=not self.keeps_lowest)[: self.kept]

    @property
    def mean(self) -> float:
        plain = self.kept * (self.sides + 1) / 2
        highest = _mean_of_highest(self.count, self.sides, self.kept) if self.dropped else plain
        return self.factor * (2 * plain - highest if self.keeps_lowest else highest)

    def __str__(self) -> str:
        keep = f"k{'l' if self.keeps_lowest else 'h'}{self.kept}" if self.dropped else ""
        return f"{self.count}t{self.sides}{keep}"


@lru_cache(maxsize=256)
def _mean_of_highest(count: int, sides: int, kept: int) -> float:
    """For each face, every kept die that shows at least that much adds one."""
    return sum(
        min(kept, reaching) * comb(count, reaching) * chance**reaching * (1 - chance) ** (count - reaching)
        for chance in (ways / sides for ways in range(1, sides + 1))
        for reaching in range(1, count + 1)
    )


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
        return self.modifier + sum(g.kept * min(g.factor, g.factor * g.sides) for g in self.groups)

    @property
    def maximum(self) -> int:
        return self.modifier + sum(g.kept * max(g.factor, g.factor * g.sides) for g in self.groups)

    @property
    def mean(self) -> float:
        return self.modifier + sum(group.mean for group in self.groups)

    def roll(self, roller: Roller) -> list[int]:
        return [roller(sides) for sides in self.sides]

    def total(self, faces: Sequence[int]) -> int:
        if len(faces) == 1 < len(self.sides):
            reason = Text(
                "{dice} takes one number for each die, not their sum.",
                "För {dice} skriver du ett tal per tärning, inte summan.",
            )
            raise Refused(reason.format(dice=self.text))
        if len(faces) != len(self.sides) or not all(
            1 <= face <= sides for face, sides in zip(faces, self.sides, strict=True)
        ):
            raise Refused(
                Text("{dice} cannot show {faces}.", "{dice} kan inte visa {faces}.").format(
                    dice=self.text, faces=", ".join(map(str, faces))
                )
            )
        factors = self._factors(faces)
        return self.modifier + sum(face * factor for face, factor in zip(faces, factors, strict=True))

    def dropped(self, faces: Sequence[int]) -> tuple[int, ...]:
        """The places of the faces that do not count."""
        return tuple(place for place, factor in enumerate(self._factors(faces)) if not factor)

    def _factors(self, faces: Sequence[int]) -> list[int]:
        factors: list[int] = []
        for group in self.groups:
            counted = group.counted(faces[len(factors) :]) if group.dropped else range(group.count)
            factors += [group.factor if place in counted else 0 for place in range(group.count)]
        return factors

    def repeated(self, times: int) -> "Dice":
        """Rolled so many times over, or as many as a roll may hold."""
        times = min(times, MAX_DICE // max(1, len(self.sides)))
        if any(group.dropped for group in self.groups):  # Each throw drops dice of its own.
            times = max(1, min(times, (MAX_LENGTH - len(f"+{MAX_NUMBER}")) // len(f"+{self}")))
            return Dice(self.groups * times, self.modifier * times)
        return Dice(tuple(replace(g, count=g.count * times) for g in self.groups), self.modifier * times)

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
                return f"({group}{self.modifier // group.factor:+d})×{group.factor}"
        terms = [
            f"{'-' if g.factor < 0 else '+'}{g}" + f"×{abs(g.factor)}" * (abs(g.factor) > 1)
            for g in self.groups
        ]
        if self.modifier or not terms:
            terms.append(f"{self.modifier:+d}")
        return "".join(terms).removeprefix("+")


_SPELLINGS = str.maketrans({"d": "t", "−": "-", "–": "-", "—": "-", "‐": "-", "×": "x", "*": "x", "·": "x"})
# "dh" and "dl" drop the highest and the lowest, and have by now become "th" and "tl".
_DICE = re.compile(r"([0-9]*)\s*t\s*([0-9]+)(?:\s*(k[hl]|t[hl]|k(?=[0-9]))([0-9]*))?")
_TOKEN = re.compile(rf"(?=\S)(?:{_DICE.pattern})|[0-9]+|\S")


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read `2t6+1`, `d20 − 3`, `4t6kh3` or `(2t6+3)x10`. Raises `Refused`."""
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


def unreadable(text: str) -> Refused:
    reason = Text(
        "“{text}” cannot be read as dice. Write it like 2d6+1.",
        "”{text}” går inte att läsa som tärningar. Skriv till exempel 2t6+1.",
    )
    return Refused(reason.format(text=text))


def _too_many(what: Text, limit: int) -> Refused:
    reason = Text("A roll may have at most {limit} {what}.", "Ett slag får ha högst {limit} {what}.")
    return Refused(reason.format(limit=limit, what=what))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [token[0] for token in _TOKEN.finditer(text.lower().translate(_SPELLINGS))][::-1]

    def whole(self) -> Dice:
        dice = self.sum()
        if self.tokens:
            raise unreadable(self.text)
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
                raise unreadable(self.text)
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
                raise unreadable(self.text)
            return dice
        token = self.tokens.pop() if self.tokens else ""
        if not re.search("[0-9]", token):
            raise unreadable(self.text)
        found = _DICE.fullmatch(token)
        return Dice((self.group(*found.groups("")),)) if found else Dice(modifier=int(token))

    def group(self, count: str, sides: str, choice: str, chosen: str) -> Group:
        group = Group(int(count or 1), int(sides))
        if not (group.count and group.sides):
            raise unreadable(self.text)
        if not choice:
            return group
        dropped = int(chosen or 1) if choice[0] == "t" else group.count - int(chosen or 1)
        if not 0 <= dropped < group.count:
            reason = Text(
                "“{text}” must keep at least one die, and no more than it rolls.",
                "”{text}” måste behålla minst en tärning, och inte fler än som slås.",
            )
            raise Refused(reason.format(text=self.text))
        return replace(group, dropped=dropped, keeps_lowest=bool(dropped) and choice in ("kl", "th"))

    def take(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found


D6 = parse("1t6")
D20 = parse("1t20")
