"""Joining two edits of one text, line by line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from merge3 import Merge3

from campaign.hidden import text_for, whole_lines

_ROW = re.compile(r"\s*([|>*+-]|\d+[.)])")


@dataclass(frozen=True)
class Clash:
    """Lines that both have changed, as each has them."""

    saved: str
    mine: str

    @property
    def both(self) -> str:
        """As two paragraphs, unless that would break a table or a list."""
        first, second = self.saved.rstrip("\n"), self.mine.lstrip("\n")
        if not first or not second:
            return self.saved if first else self.mine
        gap = "\n" if _ROW.match(first.rpartition("\n")[2]) and _ROW.match(second) else "\n\n"
        return first + gap + second


def pieces(begun: str, saved: str, mine: str) -> list[str | Clash]:
    """The text with the changes of both since `begun`, and between its settled stretches the clashes."""
    if mine in (begun, saved):
        return [saved]
    if saved == begun:
        return [mine]
    found: list[str | Clash] = []
    for piece in _merge(*(whole_lines(f"{text}\n") for text in (begun, saved, mine))):
        if isinstance(piece, str):
            found.append(piece)
            continue
        # To the merge, changes of neighbouring lines are one clash, until a line break is common ground.
        parted = ([part for line in lines for part in ("\n", line[:-1]) if part] + ["\n"] for lines in piece)
        finer = [
            each if isinstance(each, str) else Clash("".join(each[1]), "".join(each[2]))
            for each in _merge(*parted)
        ]
        found += [str(finer[0])[1:], *finer[1:]] if isinstance(finer[0], str) else [_whole(piece)]
    return found


def _whole(sides: tuple[Sequence[str], ...]) -> Clash:
    return Clash("".join(sides[1]), "".join(sides[2]))


def _merge(*sides: Sequence[str]) -> Iterator[str | tuple[Sequence[str], ...]]:
    begun, saved, mine = sides
    for kind, *versions in Merge3(begun, saved, mine).merge_groups():
        yield tuple(versions) if kind == "conflict" else "".join(versions[0])


def uncovers(result: str, *sources: str) -> bool:
    """Whether players would read a word in the result that they read in none of its sources."""
    shown = {word for text in sources for word in re.findall(r"\w+", text_for(None, text))}
    return not shown.issuperset(re.findall(r"\w+", text_for(None, result)))
